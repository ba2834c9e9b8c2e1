/* A pocket is a few uncovered cells, walled in and too few for any piece. A frontier with one is dead,
 * but a sweep would carry it and its offspring until it got there.
 * With pentominoes those are most frontiers. */
#ifndef TILING_EXACT_SWEEP_POCKETS_H
#define TILING_EXACT_SWEEP_POCKETS_H

#include "exact/sweep/matcher.h"
#include "exact/sweep/plan.h"

enum { MOST_POCKET_CELLS = 4 };

/* For each slot, a step no later than that of the next cell to hold it. Starts as zeros. */
typedef struct Holders {
    uint32_t step[64];
} Holders;

/* Lists up to MATCHER_MOST_PATTERNS pockets that a key may have once a move of `step` is added to it, and
 * returns how many. The plan has sites, and `step` never falls. */
size_t pockets_list(Job *job, const Plan *plan, size_t step, size_t most_cells, Holders *holders,
                    Pattern *pockets);

/* Matches the keys that have room for the moves of `step`, from the move `first` on, as many as it holds. */
void moves_matcher_make(Matcher *matcher, const Plan *plan, size_t step, size_t first);

#endif
