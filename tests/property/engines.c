/* The sparse sweep, the search and every engine in count_engines against brute force, and against the sparse
 * sweep where brute force cannot follow. Then what is particular to some: kernels, orders and the small
 * shortcut. */
#include "exact/order/order.h"
#include "exact/symmetry/symmetry.h"
#include "grid/order/order.h"
#include "squares/block/block.h"
#include "squares/dense/dense.h"
#include "squares/dense/internal.h"
#include "support/check.h"
#include "support/eight_lanes.h"
#include "support/plain_job.h"
#include "support/rig.h"

static Drawing board;
static Reference reference;
static Rig rig;

/* Blocks each cell whose image under a half turn is blocked, and keeps the area a multiple of `unit`. */
static void draw_board(int h, int w, int percent, bool is_symmetric, int unit) {
    do {
        drawing_random(&board, h, w, percent + roll(2), is_symmetric ? 1 : unit);
        for (int extra = is_symmetric ? roll(3) : 0; extra > 0; extra--) {
            int row = roll(h);
            board.cell[row][roll(w)] = '#';
        }
        for (int i = 0; is_symmetric && i < h * w; i++)
            if (board.cell[i / w][i % w] == '#') board.cell[h - 1 - i / w][w - 1 - i % w] = '#';
    } while (drawing_area(&board) % unit != 0);
}

/* Some engines serve one set alone, so the common sets take turns with random ones. Gives the area's unit. */
static const char *choose_pieces(int round, int *unit) {
    static Drawing piece;
    *unit = round % 4 == 0 ? 3 : round % 4 == 1 ? 2 : 1;
    if (*unit == 1) return reference_random(&reference, round % 4 == 3);
    reference = (Reference){0};
    drawing_read(&piece, *unit == 3 ? ".#/.." : "..");
    reference_add(&reference, &piece, 8, -1);
    return *unit == 3 ? "L3" : "I2";
}

static void expect_of_all(const char *want, int *tileable) {
    for (size_t i = 0; i < ENGINE_COUNT; i++) {
        JobMark mark = job_mark(&rig.job);
        const char *got = rig_engine(&rig, count_engines[i]);
        if (got) rig_expect(&rig, count_engines[i]->name, want, got);
        tileable[i] += got && want[0] != '0';
        job_rewind(&rig.job, mark);
    }
}

static void check_all_took_part(const int *tileable, int least) {
    for (size_t i = 0; i < ENGINE_COUNT; i++)
        check(tileable[i] >= least, "%s counted only %d boards with a tiling", count_engines[i]->name,
              tileable[i]);
}

static void every_engine_matches_brute_force(void) {
    int tileable[ENGINE_COUNT] = {0}, unit = 1;
    for (int round = 0; round < 4000; round++) {
        const char *pieces = choose_pieces(round, &unit);
        int area = 48, h = roll_between(1, 7);
        for (int i = 0; unit == 1 && i < reference.shape_count; i++)
            area = MIN(area, MIN(28, 6 + 7 * reference.shapes[i].size));
        int w = roll_between(1, area / h);
        unit == 1 && roll(2) ? reference_scatter(&reference, &board, h, w, 10 * h * w)
                             : draw_board(h, w, roll(2) * roll(15), roll(3) == 0, unit);
        if (drawing_area(&board) == 0) continue;
        /* Few rounds have helpers, since an emulator may keep memory for every thread that has started. */
        size_t helpers = roll(30) ? 0 : (size_t)roll_between(1, 2);
        rig_open(&rig, &board, pieces, helpers, roll(3) ? AS_SHAPES : (Form)roll(3));
        const char *want = decimal(reference_count(&reference, &board));
        for (InstructionSet set = SET_BASELINE; set <= system_instruction_set(); set++)
            rig_expect(&rig, set == SET_BASELINE ? "search" : "search in vectors", want,
                       rig_search(&rig, SEARCH_LOOPS[set]));
        rig_expect(&rig, "sparse", want, rig_sparse(&rig, NULL));
        expect_of_all(want, tileable);
        job_close(&rig.job);
    }
    check_all_took_part(tileable, 10);
}

/* These are large enough for long counts and for helper threads. */
static void every_engine_matches_the_sparse_sweep(void) {
    static const struct {
        const char *pieces;
        int unit, widest, longest;
    } sets[] = {{"L3", 3, 9, 128},          {"L3", 3, 17, 18},       {"I2", 2, 14, 40},
                {"I1, I2", 1, 13, 24},      {"trominoes", 3, 9, 24}, {"tetrominoes", 4, 7, 16},
                {"I1, O4", 1, 18, 24},      {"I2, I3*4", 2, 7, 16},  {"L3, I1*2", 1, 10, 20},
                {"T4, I2:fixed", 2, 8, 30}, {"I1, I2", 1, 4, 128}};
    int tileable[ENGINE_COUNT] = {0};
    size_t longest = 0;
    for (size_t round = 0; round < 6 * COUNT_OF(sets); round++) {
        size_t set = round % COUNT_OF(sets);
        int w = sets[set].widest - roll(3), h = roll_between(sets[set].longest / 2, sets[set].longest);
        draw_board(h, w, roll(2) * roll(3), roll(2), sets[set].unit);
        if (sets[set].widest <= 4) drawing_fill(&board, h, w, '.');
        /* Random holes seldom leave dominoes a tiling. */
        if (strcmp(sets[set].pieces, "I2") == 0 && round % 2) drawing_fill(&board, h / 2 * 2, w, '.');
        rig_open(&rig, &board, sets[set].pieces, round % 3, AS_SHAPES);
        const char *want = rig_sparse(&rig, NULL);
        longest = MAX(longest, strlen(want));
        expect_of_all(want, tileable);
        job_close(&rig.job);
    }
    check_all_took_part(tileable, 3);
    check(longest > 70, "the longest count had only %zu digits", longest);
}

/* Trees that are deep enough to be packed, pinned and shared among threads. */
static void the_search_matches_the_sparse_sweep(void) {
    static const struct {
        const char *pieces;
        int h, w;
    } sets[] = {{"pentominoes*0..1", 7, 5}, {"pentominoes*1", 15, 4},  {"tetrominoes*1..3", 6, 6},
                {"L3, I1*2..", 4, 5},       {"hexominoes*0..1", 6, 4}, {"Y5, I1*0..9", 7, 7}};

    for (size_t round = 0; round < 3 * COUNT_OF(sets); round++) {
        size_t set = round % COUNT_OF(sets);
        Group group;
        drawing_fill(&board, sets[set].h, sets[set].w, '.');
        rig_open(&rig, &board, sets[set].pieces, round / COUNT_OF(sets), (Form)roll(3));
        orbits_pin(&rig.job, &rig.problem, true, &group);
        const char *want = rig_sparse(&rig, NULL);
        check(want[0] != '0', "%s has no tiling", rig.subject);
        rig_expect(&rig, "search", want,
                   rig_search(&rig, SEARCH_LOOPS[roll((int)system_instruction_set() + 1)]));
        job_close(&rig.job);
    }
}

/* Long pieces and walls leave components, whose counts run to several words. The last two sets have supplies,
 * which are part of the cache's keys. */
static void the_search_splits_as_the_sweep_counts(void) {
    static const char *const sets[] = {"I1, I6", "I1, I2", "I1, L3, O4", "I1, I5*0..3",
                                       "I1, I6*2.., O4*0..1"};
    size_t longest = 0;
    for (size_t round = 0; round < 6 * COUNT_OF(sets); round++) {
        size_t set = round % COUNT_OF(sets);
        int walls = 0, h = set < 3 ? roll_between(30, 100) : 8;
        drawing_random(&board, h, 6, set < 3 ? 10 : 5, 1);
        for (int row = 3; set < 3 && row < h; row += roll_between(3, 5))
            drawing_paint(&board, row, 0, 1, ++walls % 2 ? 5 : 6, '#');
        rig_open(&rig, &board, sets[set], set < 3 ? 0 : (size_t)roll(3), (Form)roll(3));
        const char *want = rig_sparse(&rig, NULL);
        longest = MAX(longest, strlen(want));
        rig_expect(&rig, "search", want,
                   rig_search(&rig, SEARCH_LOOPS[roll((int)system_instruction_set() + 1)]));
        job_close(&rig.job);
    }
    check(longest > 60, "the longest count had only %zu digits", longest);
}

static void every_kernel_matches_the_sparse_sweep(void) {
    static const char *const names[] = {"kernel 0", "kernel 1", "kernel 2", "kernel 3"};
    int small_boards = 0;
    for (int round = 0; round < 600; round++) {
        int w = roll_between(3, round % 6 ? 8 : 12), h = roll_between(3, round % 6 ? 8 : w < 10 ? 128 : 40);
        draw_board(h, w, roll(round % 6 ? 15 : 3), roll(2), 3);
        rig_open(&rig, &board, "L3", 0, AS_SHAPES);
        const char *want = rig_sparse(&rig, NULL);
        uint32_t small = 0;
        if (small_count(&rig.puzzle.board, &small) && ++small_boards)
            rig_expect(&rig, "small", want, decimal(small));
        for (int i = 0; i < 2 * kernel_count(); i++) {
            Product product;
            product_start(&product, EXACTLY);
            if (!dense_accepts(&rig.sub, i % 2) || (i % 2 && h > 12)) continue;
            Rows rows;
            if (dense_rows(&rig.job, &rig.sub, i % 2, &rows))
                dense_count(&rig.job, rows, kernel_at(i / 2), &product);
            rig_expect(&rig, names[i / 2], want, rig_digits(&rig, &product));
        }
        job_close(&rig.job);
    }
    check(small_boards > 300, "only %d boards were small", small_boards);
}

static void the_block_sweep_takes_every_route(void) {
    int unit = 1, tileable = 0;
    for (int round = 0; round < 1500; round++) {
        bool has_many = round % 50 == 2, is_common = round % 4 < 2 && !has_many;
        const char *pieces = has_many ? reference_random_many(&reference, 3) : choose_pieces(round, &unit);
        int side = is_common ? 11 : 6, h = roll_between(2, side), w = roll_between(2, side);
        if (is_common || roll(2)) {
            draw_board(h, w, roll(2) * roll(8), false, unit);
        } else {
            reference_scatter(&reference, &board, h, w, 10 * h * w);
        }
        rig_open(&rig, &board, pieces, (size_t)roll(2), roll(5) ? AS_SHAPES : AS_LIST);
        Route route = {roll(2), roll_between(-1, 1), (uint32_t)roll_between(2, 6)};
        route.end_cells = (uint32_t)roll((int)route_size(route, rig.sub.bounds).width / 2 + 1);
        Snake snake;
        Product product;
        product_start(&product, EXACTLY);
        if (rig.sub.component.count > 0 && snake_make(&rig.job, &rig.sub, route, &snake) &&
            snake.plan.key_words == 1) {
            const char *want = rig_sparse(&rig, NULL);
            block_sweep(&rig.job, &snake, kernel_at(roll(kernel_count())), (RouteEstimate){.frontiers = 1},
                        &product);
            rig_expect(&rig, "block", want, rig_digits(&rig, &product));
            tileable += want[0] != '0';
        }
        job_close(&rig.job);
    }
    check(tileable > 500, "only %d boards had a tiling", tileable);
}

static void expect_of_order(OrderSearch *search, const uint32_t *candidate, const char *want) {
    uint32_t order[64];
    Effort effort;
    for (Greed greed = GREED_NONE; greed <= GREED_HUBS; greed++) {
        trial_run(&rig.job, &search->graph, candidate, greed, 1e300, order, &effort);
        rig_expect(&rig, "an order", want, rig_sparse(&rig, order));
    }
    search->effort.nanoseconds = DBL_MAX;
    order_try(search, candidate, GREED_NONE);
    order_try_polished(search, 12);
    rig_expect(&rig, "a polished order", want, rig_sparse(&rig, search->best));
}

/* The sweep must be right in any order at all, so that no heuristic can make it wrong. */
static void the_sparse_sweep_takes_every_order(void) {
    for (int round = 0, unit = 1; round < 200; round++) {
        const char *pieces = choose_pieces(round, &unit);
        draw_board(roll_between(2, unit == 1 ? 3 : 5), unit == 1 ? 5 : 6, roll(10), false, unit);
        rig_open(&rig, &board, pieces, 0, AS_SHAPES);
        Job *job = &rig.job;
        Component component = rig.sub.component;
        OrderSearch search = {job, &rig.problem, component};
        uint32_t shuffled[64] = {0}, start = 0;
        const char *want = decimal(reference_count(&reference, &board));
        for (uint32_t i = 0; i < component.count; i++) {
            int other = roll((int)i + 1);
            shuffled[i] = shuffled[other];
            shuffled[other] = i;
        }
        if (rig.sub.components.count == 1 && order_open(&search)) {
            expect_of_order(&search, shuffled, want);
            expect_of_order(&search, branches_order(job, &search.graph, SIZE_MAX, &start), want);
            for (Lines lines = BY_ROWS; lines <= BY_ANTIDIAGONALS; lines++)
                expect_of_order(&search,
                                order_in_lines(job, space_flat(rig.sub.rect), component, lines, NULL), want);
        }
        job_close(job);
    }
}

int main(void) {
    RUN(every_engine_matches_brute_force);
    RUN(every_engine_matches_the_sparse_sweep);
    RUN(the_search_matches_the_sparse_sweep);
    RUN(the_search_splits_as_the_sweep_counts);
    RUN(every_kernel_matches_the_sparse_sweep);
    RUN(the_block_sweep_takes_every_route);
    RUN(the_sparse_sweep_takes_every_order);

    return 0;
}
