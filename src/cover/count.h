/* Counts a puzzle's tilings. This is the one place that chooses between the engines. */
#ifndef TILING_COVER_COUNT_H
#define TILING_COVER_COUNT_H

#include "base/big.h"
#include "cover/field/field.h"
#include "cover/field/verdict.h"

/* If `verdict` is not NULL, it explains a count of 0. */
bool count_tilings(Job *job, const Puzzle *puzzle, Big *tilings, Verdict *verdict);

#endif
