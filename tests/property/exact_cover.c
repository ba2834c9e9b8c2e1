/* exact_cover and its tables against a trial of every set of options. Then the questions that SQL
 * cannot ask of a list: samples, and each option's solutions. */
#include <stdio.h>

#include "cover/cover.h"
#include "exact/problem/problem.h"
#include "exact/search/search.h"
#include "exact/solutions/solutions.h"
#include "support/check.h"
#include "support/plain_job.h"

enum { MOST_ITEMS = 12, MOST_OPTIONS = 14, NO_MOST = 99 };

static sqlite3 *db;
static struct {
    int items, options, least[MOST_ITEMS], most[MOST_ITEMS];
    unsigned uses[MOST_OPTIONS]; /* a bit per item */
    char items_json[400], options_json[1000];
    bool is_solution[1 << MOST_OPTIONS];
    unsigned solutions;
} puzzle;

static void print_puzzle(void) {
    char *items = puzzle.items_json, *options = puzzle.options_json;
    items += sprintf(items, "{");
    for (int i = 0; i < puzzle.items; i++) {
        items += sprintf(items, "%s\"%d\":\"%d..", i ? "," : "", i, puzzle.least[i]);
        if (puzzle.most[i] != NO_MOST) items += sprintf(items, "%d", puzzle.most[i]);
        items += sprintf(items, "\"");
    }
    sprintf(items, "}");
    options += sprintf(options, "[");
    for (int option = 0; option < puzzle.options; option++) {
        const char *before = option ? ",[" : "[";
        for (int i = puzzle.items; i-- > 0;) {
            if (!(puzzle.uses[option] >> i & 1)) continue;
            options += sprintf(options, "%s%d", before, i);
            before = ",";
        }
        options += sprintf(options, "]");
    }
    sprintf(options, "]");
}

static int uses_of(int item, unsigned chosen) {
    int uses = 0;
    for (int option = 0; option < puzzle.options; option++)
        uses += (int)(chosen >> option & puzzle.uses[option] >> item & 1);
    return uses;
}

/* Most ranges are drawn round some set of options, so that there is a solution. */
static void draw_range(int item, unsigned planted) {
    int uses = roll(12) ? uses_of(item, planted) : roll(3), *least = &puzzle.least[item],
        *most = &puzzle.most[item];
    int kind = uses == 1 && roll(2) ? 0 : roll(5);
    *least = kind == 0 ? uses : kind == 1 ? 0 : roll(uses + 1);
    *most = kind == 0 ? uses : kind == 1 ? MAX(uses, 1) : kind == 2 ? NO_MOST : uses + roll(4);
}

static void draw_puzzle(void) {
    puzzle.items = roll_between(1, MOST_ITEMS);
    puzzle.options = roll_between(0, MOST_OPTIONS);
    int size = roll_between(1, 4), sparseness = roll_between(2, 4);
    unsigned planted = 0;
    for (int option = 0; option < puzzle.options; option++) {
        puzzle.uses[option] = 0;
        for (int i = roll_between(1, size); i > 0; i--) puzzle.uses[option] |= 1U << roll(puzzle.items);
        planted |= (unsigned)(roll(sparseness) == 0) << option;
    }
    for (int item = 0; item < puzzle.items; item++) draw_range(item, planted);
    puzzle.solutions = 0;
    for (unsigned chosen = 0; chosen < 1U << puzzle.options; chosen++) {
        int item = 0;
        while (item < puzzle.items && uses_of(item, chosen) >= puzzle.least[item] &&
               uses_of(item, chosen) <= puzzle.most[item])
            item++;
        puzzle.is_solution[chosen] = item == puzzle.items;
        puzzle.solutions += item == puzzle.items;
    }
    print_puzzle();
}

static bool check_puzzle(bool holds, const char *what) {
    return check(holds, "%s: %s, %s", what, puzzle.items_json, puzzle.options_json);
}

/* The set that a rising JSON list names. */
static unsigned read_chosen(const char *text) {
    unsigned chosen = 0;
    for (char *end = (char *)text; end[0] != ']' && end[1] != ']';) {
        unsigned option = 1U << (strtol(end + 1, &end, 10) - 1);
        check_puzzle(option > chosen, "a list does not rise");
        chosen |= option;
    }
    return chosen;
}

static void counts_and_solutions_match_brute_force(void) {
    int with_several = 0;
    sqlite3_stmt *builder = NULL;
    sqlite3_prepare_v2(db, "SELECT ordinal, chosen FROM exact_cover_solutions(?, ?)", -1, &builder, NULL);
    for (int round = 0; round < 4000; round++) {
        draw_puzzle();
        with_several += puzzle.solutions > 1;
        check_query(db, decimal(puzzle.solutions), "SELECT exact_cover(%Q, %Q)", puzzle.items_json,
                    puzzle.options_json);
        sqlite3_bind_text(builder, 1, puzzle.items_json, -1, SQLITE_STATIC);
        sqlite3_bind_text(builder, 2, puzzle.options_json, -1, SQLITE_STATIC);
        unsigned rows = 0;
        while (sqlite3_step(builder) == SQLITE_ROW) {
            unsigned chosen = read_chosen((const char *)sqlite3_column_text(builder, 1));
            check_puzzle(puzzle.is_solution[chosen] && sqlite3_column_int64(builder, 0) == ++rows,
                         "a wrong row");
            puzzle.is_solution[chosen] = false;
        }
        check_puzzle(sqlite3_reset(builder) == SQLITE_OK && rows == puzzle.solutions, "a missing row");
    }
    sqlite3_finalize(builder);
    check(with_several > 1500, "only %d puzzles had several solutions", with_several);
}

static unsigned options_among(const Options *laid) {
    unsigned chosen = 0;
    for (size_t i = 0; i < laid->count; i++)
        if (laid->items[i].shape < (unsigned)puzzle.options) chosen |= 1U << laid->items[i].shape;
    return chosen;
}

static void open_problem(Job *job, ExactCover *cover) {
    plain_job_open(job, 0);
    if (!exact_cover_parse(job, span_of(puzzle.items_json), span_of(puzzle.options_json), NULL, cover))
        abort();
}

/* Each solution should be drawn 400 times, with a standard deviation below 20. */
static void samples_are_uniform(void) {
    static int drawn[1 << MOST_OPTIONS];
    for (int round = 0; round < 600; round++) {
        do draw_puzzle();
        while (puzzle.solutions > 30);
        Job job;
        ExactCover cover;
        Samples samples;
        open_problem(&job, &cover);
        memset(drawn, 0, sizeof drawn);
        check_puzzle(samples_start(&job, &cover.problem, MAX(400 * puzzle.solutions, 1), round, &samples),
                     "no samples");
        while (sampler_next(&job, &samples.sampler)) drawn[options_among(&samples.sampler.drawn)]++;
        for (unsigned chosen = 0; chosen < 1U << puzzle.options; chosen++)
            if (puzzle.is_solution[chosen] ? abs(drawn[chosen] - 400) > 130 : drawn[chosen] > 0)
                check_puzzle(false, "a set is drawn too often or too seldom");
        job_close(&job);
    }
}

/* A race this short is won by the sweep, and its listing by the search. So each is also run alone. */
static void the_search_counts_and_the_walk_lists(void) {
    for (int round = 0; round < 4000; round++) {
        draw_puzzle();
        Job job;
        ExactCover cover;
        Components components;
        SearchWorkers workers;
        Plan plan;
        Walk walk;
        unsigned rows = 0;
        open_problem(&job, &cover);
        if (!components_find(&job, &cover.problem, &components) ||
            !search_workers_open(&job, &cover.problem, components_union(&components), &workers) ||
            !search_workers_run(&job, &workers, 1e18) ||
            !plan_make(&job, &cover.problem, components_union(&components), NULL, &plan) ||
            !walk_open(&job, &plan, &walk))
            abort();
        check_puzzle(search_workers_solutions(&workers).limb[0] == puzzle.solutions, "the search is wrong");
        for (; walk_next(&job, &walk); rows++) {
            check_puzzle(puzzle.is_solution[options_among(&walk.path)], "a wrong row");
            puzzle.is_solution[options_among(&walk.path)] = false;
        }
        check_puzzle(rows == puzzle.solutions, "a missing row");
        job_close(&job);
    }
}

static void tallies_match_brute_force(void) {
    int with_several = 0;
    for (int round = 0; round < 3000; round++) {
        draw_puzzle();
        int item = roll(puzzle.items);
        int64_t rows[MOST_OPTIONS + 1] = {0};
        char want[400] = "", *out = want;
        for (unsigned chosen = 0; chosen < 1U << puzzle.options; chosen++)
            if (puzzle.is_solution[chosen]) rows[uses_of(item, chosen)]++;
        for (int copies = 0; copies <= MOST_OPTIONS; copies++)
            if (rows[copies] > 0)
                out += sprintf(out, "%s%d|%d", out > want ? "; " : "", copies, (int)rows[copies]);
        check_query(db, out > want ? want : "no rows", "SELECT * FROM exact_cover_tally(%Q, %Q, %d)",
                    puzzle.items_json, puzzle.options_json, item);
        with_several += strchr(want, ';') != NULL;
    }
    check(with_several > 500, "only %d tallies had several rows", with_several);
}

static void the_finder_finds_a_solution_or_proves_that_there_is_none(void) {
    int refuted = 0;
    for (int round = 0; round < 6000; round++) {
        draw_puzzle();
        Job job;
        ExactCover cover;
        Components components;
        Finder finder;
        Options laid = {0};
        open_problem(&job, &cover);
        if (!components_find(&job, &cover.problem, &components) ||
            !options_reserve(&job, &laid, cover.problem.open_count) ||
            !finder_open(&job, &cover.problem, (uint64_t)round, &finder))
            abort();
        Outcome outcome = finder_run(&job, &finder, components_union(&components), 0, 1000000000, &laid);
        check_puzzle(outcome == OUTCOME_FOUND ? puzzle.is_solution[options_among(&laid)]
                                              : outcome == OUTCOME_NONE && puzzle.solutions == 0,
                     "the finder is wrong");
        refuted += outcome == OUTCOME_NONE;
        job_close(&job);
    }
    check(refuted > 300, "only %d puzzles had no solution", refuted);
}

/* Two more options, each with the same hundreds of new items, double the solutions and let the finder lead.
 */
static void open_with_ballast(Job *job, ExactCover *cover) {
    plain_job_open(job, 0);
    Text ballast = {.job = job}, items = {.job = job}, options = {.job = job};
    text_format(&items, "%.*s", (int)strlen(puzzle.items_json) - 1, puzzle.items_json);
    for (int item = 100; item < 550; item++) {
        text_format(&ballast, ",%d", item);
        text_format(&items, ",\"%d\":1", item);
    }
    text_char(&items, '}');
    text_format(&options, "%.*s%s[%s],[%s]]", (int)strlen(puzzle.options_json) - 1, puzzle.options_json,
                puzzle.options > 0 ? "," : "", ballast.bytes + 1, ballast.bytes + 1);
    if (!exact_cover_parse(job, text_span(&items), text_span(&options), NULL, cover)) abort();
}

/* The lead is handed over at random, as if the leader had stalled. */
static void each_solution_comes_once_whoever_gives_it(void) {
    static uint8_t times[1 << MOST_OPTIONS];
    int by_all = 0;
    for (int round = 0; round < 400; round++) {
        do draw_puzzle();
        while (puzzle.solutions > 200);
        Job job;
        ExactCover cover;
        Lister lister;
        unsigned rows = 0;
        memset(times, 0, sizeof times);
        open_with_ballast(&job, &cover);
        for (lister_start(&job, &cover.problem, &lister); lister_next(&job, &lister); rows++) {
            unsigned chosen = options_among(&lister.solution), half = 1;
            for (size_t i = 0; i < lister.solution.count; i++)
                half += lister.solution.items[i].shape == (unsigned)puzzle.options;
            check_puzzle(puzzle.is_solution[chosen] && !(times[chosen] & half), "a wrong row, or one twice");
            times[chosen] |= (uint8_t)half;
            lister.latest = roll(2) ? BY_WALK : BY_SEARCH;
        }
        check_puzzle(job_ok(&job) && rows == 2 * puzzle.solutions, "a missing row");
        by_all += lister.given[BY_SEARCH] > 0 && lister.given[BY_FINDER] > 0 && lister.given[BY_WALK] > 0;
        job_close(&job);
    }
    check(by_all > 100, "only %d listings came from all three methods", by_all);
}

/* Two of the options of "a" leave one component, whose 2^140 + 1 solutions are too long for the cache. The
 * third covers everything. */
static void a_long_count_is_not_cut_short_by_the_cache(void) {
    Job job;
    ExactCover cover;
    Components components;
    SearchWorkers workers;
    plain_job_open(&job, 0);
    Text coins = {.job = &job}, items = {.job = &job}, options = {.job = &job};
    for (int coin = 0; coin < 140; coin++) text_format(&coins, ",%d", coin);
    text_format(&items, "[\"a\",\"b\"%s]", coins.bytes);
    text_format(&options, "[[\"a\"],[\"a\"],[\"a\",\"b\"%s],[\"b\"],[\"b\"%s]", coins.bytes, coins.bytes);
    for (int coin = 0; coin < 140; coin++) text_format(&options, ",[%d],[%d]", coin, coin);
    text_char(&options, ']');
    if (!exact_cover_parse(&job, text_span(&items), text_span(&options), NULL, &cover) ||
        !components_find(&job, &cover.problem, &components) ||
        !search_workers_open(&job, &cover.problem, components_union(&components), &workers) ||
        !search_workers_run(&job, &workers, 1e9))
        abort();
    const uint64_t want[] = {3, 0, 1 << (141 - 128)};
    check(limbs_compare(search_workers_solutions(&workers), (Limbs){want, COUNT_OF(want)}) == 0,
          "it is not 2^141 + 3");
    job_close(&job);
}

static void each_options_solutions_match_brute_force(void) {
    for (int round = 0; round < 1000; round++) {
        draw_puzzle();
        Job job;
        ExactCover cover;
        OptionScan scan;
        open_problem(&job, &cover);
        scan = (OptionScan){cover.problem, .option = BEFORE_FIRST_OPTION};
        for (int option = 0; option < puzzle.options; option++) {
            int64_t want = 0, got = -1;
            Big uses;
            for (unsigned chosen = 0; chosen < 1U << puzzle.options; chosen++)
                want += puzzle.is_solution[chosen] && chosen >> option & 1;
            check_puzzle(problem_next_option(&job, &scan.problem, &scan.option) &&
                             option_scan_count(&job, &scan) && option_scan_tilings(&job, &scan, &uses) &&
                             big_to_int64(uses, &got) && got == want,
                         "an option has a wrong count");
        }
        job_close(&job);
    }
}

/* In their own order, either would take gigabytes. 2x60 has as many domino tilings as the 61st Fibonacci
 * number, and OEIS A001499 counts the 0/1 matrices with two ones in each row and column. */
static void the_order_is_found_from_the_options(void) {
    static const char numbers[] =
        "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 119) ";
    query(db, "SELECT tiling_setting('memory_limit', '64 MiB'), tiling_setting('time_limit', 20)");
    check_query(db, "2504730781962",
                "%s, items(x) AS (SELECT json_group_array(i * 47 %% 120) FROM n), "
                "options(x) AS (SELECT json_array(a.i, b.i) FROM n AS a, n AS b WHERE b.i = a.i + 2 OR "
                "b.i = a.i + 1 AND a.i %% 2 = 0 UNION ALL SELECT x FROM items) "
                "SELECT exact_cover(x, (SELECT json_group_array(json(x)) FROM options)) FROM items",
                numbers);
    check_query(
        db, "1371785398200",
        "%s SELECT exact_cover((SELECT json_group_object(i || '', 2) FROM n WHERE i < 20), "
        "(SELECT json_group_array(json_array(i * 37 %% 100 / 10, 10 + i * 37 %% 10)) FROM n WHERE i < 100))",
        numbers);
}

int main(void) {
    db = open_database();
    RUN(counts_and_solutions_match_brute_force);
    RUN(the_order_is_found_from_the_options);
    RUN(samples_are_uniform);
    RUN(the_search_counts_and_the_walk_lists);
    RUN(tallies_match_brute_force);
    RUN(the_finder_finds_a_solution_or_proves_that_there_is_none);
    RUN(each_solution_comes_once_whoever_gives_it);
    RUN(a_long_count_is_not_cut_short_by_the_cache);
    RUN(each_options_solutions_match_brute_force);
    return sqlite3_close(db);
}
