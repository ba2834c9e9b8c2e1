/* All polyominoes of one size, for the families whose pieces have no names. */
#ifndef TILING_GRID_MODEL_POLYOMINOES_H
#define TILING_GRID_MODEL_POLYOMINOES_H

#include "grid/model/shape.h"

enum { POLYOMINO_MOST_CELLS = 7 };

/* One shape of each, turns and flips counted once. The caller frees the list; NULL if the job has failed. */
Shape *polyominoes_list(Job *job, unsigned cells, size_t *count);

#endif
