/* The dense sweep as an Engine: decides how far to sweep from each end, and what that will cost. */
#include "base/prices.h"
#include "squares/dense/internal.h"

/* Each side needs a cell beside the spine, and the table of a wider board would take terabytes. */
enum { DENSE_LEAST_WIDTH = 4, DENSE_MOST_WIDTH = 40 };

/* A count gains about this much from each 2x2 window of free cells. */
static const double BITS_PER_WINDOW = 0.34;

/* A count below this never needs a second limb, even with the room that a pass reserves for growth. */
static const double ONE_LIMB_BITS = 50;

typedef enum Halving {
    TOP_TO_BOTTOM,
    TWO_HALVES, /* they meet in the middle, which halves the length of the numbers */
    ONE_HALF,   /* the board looks the same upside down, so one half serves for both */
} Halving;

bool dense_accepts(const Subproblem *sub, bool transposed) {
    return problem_is_flat_board(sub->problem) && subproblem_short_side(sub) >= DENSE_LEAST_WIDTH &&
           rect_oriented(sub->bounds.size, transposed).width <= DENSE_MOST_WIDTH &&
           sub->component.count % 3 == 0 && !problem_has_limited_supply(sub->problem) &&
           pieces_have_l_trominoes_alone(sub->pieces);
}

bool dense_rows(Job *job, const Subproblem *sub, bool transposed, Rows *rows) {
    Rect size = rect_oriented(sub->bounds.size, transposed);
    *rows = (Rows){
        .free = job_zalloc(job, size.height, sizeof(uint64_t)), .count = size.height, .width = size.width};
    if (!rows->free) return false;
    for (size_t i = 0; i < sub->component.count && job_spend(job, 4); i++) {
        uint32_t row = sub->component.items[i] / sub->rect.width - sub->bounds.top;
        uint32_t column = sub->component.items[i] % sub->rect.width - sub->bounds.left;
        rows->free[transposed ? column : row] |= (uint64_t)1 << (transposed ? row : column);
    }
    return job_ok(job);
}

static Rows rows_turned(Rows rows) {
    rows.is_turned = true;
    return rows;
}

static bool rows_are_symmetric(const Rows *rows) {
    Rows turned = rows_turned(*rows);
    for (ptrdiff_t row = 0; 2 * row < (ptrdiff_t)rows->count; row++)
        if (rows_free(rows, row) != rows_free(&turned, row)) return false;
    return true;
}

static int windows_below(const Rows *rows, ptrdiff_t row) {
    uint64_t pairs = rows_free(rows, row) & rows_free(rows, row + 1);
    return __builtin_popcountll(pairs & pairs >> 1);
}

static double count_bits(const Rows *rows) {
    double bits = 0;
    for (ptrdiff_t row = 0; row < (ptrdiff_t)rows->count; row++)
        bits += BITS_PER_WINDOW * windows_below(rows, row);
    return bits;
}

/* Also sets where the sweep of the rows ends. */
static Halving choose_halving(Rows *rows, Arithmetic arithmetic) {
    bool is_symmetric = arithmetic.kind != IN_UPPER_BOUNDS && rows_are_symmetric(rows);
    bool is_halved = is_symmetric || (arithmetic_is_exact(arithmetic) && count_bits(rows) > ONE_LIMB_BITS);
    rows->last_row = is_halved ? (rows->count - 1) / 2 : rows->count - 1;
    rows->ends_level = !is_halved || rows->count % 2 == 1;
    if (!is_halved) return TOP_TO_BOTTOM;
    return is_symmetric ? ONE_HALF : TWO_HALVES;
}

/* Each row has a pass to compile and to run. To load and store the table takes as long as a few
 * more cells. */
static Cost sweep_cost(Rows rows, double bits_per_window) {
    enum { PATTERNS_PER_PASS = 100, MORE_CELLS = 7 };
    double bits = 0, limbs = 1, nanoseconds = 0, width = rows.width;
    double compiling = PRICE_DENSE_PATTERN * (PATTERNS_PER_PASS + width * power_of_two(rows.width / 2));
    for (ptrdiff_t row = 0; row <= (ptrdiff_t)rows.last_row; row++) {
        bits += bits_per_window * windows_below(&rows, row);
        limbs = (double)(1 + (size_t)(bits / LIMB_BITS));
        double entries =
            64 + power_of_two((size_t)__builtin_popcountll(rows_free(&rows, row)) + 1) / RESIDUES;
        nanoseconds += compiling + entries * limbs * PRICE_DENSE_LIMB * (MORE_CELLS + width);
    }
    return (Cost){nanoseconds, limbs * table_bytes_per_limb(&rows)};
}

static Cost dense_cost(Rows rows, Arithmetic arithmetic) {
    double bits_per_window = arithmetic_is_exact(arithmetic) ? BITS_PER_WINDOW : 0;
    Halving halving = choose_halving(&rows, arithmetic);
    Cost top = sweep_cost(rows, bits_per_window);
    if (halving != TWO_HALVES) return top;
    Cost bottom = sweep_cost(rows_turned(rows), bits_per_window);
    return (Cost){top.nanoseconds + bottom.nanoseconds, top.bytes + bottom.bytes};
}

bool dense_count(Job *job, Rows rows, Kernel kernel, Product *product) {
    DenseTable top, bottom;
    Arithmetic arithmetic = product->arithmetic;
    Halving halving = choose_halving(&rows, arithmetic);
    if (halving == TWO_HALVES) job->progress.share /= 2;
    if (!table_sweep(job, &rows, kernel, arithmetic, &top)) return false;
    if (halving == TOP_TO_BOTTOM) return join_with_end(job, &top, product);
    if (halving == ONE_HALF) return join_halves(job, &rows, &top, &top, product);
    Rows turned = rows_turned(rows);
    job->progress.start += job->progress.share;
    return table_sweep(job, &turned, kernel, arithmetic, &bottom) &&
           join_halves(job, &rows, &top, &bottom, product);
}

static bool estimate_dense(Job *job, const Subproblem *sub, double best_nanoseconds, Estimate *estimate) {
    for (int transposed = 0; transposed < 2; transposed++) {
        Rows rows;
        if (!dense_accepts(sub, transposed)) continue;
        if (!dense_rows(job, sub, transposed, &rows)) return false;
        Cost cost = dense_cost(rows, sub->arithmetic);
        if (cost.nanoseconds >= best_nanoseconds) {
            job_free(job, rows.free);
            continue;
        }
        *estimate = (Estimate){.is_made = true, .cost = cost, .count_bits = count_bits(&rows)};
        estimate->prepared = job_duplicate(job, &rows, 1, sizeof rows);
        best_nanoseconds = cost.nanoseconds;
    }
    return job_ok(job);
}

static bool count_dense(Job *job, const Subproblem *sub UNUSED, const Estimate *estimate, Product *product) {
    return dense_count(job, *(const Rows *)estimate->prepared, kernel_fastest(), product);
}

const Engine dense_engine = {"dense", estimate_dense, count_dense};
