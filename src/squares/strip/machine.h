/* A Machine carries the frontiers of an endless open strip across one line of it. Every line is alike, so
 * that is one Program. Frontier 0 is the straight one: after w lines, its count is that of the strip of
 * length w.
 *
 * The lanes hold separate numbers below 2^30, such as remainders or digits, which the caller reduces again
 * after each line. */
#ifndef TILING_SQUARES_STRIP_MACHINE_H
#define TILING_SQUARES_STRIP_MACHINE_H

#include "grid/model/pieces.h"
#include "squares/kernel/kernel.h"

enum { MACHINE_LANE_BITS = 30 };

typedef struct StripShape {
    const PieceSet *pieces;
    const Range *supplies; /* if not NULL, the pieces with none here are left out */
    uint32_t width;
    bool is_upright; /* the lines are rows, not columns */
} StripShape;

typedef struct Machine {
    size_t frontiers; /* 0 if there is no machine */
    Program program;
    Kernel kernel;
    uint64_t *scratch;
} Machine;

/* There is no machine, and no error, for more frontiers than `most`, or for pieces that reach over 62 cells
 * on. */
bool machine_make(Job *job, StripShape shape, size_t most, Machine *machine);

/* Moves TILE lanes on by one line. They lie frontier after frontier. */
bool machine_run(Job *job, const Machine *machine, uint64_t *lanes);

#endif
