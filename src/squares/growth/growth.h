/* How fast the frontiers of a piece set multiply with the length of a sweep's lines. The cells on the front
 * do not tell: 40 of them give T-tetrominoes ten thousand frontiers, and dominoes a hundred billion. So the
 * pieces are swept on small open boards of growing side, and the trend is extended. */
#pragma once

#include "squares/squares.h"

enum { GROWTH_MOST_SIDE = 40 };

/* Starts as `{lines}`, which are BY_ROWS or BY_DIAGONALS. Each measurement goes on from the last. */
typedef struct Growth {
    Lines lines;
    uint32_t side, trials;             /* of the last board that was swept, and how many were */
    double bits[GROWTH_MOST_SIDE + 1]; /* by side: log2 of the most frontiers */
    double widest;                     /* the cells on the last front */
    double moves_per_frontier;         /* in one step */
    double count_bits_per_cell;
    double spent, last_spent; /* on all the trials, and on the last */
} Growth;

/* Sweeps boards up to that side or enough for a trend, until all the trials have taken that much work.
 * Limited supplies count as unlimited. */
bool growth_measure(Job *job, const Problem *problem, uint32_t side, double work, Growth *growth);

/* A trend needs three trials. The next is for a growth that is known. */
static inline bool growth_is_known(const Growth *growth) { return growth->trials >= 3; }
double growth_frontiers(const Growth *growth, double side);

/* A SweepJudge, for any problem on flat squares. */
bool growth_of_plan(Job *job, const Plan *plan, double work, double *frontiers);
