/* The turns, mirror images and shifts along a seam that map a board's open cells, and its pieces with their
 * supplies, onto themselves. */
#ifndef TILING_GRID_SCENE_SYMMETRY_H
#define TILING_GRID_SCENE_SYMMETRY_H

#include "exact/symmetry/group.h"
#include "grid/scene/scene.h"

bool scene_symmetries(Job *job, const Field *field, Group *group);

/* Of the whole board and the full supplies, but only the members that keep the placed pieces. *field is the
 * one that they act on: it has no piece laid, and is not fitted. */
bool puzzle_symmetries(Job *job, const Puzzle *puzzle, Field *field, Group *group);

#endif
