/* A listing passes from the search to the walk without losing a solution or repeating one.
 *
 * The items are a key and the cells of a chessboard without two opposite corners, and most options are its
 * dominoes. The key alone is a trap: no tiling is left, and only the walk sees that soon. A door takes the
 * key and all cells but a strip of 2 by n, which has as many tilings as Fibonacci's number n + 1.
 * A coin has two options of its own, so that the search stalls below its first level. */
#include "cover/cover.h"
#include "exact/problem/problem.h"
#include "support/check.h"
#include "support/plain_job.h"

enum { SIDE = 10, KEY = SIDE * SIDE, COIN };
enum { MOST_DOORS = 4, LONGEST_STRIP = 6, MOST_SOLUTIONS = 2 * 13 * MOST_DOORS };

static bool is_cell(int row, int column) {
    return row < SIDE && column < SIDE && row + column > 0 && row + column < 2 * (SIDE - 1);
}

static void add_dominoes(sqlite3_str *options) {
    for (int cell = 0; cell < KEY; cell++) {
        int row = cell / SIDE, column = cell % SIDE;
        if (!is_cell(row, column)) continue;
        if (is_cell(row, column + 1)) sqlite3_str_appendf(options, ",[%d,%d]", cell, cell + 1);
        if (is_cell(row + 1, column)) sqlite3_str_appendf(options, ",[%d,%d]", cell, cell + SIDE);
    }
}

/* Lists the key and the cells outside that strip. */
static void add_all_but(sqlite3_str *json, int top, int left, int length) {
    sqlite3_str_appendf(json, "%d", KEY);
    for (int cell = 0; cell < KEY; cell++) {
        int row = cell / SIDE, column = cell % SIDE;
        bool is_in_strip = (row == top || row == top + 1) && column >= left && column < left + length;
        if (is_cell(row, column) && !is_in_strip) sqlite3_str_appendf(json, ",%d", cell);
    }
}

/* Returns the number of solutions. */
static size_t open_problem(Job *job, ExactCover *cover) {
    static const size_t tilings[LONGEST_STRIP + 1] = {1, 1, 2, 3, 5, 8, 13};
    sqlite3_str *items = sqlite3_str_new(NULL), *options = sqlite3_str_new(NULL);
    int doors = roll_between(2, MOST_DOORS), trap = roll(doors + 1);
    size_t solutions = 0;
    sqlite3_str_appendf(items, "[%d,", COIN);
    add_all_but(items, 0, 0, 0);
    sqlite3_str_appendf(items, "]");
    sqlite3_str_appendf(options, "[[%d],[%d]", COIN, COIN);
    for (int i = 0; i <= doors; i++) {
        int length = roll(LONGEST_STRIP + 1);
        sqlite3_str_appendf(options, ",[");
        if (i == trap) {
            sqlite3_str_appendf(options, "%d", KEY);
        } else {
            add_all_but(options, roll_between(1, SIDE - 3), roll(SIDE - length + 1), length);
            solutions += 2 * tilings[length];
        }
        sqlite3_str_appendf(options, "]");
    }
    add_dominoes(options);
    sqlite3_str_appendf(options, "]");
    plain_job_open(job, 0);
    if (!exact_cover_parse(job, span_of(sqlite3_str_value(items)), span_of(sqlite3_str_value(options)), NULL,
                           cover))
        abort();
    sqlite3_free(sqlite3_str_finish(items));
    sqlite3_free(sqlite3_str_finish(options));
    return solutions;
}

typedef struct Cover {
    uint32_t option_on[COIN + 1]; /* per item, plus 1 */
} Cover;

static bool read_cover(const Problem *problem, const Options *laid, Cover *cover) {
    size_t uses = 0, covered = 0;
    *cover = (Cover){{0}};
    for (size_t i = 0; i < laid->count; i++)
        for (size_t j = 0; j < option_item_count(problem, laid->items[i]); j++, uses++)
            cover->option_on[option_item(problem, laid->items[i], j)] = laid->items[i].shape + 1;
    for (size_t item = 0; item <= COIN; item++) covered += cover->option_on[item] > 0;
    return uses == problem->item_count && covered == uses;
}

static void the_walk_takes_over_from_a_stalled_search(void) {
    static Cover covers[MOST_SOLUTIONS + 1];
    int handovers = 0;
    for (int round = 0; round < 24; round++) {
        Job job;
        ExactCover cover;
        Lister lister;
        size_t want = open_problem(&job, &cover), rows = 0;
        const Problem problem = cover.problem;
        lister_start(&job, &problem, &lister);
        for (; rows <= want && lister_next(&job, &lister); rows++) {
            check(read_cover(&problem, &lister.solution, &covers[rows]), "round %d: a wrong row", round);
            for (size_t earlier = 0; earlier < rows; earlier++)
                check(memcmp(&covers[earlier], &covers[rows], sizeof(Cover)) != 0,
                      "round %d: a row comes twice", round);
        }
        check(job_ok(&job) && rows == want, "round %d: %zu rows of %zu. %s", round, rows, want,
              job.failure.message);
        handovers += lister.given[BY_SEARCH] > 0 && lister.given[BY_WALK] > 0;
        job_close(&job);
    }
    check(handovers >= 3, "the walk took over only %d times", handovers);
}

int main(void) {
    RUN(the_walk_takes_over_from_a_stalled_search);
    return 0;
}
