/* A board's regions: its free cells as a person groups them, by shared edges. */
#ifndef TILING_SQUARES_SURVEY_REGIONS_H
#define TILING_SQUARES_SURVEY_REGIONS_H

#include "grid/scene/part_layout.h"
#include "grid/scene/verdict.h"

bool regions_find(Job *job, const Board *board, Parts *regions);

/* For a puzzle with no tiling: if the area of one region shows that, makes it the reason given. */
bool regions_explain(Job *job, const Puzzle *puzzle, const Parts *regions, Verdict *verdict);

#endif
