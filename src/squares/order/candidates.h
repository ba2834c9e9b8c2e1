/* Candidates for an order. Each lists the positions of a part whose cells are in reading order. */
#ifndef TILING_SQUARES_ORDER_CANDIDATES_H
#define TILING_SQUARES_ORDER_CANDIDATES_H

#include "exact/order/trial.h"
#include "grid/scene/part_layout.h"

typedef enum Lines { BY_ROWS, BY_COLUMNS, BY_DIAGONALS, BY_ANTIDIAGONALS } Lines;

uint32_t *candidate_lines(Job *job, Grid grid, Part part, Box bounds, Lines lines);

/* Of sweeping that many cells in lines of that length. */
Effort effort_of_lines(const PieceSet *pieces, size_t length, size_t cells);

/* Finishes one room before the next, where a room is what squares of `side` can sweep out. Rooms, and the
 * cells within each, come in the order of `lines`. `squares` is from part_squares. */
uint32_t *candidate_rooms(Job *job, Grid grid, Part part, const uint8_t *squares, unsigned side,
                          const uint32_t *lines);

#endif
