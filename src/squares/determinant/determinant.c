/* The determinant as an Engine: bounds the count, chooses between rows and columns, and estimates
 * the work. */
#include "squares/determinant/determinant.h"
#include "base/prices.h"
#include "squares/presolve/presolve.h"

/* A stop waits for a row of the Schur complement. */
enum { MOST_WORK_PER_ROW = 60000000 };

/* In products: what it takes to find a prime, to read a cell, and to reduce an entry of the complement. */
enum { PRODUCTS_PER_PRIME = 50000, PRODUCTS_PER_CELL = 70, PRODUCTS_PER_ENTRY = 20 };

/* What the size of the work depends on, for one way to read the board. */
typedef struct MatrixProfile {
    Chessboard board;
    size_t sources;
    bool is_balanced; /* there are as many black cells as white ones */
    double bits;      /* the count is at most 2^bits */
} MatrixProfile;

typedef struct DeterminantCost {
    Cost whole;
    double schur_share; /* of the time; the rest is for the primes */
} DeterminantCost;

/* An entry's length goes by the lines from its source to its sink. The sources of the first line have all the
 * board ahead of them. One beside a hole reaches about half of the sinks, at a third of that distance. */
static DeterminantCost determinant_cost(const MatrixProfile *profile) {
    Chessboard board = profile->board;
    double side = (double)profile->sources, cells = board.sub->component.count;
    double first = MIN(side, board.size.width / 2.0), length = (double)schur_digits(board.size.height);
    double entries = side * (side + first) / 2, source_digits = (first + (side - first) / 6) * length;
    double primes = (double)residues_needed(SCHUR_PRIME_BITS, profile->bits);
    double per_prime = PRODUCTS_PER_PRIME + PRODUCTS_PER_ENTRY * (entries + primes) + side * source_digits +
                       side * side * first / 3;
    double schur = cells * (PRODUCTS_PER_CELL + side + source_digits / 2),
           products = schur + primes * per_prime;
    double words = side * source_digits + MAX(side * side, cells + length * board.size.width);
    return (DeterminantCost){{PRICE_SCHUR_PRODUCT * products, words * sizeof(uint64_t)}, schur / products};
}

/* By rows or by columns, whichever is cheaper. Hadamard's bound says that a determinant is at most the
 * product of its rows' lengths. */
static bool cheaper_profile(Job *job, const Subproblem *sub, MatrixProfile *profile) {
    /* log2 of the length of a row with so many entries, rounded up so that sums are exact. */
    static const double length_bits[] = {0, 0, 0.5, 0.796875, 1};
    MatrixProfile rows = {.board = {sub, false, sub->bounds.size}};
    MatrixProfile columns = {.board = {sub, true, rect_oriented(sub->bounds.size, true)}};
    size_t blacks = 0;
    for (size_t i = 0; i < sub->component.count; i++) {
        if (!job_spend(job, 15)) return false;
        ChessCell cell = chessboard_cell(rows.board, i);
        rows.sources += cell_is_source(cell);
        columns.sources += cell_is_source(cell_transposed(cell));
        if (!cell.is_black) continue;
        blacks++;
        rows.bits += length_bits[cell.back * cell.back + cell.ahead * cell.ahead + cell.left + cell.right];
    }
    columns.bits = rows.bits;
    double by_rows = determinant_cost(&rows).whole.nanoseconds;
    *profile = determinant_cost(&columns).whole.nanoseconds < by_rows ? columns : rows;
    profile->is_balanced = 2 * blacks == sub->component.count;
    return true;
}

static bool estimate_determinant(Job *job, const Subproblem *sub, double best_nanoseconds,
                                 Estimate *estimate) {
    Cost floor = {PRICE_SCHUR_PRODUCT *
                  (PRODUCTS_PER_PRIME + PRODUCTS_PER_CELL * (double)sub->component.count)};
    if (floor.nanoseconds >= best_nanoseconds || !matching_applies(sub->problem)) return true;
    MatrixProfile profile;
    if (!cheaper_profile(job, sub, &profile)) return false;
    if (!profile.is_balanced) {
        *estimate = (Estimate){.is_made = true, .cost = floor};
        return true;
    }
    double side = (double)profile.sources;
    if (side * (side / 2 + (double)schur_digits(profile.board.size.height)) > MOST_WORK_PER_ROW) return true;
    *estimate = (Estimate){.is_made = true, .cost = determinant_cost(&profile).whole};
    return true;
}

static bool count_determinant(Job *job, const Subproblem *sub, const Estimate *estimate UNUSED,
                              Product *product) {
    MatrixProfile profile;
    if (!cheaper_profile(job, sub, &profile)) return false;
    if (!profile.is_balanced) return product_include(job, product, (Limbs){NULL, 0});
    if (profile.sources == 0) return true; /* every pivot was 1 or -1 */
    DeterminantCost cost = determinant_cost(&profile);
    double share = cost.schur_share;
    Schur schur;
    Residues residues;
    Integer determinant;
    return schur_make(job, profile.board, profile.sources, share, &schur) &&
           residues_start(job, SCHUR_PRIME_BITS, profile.bits, &residues) &&
           schur_determinant(job, &schur, (1 - share) * cost.whole.nanoseconds, share, residues) &&
           residues_combine(job, residues, &determinant) &&
           product_include_big(job, product, determinant.magnitude);
}

const Engine determinant_engine = {"determinant", estimate_determinant, count_determinant};
