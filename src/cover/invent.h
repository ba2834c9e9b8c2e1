/* Makes new boards from a seed. */
#ifndef TILING_COVER_INVENT_H
#define TILING_COVER_INVENT_H

#include "grid/scene/scene.h"

/* A board whose free cells are connected and have a tiling. The search is bounded by steps, not by time, so
 * the result never depends on the machine. */
bool invent_board(Job *job, Grid grid, const PieceSet *pieces, size_t free_cells, int64_t seed, Board *board);

#endif
