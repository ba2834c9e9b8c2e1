/* Counts domino tilings of any set of cells by a determinant (Kasteleyn 1961; Temperley and Fisher 1961).
 *
 * Kasteleyn's matrix has a row for each black cell and a column for each white one, with 1 or -1 where they
 * are neighbours. The count is the magnitude of its determinant. Most pivots are 1 or -1, and schur.c
 * eliminates those once, in integers. residues.c takes the determinant of what is left, the Schur complement,
 * modulo as many primes as Hadamard's bound asks for. */
#pragma once

#include "squares/squares.h"

extern const Engine determinant_engine;

/* A subproblem's cells, read line by line. Each white cell is an unknown, and each black cell an equation
 * among its neighbours. */
typedef struct Chessboard {
    const Subproblem *sub;
    bool is_transposed; /* the lines are columns */
    Rect size;          /* how many lines there are, and how long */
} Chessboard;

typedef struct ChessCell {
    uint32_t line, place;
    int8_t back, ahead, left, right; /* the matrix's entry for each neighbour, or 0 where there is none */
    bool is_black;
} ChessCell;

static inline ChessCell cell_transposed(ChessCell cell) {
    return (ChessCell){.line = cell.place,
                       .place = cell.line,
                       .back = cell.left,
                       .ahead = cell.right,
                       .left = cell.back,
                       .right = cell.ahead,
                       .is_black = cell.is_black};
}

/* The cell at that position in the subproblem's component. */
ChessCell chessboard_cell(Chessboard board, size_t position);

/* A black cell's equation gives the unknown ahead of it. Sources are the unknowns that none gives, and sinks
 * the equations that give none. */
static inline bool cell_is_source(ChessCell cell) { return !cell.is_black && !cell.back; }
static inline bool cell_is_sink(ChessCell cell) { return cell.is_black && !cell.ahead; }

/* An entry of the Schur complement is a big integer in signed digits, the lowest first. Each is stored with
 * the bias added. */
enum { SCHUR_DIGIT_BITS = 59 };
#define SCHUR_BIAS ((int64_t)1 << (SCHUR_DIGIT_BITS - 1))

/* An unknown is at most twice the largest of the line before, plus the largest of the line before that. So it
 * grows by a factor of 1 + sqrt(2) a line, which is less than 9/7 bits. */
static inline size_t schur_digits(uint32_t lines_apart) {
    return (size_t)(((uint64_t)lines_apart * 9 / 7 + 4) / SCHUR_DIGIT_BITS + 1);
}

typedef struct SchurRow {
    uint32_t line;
    uint32_t length; /* the columns beyond are on later lines, and hold 0 */
} SchurRow;

typedef struct SchurColumn {
    uint32_t line, first_row;
    size_t first_digit; /* its entries from that row on follow one another from here */
} SchurColumn;

/* The Schur complement has a row for each sink, and a column for each source. */
typedef struct Schur {
    size_t side, most_digits;
    SchurRow *rows;
    SchurColumn *columns;
    uint64_t *digits;
} Schur;

/* The board has as many black cells as white ones, and `side` sources. */
bool schur_make(Job *job, Chessboard board, size_t side, double progress_share, Schur *schur);

enum { SCHUR_PRIME_BITS = 60 };

/* Fills in the determinant's remainders. `nanoseconds` is the expected work for all the primes, and `done`
 * the progress so far. */
bool schur_determinant(Job *job, const Schur *schur, double nanoseconds, double done, Residues residues);

/* The sum of a[i] * b[i] / 2^64. The terms and the modulus have at most SCHUR_PRIME_BITS bits. */
static inline uint64_t montgomery_dot(Montgomery ring, const uint64_t *a, const uint64_t *b, size_t count) {
    const size_t most_terms = 96; /* so many shift to less than 7 times the modulus, and the total adds one */
    uint64_t total = 0;
    for (size_t i = 0; i < count;) {
        size_t end = MIN(i + most_terms, count);
        Wide sum = wide_of(0, 0);
        for (; i + 4 <= end; i += 4) {
            Wide first = wide_add_product(wide_product(a[i], b[i]), a[i + 1], b[i + 1]);
            Wide second = wide_add_product(wide_product(a[i + 2], b[i + 2]), a[i + 3], b[i + 3]);
            sum = wide_sum(sum, wide_sum(first, second));
        }
        for (; i < end; i++) sum = wide_add_product(sum, a[i], b[i]);
        total += montgomery_shift(ring, sum);
        for (int shift = 2; shift >= 0; shift--) total = MIN(total, total - (ring.modulus << shift));
    }
    return total;
}
