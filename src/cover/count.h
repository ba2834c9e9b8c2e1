/* Counts a puzzle's tilings. This is the one place that chooses between the engines. */
#ifndef TILING_COVER_COUNT_H
#define TILING_COVER_COUNT_H

#include "base/big.h"
#include "grid/scene/engine.h"
#include "grid/scene/verdict.h"

/* Closed by NULL. Those whose bids are quickest to make come first, and set the budget of the rest. */
extern const Engine *const count_engines[];

/* If `verdict` is not NULL, it explains a count of 0. */
bool count_tilings(Job *job, const Puzzle *puzzle, Big *tilings, Verdict *verdict);

/* For a field whose placements are a Listing. */
bool count_listed(Job *job, const Field *field, Big *tilings);

#endif
