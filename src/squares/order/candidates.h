/* Candidates for an order. Each lists the positions of a part whose cells are in reading order. */
#ifndef TILING_SQUARES_ORDER_CANDIDATES_H
#define TILING_SQUARES_ORDER_CANDIDATES_H

#include "exact/order/graph.h"

typedef enum Lines { BY_ROWS, BY_COLUMNS, BY_DIAGONALS, BY_ANTIDIAGONALS } Lines;

uint32_t *candidate_lines(Job *job, Part part, Box bounds, Lines lines);

/* Follows corridors outwards from `start`, and at each fork finishes the smaller branch first. Also gives a
 * node that is furthest from the start. */
uint32_t *candidate_branches(Job *job, const Graph *graph, uint32_t start, uint32_t *furthest);

/* Finishes one room before the next, where a room is what squares of `side` can sweep out. Rooms, and the
 * cells within each, come in the order of `lines`.
 * `squares` is from part_squares. */
uint32_t *candidate_rooms(Job *job, Part part, const uint8_t *squares, unsigned side, const uint32_t *lines);

#endif
