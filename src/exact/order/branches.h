/* An order from the graph alone. */
#ifndef TILING_EXACT_ORDER_BRANCHES_H
#define TILING_EXACT_ORDER_BRANCHES_H

#include "exact/order/graph.h"

/* Follows corridors outwards from `start`, and at each fork finishes the smaller branch first. A node above
 * `most_degree` would make all others look near, so it comes last. Also gives a node that is furthest from
 * the start. */
uint32_t *branches_order(Job *job, const Graph *graph, uint32_t start, size_t most_degree,
                         uint32_t *furthest);

#endif
