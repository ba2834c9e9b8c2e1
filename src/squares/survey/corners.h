/* Looks for a local reason why a part has no tiling: a small window that cannot be covered, even by pieces
 * free to overhang it. Such a window settles a board of any size. */
#ifndef TILING_SQUARES_SURVEY_CORNERS_H
#define TILING_SQUARES_SURVEY_CORNERS_H

#include "grid/scene/part_layout.h"
#include "grid/scene/verdict.h"

/* Spends a small share of `sweep_cost`, the nanoseconds that a finding would save. */
bool corners_check(Job *job, const Field *field, Part part, double sweep_cost, Verdict *verdict);

#endif
