/* L-trominoes on boards of contest size, where any planning would take longer than the count. */
#ifndef TILING_SQUARES_DENSE_SMALL_H
#define TILING_SQUARES_DENSE_SMALL_H

#include "grid/model/board.h"

/* False, with no error, if the free cells spread too far or the count is too large for this engine. */
bool small_count(const Board *board, uint32_t *count);

#endif
