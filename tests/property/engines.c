/* Every engine and kernel against brute force, and against each other where brute force cannot follow. */
#include <stdio.h>

#include "cover/dense/dense.h"
#include "cover/dense/small.h"
#include "cover/order/order.h"
#include "cover/sparse/sweep.h"
#include "support/check.h"
#include "support/drawing.h"
#include "support/plain_job.h"

/* The AVX-512 kernel's source, compiled for any CPU, so that its eight lanes are tested everywhere. */
uint64_t kernel_eight_lanes(const Strip *strip, uint64_t *scratch);

/* All the free cells as one part, with no verdict or forced piece to spare the engines any work. */
typedef struct Rig {
    Job job;
    Puzzle puzzle;
    Field field;
    Part part;
    Box bounds;
} Rig;

static Drawing board;

static void open_rig(Rig *rig, size_t helper_threads) {
    Grid grid = {(uint32_t)board.h, (uint32_t)board.w};
    plain_job_open(&rig->job, helper_threads);
    rig->puzzle = (Puzzle){.pieces = pieces_l_trominoes()};
    if (!board_parse(&rig->job, grid, span_of(drawing_text(&board)), &rig->puzzle.board) ||
        !field_open(&rig->job, &rig->puzzle, &rig->field) || !field_fit(&rig->job, &rig->field))
        abort();
    rig->part = (Part){job_alloc(&rig->job, grid_cells(grid), sizeof(uint32_t)), 0};
    for (uint32_t cell = 0; cell < grid_cells(grid); cell++)
        if (rig->field.is_open[cell]) rig->part.cells[rig->part.count++] = cell;
    rig->bounds = (Box){0, 0, grid};
}

static const char *digits_of(Job *job, Product *product) {
    Big count;
    Text text = {.job = job};
    if (product_finish(job, product, &count)) big_print(&text, count);
    text_char(&text, '\0');
    return job_ok(job) ? text.bytes : job->failure.message;
}

static const char *sparse_count(Rig *rig) {
    Plan plan;
    Product product;
    product_start(&product);
    if (plan_make(&rig->job, &rig->field, rig->part, &plan)) sweep_count(&rig->job, &plan, &product);
    return digits_of(&rig->job, &product);
}

static void expect(const char *engine, const char *want, const char *got) {
    check(strcmp(want, got) == 0, "%s on %s: want %s, got %s", engine, drawing_text(&board), want, got);
}

static void expect_of_dense(Rig *rig, bool transposed, const char *want) {
    NamedKernel kernels[MOST_KERNELS + 1] = {{"eight lanes", kernel_eight_lanes}};
    size_t count = 1 + kernels_available(kernels + 1);
    for (size_t i = 0; i < count && dense_accepts(rig->bounds, transposed); i++) {
        JobMark mark = job_mark(&rig->job);
        Rows rows;
        Product product;
        product_start(&product);
        if (dense_rows_of(&rig->job, &rig->field, rig->part, rig->bounds, transposed, &rows))
            dense_count(&rig->job, &rows, kernels[i].run, &product);
        expect(kernels[i].name, want, digits_of(&rig->job, &product));
        job_rewind(&rig->job, mark);
    }
}

/* Blocks each cell whose image under a half turn is blocked, and keeps the area a multiple of 3. */
static void draw_board(int h, int w, int percent, bool is_symmetric) {
    do {
        drawing_random(&board, h, w, percent + roll(2), is_symmetric ? 1 : 3);
        for (int extra = is_symmetric ? roll(3) : 0; extra > 0; extra--) {
            int row = roll(h);
            board.cell[row][roll(w)] = '#';
        }
        for (int i = 0; is_symmetric && i < h * w; i++)
            if (board.cell[i / w][i % w] == '#') board.cell[h - 1 - i / w][w - 1 - i % w] = '#';
    } while (drawing_area(&board) % 3 != 0);
}

static void engines_match_brute_force(void) {
    static Reference reference;
    reference_add_l_tromino(&reference);
    int tileable = 0, small_boards = 0;
    for (int round = 0; round < 1500; round++) {
        int h = roll_between(2, 8), w = roll_between(2, 8);
        draw_board(h, w, roll(15), round % 3 == 0);
        uint64_t want = reference_count(&reference, &board);
        tileable += want > 0;
        Rig rig;
        uint32_t small = 0;
        Cost cost;
        open_rig(&rig, 0);
        if (small_count(&rig.puzzle.board, &small) && ++small_boards)
            expect("small", decimal(want), decimal(small));
        expect_of_dense(&rig, false, decimal(want));
        expect_of_dense(&rig, true, decimal(want));
        expect("sparse by rows", decimal(want), sparse_count(&rig));
        order_part(&rig.job, &rig.field, rig.part, rig.bounds, 0, &cost);
        expect("sparse in its own order", decimal(want), sparse_count(&rig));
        job_close(&rig.job);
    }
    check(tileable > 400 && small_boards > 400, "only %d boards had a tiling, and %d were small", tileable,
          small_boards);
}

/* The sweep must be right in any order at all, so that no heuristic can make it wrong. */
static void sparse_sweep_takes_any_order(void) {
    static Reference reference;
    reference_add_l_tromino(&reference);
    for (int round = 0; round < 100; round++) {
        draw_board(roll_between(2, 5), 6, roll(10), false);
        Rig rig;
        open_rig(&rig, 0);
        for (int i = (int)rig.part.count; i > 1; i--) {
            uint32_t *other = &rig.part.cells[roll(i)], cell = *other;
            *other = rig.part.cells[i - 1];
            rig.part.cells[i - 1] = cell;
        }
        expect("sparse in a random order", decimal(reference_count(&reference, &board)), sparse_count(&rig));
        job_close(&rig.job);
    }
}

static void dense_matches_sparse_on_long_counts(void) {
    size_t longest = 0;
    for (int round = 0; round < 120; round++) {
        int w = roll_between(4, 12), h = roll_between(8, round % 4 == 0 && w < 10 ? 128 : 40);
        draw_board(h, w, roll(3), round % 2 == 0);
        Rig rig;
        uint32_t small = 0;
        open_rig(&rig, 0);
        const char *want = sparse_count(&rig);
        longest = MAX(longest, strlen(want));
        expect_of_dense(&rig, false, want);
        if (small_count(&rig.puzzle.board, &small)) expect("small", want, decimal(small));
        job_close(&rig.job);
    }
    check(longest > 70, "the longest count had only %zu digits", longest);
}

int main(void) {
    RUN(engines_match_brute_force);
    RUN(sparse_sweep_takes_any_order);
    RUN(dense_matches_sparse_on_long_counts);
    return 0;
}
