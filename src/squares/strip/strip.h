/* Counts open strips of any length by the transfer matrix method (Stanley, Enumerative Combinatorics 1, 4.7).
 *
 * Every line of a strip applies the same matrix to the counts of its N frontiers, so the strip's counts obey
 * a linear recurrence of order at most N. transfer_matrix.c compiles the matrix, recurrence.c finds and
 * proves the recurrence, and term.c gives any term of it. */
#pragma once

#include "squares/kernel/kernel.h"
#include "squares/squares.h"

/* For a long open rectangle. */
extern const Engine strip_engine;

typedef struct StripShape {
    const PieceSet *pieces;
    const Range *supplies; /* if not NULL, the pieces with none here are left out */
    uint64_t width;
    bool is_upright; /* the lines are rows, not columns */
} StripShape;

/* Carries the frontiers of an endless strip across one line. Frontier 0 is the straight one: after w lines,
 * its count is that of the strip of length w. */
typedef struct TransferMatrix {
    size_t frontiers;     /* 0 if there is no matrix */
    double bits_per_line; /* that a count gains */
    Program program;
    Kernel kernel;
    uint64_t *scratch;
} TransferMatrix;

/* There is no matrix, and no error, for more frontiers than `most`, for pieces that reach over 62 cells on,
 * or if it takes more than that work. */
bool transfer_matrix_make(Job *job, StripShape shape, size_t most, double work, TransferMatrix *matrix);

enum { STRIP_LANE_BITS = 30 };

/* Multiplies TILE vectors by the matrix, in place. They are interleaved: each frontier has TILE lanes. The
 * numbers must be below 2^STRIP_LANE_BITS, so the caller reduces them after each line. */
bool transfer_matrix_apply(Job *job, const TransferMatrix *matrix, uint64_t *lanes);

/* Bounds the bits of every count in that many lines. It uses the lanes as room. */
bool transfer_matrix_bound(Job *job, const TransferMatrix *matrix, uint64_t *lanes, size_t lines,
                           uint64_t *bits);

/* a(w) = coefficients[0] a(w-1) + coefficients[1] a(w-2) + ..., for w from `length` on. a(0) is 1. */
typedef struct Recurrence {
    size_t length, order;                /* the coefficients from `order` on are 0 */
    Integer *coefficients, *first_terms; /* `length` of each */
} Recurrence;

/* The shortest recurrence of the strip's counts, and its cost. */
bool recurrence_find(Job *job, const TransferMatrix *matrix, Recurrence *recurrence);
Cost recurrence_cost(const TransferMatrix *matrix);

/* a(w), or its remainder unless the modulus is 0. Refuses as soon as it sees that the term will be
 * too long. */
bool recurrence_term(Job *job, const Recurrence *recurrence, uint64_t w, uint64_t modulus, Big *term);
Cost recurrence_term_cost(double order, double digits);

/* No recurrence can be proved in a lifetime beyond the first. Beyond the second, the other engines count each
 * term sooner than a matrix could be made. */
enum { MOST_FRONTIERS_FOR_RECURRENCE = 1 << 18, MOST_FRONTIERS_FOR_TERMS = 1 << 17 };

/* A strip that is given by its width alone, and may be longer than any board. Starts as `{shape}`, and then
 * gets its matrix. */
typedef struct Strip {
    StripShape shape;
    TransferMatrix matrix;
    uint64_t *digits; /* of every frontier's count so far: a group is TILE digits of each, as lanes */
    size_t groups, capacity;
} Strip;

/* Fails if the strip has no matrix. */
bool strip_find_recurrence(Job *job, const Strip *strip, Recurrence *recurrence);

/* Adds a line to the strip. The memory for that outlives job_rewind. */
bool strip_lengthen(Job *job, Strip *strip);

/* The count of the lines so far. */
bool strip_tilings(Job *job, const Strip *strip, Big *tilings);
