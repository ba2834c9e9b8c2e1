/* Stops the solvers at points all through their work, and starves them of each allocation in turn, on boards
 * too large for the cases in tests/cases. They must fail cleanly, and never go on to an answer. */
#include <stdio.h>

#include "base/big.h"
#include "cover/cover.h"
#include "exact/problem/problem.h"
#include "exact/sweep/sweep.h"
#include "grid/format/format.h"
#include "grid/puzzle/puzzle.h"
#include "sliding/cars/cars.h"
#include "sliding/dominoes/dominoes.h"
#include "sliding/sliding.h"
#include "squares/bricks/bricks.h"
#include "support/check.h"
#include "support/plain_job.h"
#include "support/shapes.h"

typedef bool (*Work)(Text *answer);

static const int64_t NO_STOP = INT64_MAX / 2;

static Job job;
static Drawing drawing;
static const char *input;
static const char *before_rows = ""; /* the name of a grid, or layers */
static size_t memory_limit = (size_t)1 << 30;
static long allocations_left, blocks_held;

static void *counted_allocate(size_t bytes) {
    if (allocations_left-- == 0) return NULL;
    blocks_held++;
    return plain_allocate(bytes);
}

static void counted_release(void *block, size_t bytes) {
    blocks_held--;
    plain_release(block, bytes);
}

/* The Job's first poll comes after `credit` units of work, and finds its time long over. Returns the work
 * done. */
static int64_t attempt(Work work, int64_t credit, long allocations, char answer[static 4096]) {
    job_open(&job, "test", (Host){counted_allocate, counted_release, plain_go_on, NULL},
             (Limits){memory_limit, 1e6, 0, false});
    if (credit != NO_STOP) job.started_at = -1e9;
    job.poll_at = (uint64_t)credit;
    allocations_left = allocations;
    Text text = {.job = &job};
    bool finished = work(&text);
    check(finished || !job_ok(&job), "it failed, and left no error");
    snprintf(answer, 4096, "%.*s", job_ok(&job) ? (int)text.length : 0, text_span(&text).bytes);
    job_close(&job);
    check(blocks_held == 0, "%ld blocks leaked", blocks_held);
    return (int64_t)job.work;
}

static void stop_everywhere(Work work, int stops) {
    static char want[4096], got[4096];
    int64_t total = attempt(work, NO_STOP, -1, want);
    check(job_ok(&job), "%s", job.failure.message);
    long allocations = -1 - allocations_left;
    for (int i = 0; i < stops; i++) {
        /* The phases before a sweep are short, so the early stops lie closer together. */
        double fraction = (double)roll(1 << 30) / (1 << 30),
               skewed = fraction * fraction * (i % 2 ? fraction * fraction : 1);
        attempt(work, (int64_t)(skewed * (double)total), -1, got);
        check(job.failure.status == STATUS_TIME_LIMIT, "stopped at %g of its work, it gave '%s' and '%s'",
              skewed, got, job.failure.message);
    }
    for (long number = 0; number < allocations; number += 1 + number / 100) {
        attempt(work, NO_STOP, number, got);
        check(job.failure.status == STATUS_NO_MEMORY, "without allocation %ld, it gave '%s' and '%s'", number,
              got, job.failure.message);
    }
}

/* Raises memory_limit by steps until the work has fitted a few times. It must give its answer or be refused.
 * Small work is refused only in a build with no inline block. */
static void squeeze(Work work) {
    static char want[4096], got[4096];
    size_t roomy = memory_limit;
    int refusals = 0, answers = 0;
    attempt(work, NO_STOP, -1, want);
    for (memory_limit = 1000; answers < 8 && memory_limit < roomy; memory_limit += memory_limit / 8) {
        attempt(work, NO_STOP, -1, got);
        check(job_ok(&job) ? strcmp(got, want) == 0 : job.failure.status == STATUS_MEMORY_LIMIT,
              "within %zu bytes, it gave '%s' and '%s'", memory_limit, got, job.failure.message);
        answers += job_ok(&job);
        refusals += !job_ok(&job);
    }
    check(answers > 0 && (refusals > 0 || JOB_INLINE_BYTES > 0), "%d refusals and %d answers", refusals,
          answers);
    memory_limit = roomy;
}

static bool read_puzzle(Puzzle *puzzle, PieceSet *pieces) {
    static char rows_text[sizeof drawing.cell + 1000];
    *puzzle = (Puzzle){.pieces = pieces};
    Rect rect = {(uint32_t)drawing.h, (uint32_t)drawing.w};
    snprintf(rows_text, sizeof rows_text, "%s%s", before_rows, drawing_text(&drawing));
    return board_parse(&job, rect, span_of(rows_text), &puzzle->board) &&
           pieces_parse(&job, puzzle->board.space.grid, span_of(input), false, pieces);
}

static bool count(Text *answer) {
    Puzzle puzzle;
    PieceSet pieces;
    Big tilings;
    if (!read_puzzle(&puzzle, &pieces) || !count_tilings(&job, &puzzle, 0, &tilings, NULL)) return false;
    big_print(answer, tilings);
    return true;
}

static void dense_counts(void) {
    input = "L3";
    drawing_fill(&drawing, 24, 12, '.');
    stop_everywhere(count, 200);
    drawing_paint(&drawing, 3, 3, 1, 3, '#');
    stop_everywhere(count, 200);
}

static void sparse_counts(void) {
    input = "L3";
    shape_draw(&drawing, COMB, 24, 5);
    stop_everywhere(count, 300);
    input = "trominoes, I2*2:fixed, I1 * 1";
    drawing_read(&drawing, ".#....../##....../......../......../........");
    stop_everywhere(count, 600);
    input = "L3";
    drawing_fill(&drawing, 36, 96, '#');
    for (int room = 0; room < 12 * 24; room++)
        drawing_paint(&drawing, room / 24 * 3, room % 24 * 4, 2, 3, '.');
    stop_everywhere(count, 200);
    input = "tetrominoes";
    drawing_fill(&drawing, 6, 6, '.');
    stop_everywhere(count, 200);
    input = "I1, I2";
    drawing_fill(&drawing, 128, 2, '.');
    stop_everywhere(count, 600);
}

static void block_counts(void) {
    input = "I1, I2";
    drawing_fill(&drawing, 24, 10, '.');
    stop_everywhere(count, 200);
}

/* The sweep and the search take turns. */
static void racing(void) {
    input = "pentominoes*1";
    drawing_fill(&drawing, 12, 5, '.');
    stop_everywhere(count, 30);
    input = "I1, I12";
    drawing_fill(&drawing, 12, 12, '.');
    stop_everywhere(count, 100);
    squeeze(count);
}

static void determinant_counts(void) {
    input = "I2";
    drawing_fill(&drawing, 30, 30, '.');
    drawing_paint(&drawing, 9, 9, 1, 2, '#');
    stop_everywhere(count, 300);
}

static void strip_counts(void) {
    input = "I2, I3";
    drawing_fill(&drawing, 2, 128, '.');
    stop_everywhere(count, 200);
}

/* Corridors that wide send the search for an order through all its candidates. */
static void searching_for_an_order(void) {
    input = "T4";
    drawing_fill(&drawing, 32, 32, '#');
    drawing_paint(&drawing, 12, 0, 8, 32, '.');
    drawing_paint(&drawing, 0, 12, 32, 8, '.');
    stop_everywhere(count, 100);
}

static bool count_classes(Text *answer) {
    Puzzle puzzle;
    PieceSet pieces;
    Big classes;
    if (!read_puzzle(&puzzle, &pieces) || !count_distinct(&job, &puzzle, true, &classes)) return false;
    big_print(answer, classes);
    return true;
}

/* Counts the first orientation. */
static bool tally(Text *answer) {
    Puzzle puzzle;
    PieceSet pieces;
    Tally rows = {0};
    const uint8_t is_counted[PIECES_MOST_SHAPES] = {true};
    if (!read_puzzle(&puzzle, &pieces) || !tally_tilings(&job, &puzzle, is_counted, &rows)) return false;
    text_number(answer, rows.least);
    big_print(answer, rows.factor);
    for (size_t i = 0; i < rows.polynomial.count; i++) big_print(answer, rows.polynomial.terms[i].magnitude);
    return true;
}

static void tallying(void) {
    input = "I2, I1";
    drawing_fill(&drawing, 5, 14, '.');
    drawing_paint(&drawing, 0, 6, 5, 1, '#');
    stop_everywhere(tally, 200);
    squeeze(tally);
    input = "L4*1, Y5*1, P5*1, T4*0..1, I3, I2*1";
    drawing_fill(&drawing, 4, 6, '.');
    stop_everywhere(tally, 100);
    squeeze(tally);
}

static bool list_classes(Text *answer) {
    Puzzle puzzle;
    PieceSet pieces;
    Lister lister;
    Problem problem;
    Group group;
    uint64_t classes = 0;
    if (!read_puzzle(&puzzle, &pieces) || !lister_start_puzzle(&job, &puzzle, &lister) ||
        !puzzle_symmetries(&job, &puzzle, &problem, &group))
        return false;
    for (bool is_canonical; lister_next(&job, &lister); classes += is_canonical)
        if (!group_is_canonical(&job, &problem, &group, &lister.solution, &is_canonical)) return false;
    text_number(answer, classes);
    return job_ok(&job);
}

static void symmetry_on_every_grid(void) {
    static const char *const puzzles[][3] = {{"", "..../..../....", "L4*1, T4*0..2, I2"},
                                             {"torus:", ".../.../...", "L3"},
                                             {"hexagons:", "#../.../..#", "I2, trihexes*0..1"},
                                             {"triangles:", "....../......", "I2, triamonds"},
                                             {"cubes:.../...|.../...|", ".../...", "L3"}};
    for (size_t i = 0; i < COUNT_OF(puzzles); i++) {
        before_rows = puzzles[i][0];
        drawing_read(&drawing, puzzles[i][1]);
        input = puzzles[i][2];
        stop_everywhere(count_classes, 600);
        stop_everywhere(list_classes, 300);
        squeeze(count_classes);
        squeeze(list_classes);
    }
    before_rows = "hexagons:";
    input = "trihexes";
    drawing_fill(&drawing, 9, 9, '.');
    stop_everywhere(count, 100);
    before_rows = "";
}

static bool find_first(Text *answer) {
    Puzzle puzzle;
    PieceSet pieces;
    Lister lister;
    if (!read_puzzle(&puzzle, &pieces) || !lister_start_puzzle(&job, &puzzle, &lister)) return false;
    text_number(answer, lister_next(&job, &lister) ? lister.solution.count : 0);
    return job_ok(&job);
}

static bool pave(Text *answer) {
    Puzzle puzzle;
    PieceSet pieces;
    Problem whole, rest;
    Components components;
    if (!read_puzzle(&puzzle, &pieces) || !problem_of_puzzle(&job, &puzzle, &whole) ||
        !problem_fit(&job, &whole) || !components_find(&job, &whole, &components))
        return false;
    const Bricks *bricks = bricks_find(&job, &whole, 20000);
    if (!bricks || !bricks_lay_grid(&job, bricks, &whole, components_union(&components), 1, &rest))
        return false;
    check(rest.settled.count > 0, "no brick was laid");
    text_number(answer, rest.open_count);
    return true;
}

static void finding_and_paving(void) {
    input = "L3";
    drawing_fill(&drawing, 60, 60, '.');
    drawing_paint(&drawing, 5, 5, 1, 1, '#');
    drawing_paint(&drawing, 50, 40, 1, 2, '#');
    stop_everywhere(pave, 300);
    squeeze(pave);
    drawing.h = drawing.w = 20;
    stop_everywhere(find_first, 100);
    squeeze(find_first);
    before_rows = "torus:";
    drawing_fill(&drawing, 27, 27, '.');
    stop_everywhere(find_first, 100);
    squeeze(find_first);
    before_rows = "";
}

/* The second board has as many dark cells as light ones, but its rooms lack more than their door can pass. */
static void matching_dominoes(void) {
    input = "I2";
    drawing_fill(&drawing, 20, 20, '.');
    drawing_paint(&drawing, 0, 0, 1, 1, '#');
    drawing_paint(&drawing, 19, 18, 1, 1, '#');
    stop_everywhere(find_first, 600);
    drawing_read(&drawing, ".......#......./.#.....#......./.......#......./.....#.......#./"
                           ".......#......./.#.....#......./.......#.....#.");
    stop_everywhere(find_first, 600);
    squeeze(count);
}

static bool pack(Text *answer) {
    Puzzle puzzle;
    PieceSet pieces;
    Packing packing;
    if (!read_puzzle(&puzzle, &pieces) || !pack_puzzle(&job, &puzzle, &packing)) return false;
    text_number(answer, packing.problem.open_count);
    return true;
}

static void packing(void) {
    input = "T4";
    drawing_fill(&drawing, 5, 11, '.');
    drawing_paint(&drawing, 0, 5, 5, 1, '#');
    stop_everywhere(pack, 400);
    squeeze(pack);
    input = "T4*1..4, I1*0..1";
    stop_everywhere(pack, 200);
    squeeze(pack);
    input = "T4";
    drawing_fill(&drawing, 10, 10, '.');
    stop_everywhere(pack, 30);
    input = "L3";
    before_rows = "torus:";
    drawing_fill(&drawing, 26, 26, '.');
    stop_everywhere(pack, 100);
    squeeze(pack);
    input = "P5";
    squeeze(pack);
    before_rows = "";
}

static bool solve_problem(Text *answer) {
    ExactCover cover;
    Big solutions;
    if (!exact_cover_parse(&job, span_of("{\"a\":1,\"b\":1,\"c\":2,\"d\":\"0..1\",\"e\":\"1..\"}"),
                           span_of(input), NULL, &cover) ||
        !count_solutions(&job, &cover.problem, &solutions))
        return false;
    big_print(answer, solutions);
    return true;
}

static bool count_strips(Text *answer) {
    PieceSet pieces;
    Big exact, remainder;
    if (!pieces_parse(&job, GRIDS, span_of(input), false, &pieces) ||
        !strips_count(&job, &pieces, 4, 3000, 0, &exact) ||
        !strips_count(&job, &pieces, 4, (uint64_t)1 << 60, 1000003, &remainder))
        return false;
    big_print(answer, remainder);
    big_print(answer, exact);
    return true;
}

static void lists_and_far_terms(void) {
    input = "[[\"a\",\"c\"],[\"a\",\"e\"],[\"b\",\"c\",\"d\"],[\"b\"],[\"c\",\"e\"],[\"c\"],[\"d\",\"e\"]]";
    stop_everywhere(solve_problem, 600);
    squeeze(solve_problem);
    input = "I2, O4";
    stop_everywhere(count_strips, 300);
    squeeze(count_strips);
}

static bool explain(Text *answer) {
    Puzzle puzzle;
    PieceSet pieces;
    Problem problem;
    Lister lister;
    Samples samples;
    OptionScan scan;
    Tiling tiling;
    Big tilings;
    if (!read_puzzle(&puzzle, &pieces) || !lister_start_puzzle(&job, &puzzle, &lister)) return false;
    for (int i = 0; i < 20; i++)
        if (!lister_next(&job, &lister)) return false;
    job.limits.memory_bytes = 300000; /* for more than one checkpoint */
    if (!problem_of_puzzle(&job, &puzzle, &problem) || !samples_start(&job, &problem, 3, 1, &samples))
        return false;
    const Options *drawn = &samples.sampler.drawn;
    if (!sampler_next(&job, &samples.sampler) || !problem_of_puzzle(&job, &puzzle, &problem) ||
        !problem_fit(&job, &problem))
        return false;
    scan = (OptionScan){problem, .option = BEFORE_FIRST_OPTION};
    if (!problem_next_option(&job, &scan.problem, &scan.option) || !option_scan_count(&job, &scan) ||
        !option_scan_tilings(&job, &scan, &tilings) || !tiling_of(&job, problem.puzzle, drawn, &tiling))
        return false;
    tiling_print(answer, &tiling);
    return tiling_parse(&job, "placed", text_span(answer), &puzzle.board, &tiling) &&
           tiling_play(&job, &tiling, &puzzle) && tiling_print_svg(answer, &puzzle.board, &tiling);
}

static bool invent(Text *answer) {
    Board board;
    ReachCursor cursor;
    Layout moved;
    if (!random_board(&job, (Rect){6, 6}, &L_TROMINOES, 30, 1, &board) ||
        !canonical_print(answer, &(Puzzle){board, &L_TROMINOES}) ||
        !layout_random(&job, (Rect){7, 9}, 2, 12, &cursor.start) ||
        !reach_cursor_start(&job, &cursor.start, &cursor))
        return false;
    while (reach_cursor_next(&cursor)) continue;
    if (!reach_cursor_layout(&job, &cursor, &moved)) return false;
    layout_print_letters(answer, &moved);
    layout_print(answer, &moved);
    return sliding_print_svg(answer, &(Sliding){.layout = cursor.start});
}

static bool rate(Text *answer) {
    Puzzle puzzle;
    PieceSet pieces;
    Tiling placed;
    uint64_t guesses = 0;
    if (!read_puzzle(&puzzle, &pieces) ||
        !tiling_parse(&job, "placed", span_of("[[[1,1],[1,2]]]"), &puzzle.board, &placed) ||
        !tiling_play(&job, &placed, &puzzle) || !canonical_print(answer, &puzzle) ||
        !guesses_count(&job, &puzzle, 0, &guesses))
        return false;
    text_number(answer, guesses);
    return job_ok(&job);
}

static void rating_a_level(void) {
    input = "I2, L3*2";
    drawing_fill(&drawing, 3, 4, '.');
    stop_everywhere(rate, 300);
}

static void explaining_and_inventing(void) {
    input = "L3";
    drawing_read(&drawing, "..#............/.##............/###............/###............/###............");
    stop_everywhere(explain, 2000);
    stop_everywhere(invent, 1000);
}

static bool multiply(Text *answer) {
    static uint32_t digits[900];
    for (size_t i = 0; i < COUNT_OF(digits); i++) digits[i] = (uint32_t)i + 1;
    Big product;
    if (!big_multiply(&job, (Big){digits, 900}, (Big){digits, 300}, &product)) return false;
    big_print(answer, product);
    return true;
}

static void multiplying_and_printing(void) { stop_everywhere(multiply, 300); }

static bool add_and_reduce(Text *answer) {
    static char nines[30000];
    static uint32_t room[sizeof nines / 9 + 2];
    memset(nines, '9', sizeof nines);
    Big term, sum = {room, 0};
    uint64_t remainder = 0;
    if (!count_text_parse(&job, "count", (Span){nines, sizeof nines}, &term) || !big_add(&job, &sum, term) ||
        !big_add(&job, &sum, term) || !big_subtract(&job, &sum, term) ||
        !big_remainder(&job, sum, 1000, &remainder))
        return false;
    text_number(answer, remainder);
    return true;
}

static void arithmetic_on_long_counts(void) { stop_everywhere(add_and_reduce, 300); }

static bool reach(Text *answer) {
    Layout layout;
    Reach found;
    if (!layout_parse(&job, (Rect){1, 9}, span_of(input), true, &layout) ||
        !reach_find(&job, &layout, &found))
        return false;
    text_number(answer, found.positions);
    return true;
}

static void reading_dominoes(void) {
    static char json[400000];
    /* Each long run crosses a point at which the scanner polls. */
    sqlite3_snprintf(
        sizeof json, json,
        "[[1,2,1,3],[1,4,1,5],%.70000c[[1,6],[1,7.%.70000c]],{\"a\":\"1%.70000c\",\"b\":8,\"c\":1,\"d\":9}]",
        ' ', '0', ' ');
    input = json;
    stop_everywhere(reach, 200);
}

static bool slide(Text *answer) {
    Sliding sliding;
    Reach reach;
    int64_t moves = 0;
    HashTable table;
    Layout drawn;
    if (!sliding_parse(&job, (Rect){3, 5}, span_of(input), true, &sliding) ||
        !sliding_reach(&job, &sliding, &reach) || !sliding_print_canonical(answer, &sliding))
        return false;
    text_number(answer, reach.positions - 1);
    if (sliding.lot) {
        if (!moves_find(&job, sliding.lot, &moves, answer) || !moves_find_all(&job, sliding.lot, &table))
            return false;
        text_number(answer, (uint64_t)(moves + moves_from(&table, sliding.lot->start)));
    } else {
        if (!layout_random(&job, (Rect){5, 7}, 1, 6, &drawn)) return false;
        layout_print(answer, &drawn);
    }
    return job_ok(&job);
}

static void sliding_cars_and_dominoes(void) {
    input = "cars:...B#/AA.B./CC...";
    stop_everywhere(slide, 600);
    squeeze(slide);
    input = "LRLRU/ULR.D/DLRLR";
    stop_everywhere(slide, 600);
}

int main(void) {
    RUN(dense_counts);
    RUN(sparse_counts);
    RUN(block_counts);
    RUN(racing);
    RUN(determinant_counts);
    RUN(strip_counts);
    RUN(searching_for_an_order);
    RUN(symmetry_on_every_grid);
    RUN(tallying);
    RUN(finding_and_paving);
    RUN(matching_dominoes);
    RUN(packing);
    RUN(lists_and_far_terms);
    RUN(explaining_and_inventing);
    RUN(rating_a_level);
    RUN(multiplying_and_printing);
    RUN(arithmetic_on_long_counts);
    RUN(reading_dominoes);
    RUN(sliding_cars_and_dominoes);
    return 0;
}
