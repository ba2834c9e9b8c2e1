/* An island is a walled-in group of uncovered cells of any size. Unless pieces could add up to its area, the
 * frontier is dead. Finding them takes a flood fill, which only pieces too large for pockets.h repay. */
#ifndef TILING_EXACT_SWEEP_ISLANDS_H
#define TILING_EXACT_SWEEP_ISLANDS_H

#include "exact/sweep/pockets.h"

/* All sets of cells are sets of slots. */
typedef struct Islands {
    uint64_t beside[8][256]; /* by a byte's place and value: the neighbours of its cells */
    uint64_t frontier;
    uint64_t shore;      /* the cells beside one that no move has touched yet */
    uint64_t dead_sizes; /* a bit for each area that no pieces add up to */
} Islands;

/* For keys to which a move of `step` has been added. pockets_list has brought `holders` up to that step. */
void islands_make(Islands *islands, const Plan *plan, size_t step, const Holders *holders);

/* The cells of `open` that `seeds` connect to. */
ALWAYS_INLINE uint64_t islands_flood(const Islands *islands, uint64_t open, uint64_t seeds, size_t bytes) {
    for (uint64_t reached = seeds;; reached = seeds) {
        for (size_t place = 0; place < bytes; place++)
            seeds |= islands->beside[place][reached >> 8 * place & 255] & open;
        if (seeds == reached || seeds == open) return seeds;
    }
}

ALWAYS_INLINE bool islands_are_dead(const Islands *islands, uint64_t key, size_t bytes) {
    uint64_t open = islands->frontier & ~key;
    open ^= islands_flood(islands, open, open & islands->shore, bytes);
    while (open) {
        uint64_t island = islands_flood(islands, open, open & -open, bytes);
        if (islands->dead_sizes >> __builtin_popcountll(island) & 1) return true;
        open ^= island;
    }
    return false;
}

#endif
