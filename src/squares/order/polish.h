/* Improves an order a stretch at a time. A candidate bends its frontier round every corner and door; sweeping
 * just that stretch in straight lines, in the best of eight directions, often narrows it by many cells. */
#ifndef TILING_SQUARES_ORDER_POLISH_H
#define TILING_SQUARES_ORDER_POLISH_H

#include "base/orientation.h"
#include "exact/order/graph.h"

/* Goes once over the order's costly stretches of that length, at most 4096. The graph is of the part. */
bool polish_order(Job *job, const Graph *graph, Grid grid, Part part, size_t length, uint32_t *order);

#endif
