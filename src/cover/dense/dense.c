/* Decides how far to sweep from each end, and what that will cost. */
#include "cover/dense/dense.h"

#include "cover/dense/join.h"

/* A count gains about this much from each 2x2 window of free cells. */
static const double BITS_PER_WINDOW = 0.36;

/* A count below this never needs a second limb, even with the room that a pass reserves for growth. */
static const double ONE_LIMB_BITS = 50;

static uint32_t width_across(Box bounds, bool transposed) {
    return transposed ? bounds.size.height : bounds.size.width;
}

bool dense_accepts(Box bounds, bool transposed) {
    return width_across(bounds, transposed) >= ROWS_LEAST_WIDTH &&
           width_across(bounds, transposed) <= ROWS_MOST_WIDTH;
}

bool dense_rows_of(Job *job, const Field *field, Part part, Box bounds, bool transposed, Rows *rows) {
    *rows = (Rows){.width = width_across(bounds, transposed), .count = width_across(bounds, !transposed)};
    rows->free = job_zalloc(job, rows->count, sizeof *rows->free);
    for (size_t i = 0; rows->free && i < part.count && job_spend(job, 4); i++) {
        uint32_t row = part.cells[i] / field->grid.width - bounds.top,
                 column = part.cells[i] % field->grid.width - bounds.left;
        rows->free[transposed ? column : row] |= (uint64_t)1 << (transposed ? row : column);
    }
    return job_ok(job);
}

static Rows turned(const Rows *rows) {
    Rows view = *rows;
    view.is_turned = true;
    return view;
}

static bool is_symmetric(const Rows *rows) {
    Rows other = turned(rows);
    for (ptrdiff_t row = 0; 2 * row < (ptrdiff_t)rows->count; row++)
        if (rows_free(rows, row) != rows_free(&other, row)) return false;
    return true;
}

static double bits_gained(const Rows *rows, ptrdiff_t row) {
    uint64_t pairs = rows_free(rows, row) & rows_free(rows, row + 1);
    return BITS_PER_WINDOW * __builtin_popcountll(pairs & pairs >> 1);
}

typedef enum Route {
    TOP_TO_BOTTOM,
    TWO_HALVES, /* they meet in the middle, which halves the length of the numbers */
    ONE_HALF,   /* the board looks the same upside down, so one half serves for both */
} Route;

static Route route_of(const Rows *rows) {
    if (is_symmetric(rows)) return ONE_HALF;
    double bits = 0;
    for (ptrdiff_t row = 0; row < (ptrdiff_t)rows->count && bits <= ONE_LIMB_BITS; row++)
        bits += bits_gained(rows, row);
    return bits <= ONE_LIMB_BITS ? TOP_TO_BOTTOM : TWO_HALVES;
}

static Stop stop_of(const Rows *rows, Route route) {
    if (route == TOP_TO_BOTTOM) return (Stop){rows->count - 1, true};
    return (Stop){(rows->count - 1) / 2, rows->count % 2 == 1};
}

static Cost sweep_cost(const Rows *rows, Stop stop) {
    double bits = 0, limbs = 1, nanoseconds = 0, width = rows->width;
    for (ptrdiff_t row = 0; row <= (ptrdiff_t)stop.row; row++) {
        bits += bits_gained(rows, row);
        limbs = (double)(1 + (size_t)((bits + width / 2) / LIMB_BITS));
        double entries = 64 + power_of_two((size_t)__builtin_popcountll(rows_free(rows, row)) + 1) / 3;
        nanoseconds +=
            500 + 5 * width * power_of_two(rows->width / 2) + entries * limbs * (0.5 + 0.07 * width);
    }
    return (Cost){nanoseconds, limbs * table_bytes_per_limb(rows, stop)};
}

Cost dense_cost(const Rows *rows) {
    Route route = route_of(rows);
    Rows other = turned(rows);
    Cost first = sweep_cost(rows, stop_of(rows, route));
    Cost second = route == TWO_HALVES ? sweep_cost(&other, stop_of(rows, route)) : (Cost){0, 0};
    return (Cost){first.nanoseconds + second.nanoseconds, first.bytes + second.bytes};
}

bool dense_count(Job *job, const Rows *rows, Kernel kernel, Product *product) {
    const double joined_from = 0.92;
    Route route = route_of(rows);
    Stop stop = stop_of(rows, route);
    Rows other = turned(rows);
    Table top, bottom;
    double halfway = route == TWO_HALVES ? joined_from / 2 : joined_from;
    if (!table_sweep(job, rows, stop, kernel, (Stretch){0, halfway}, &top)) return false;
    if (route == TOP_TO_BOTTOM) return join_with_end(job, &top, product);
    if (route == TWO_HALVES &&
        !table_sweep(job, &other, stop, kernel, (Stretch){halfway, joined_from}, &bottom))
        return false;
    return join_halves(job, rows, stop, &top, route == TWO_HALVES ? &bottom : &top, (Stretch){joined_from, 1},
                       product);
}
