/* A part as a graph. The nodes are positions in the part, and an edge joins two items that share a placement,
 * so sweeping an item puts its neighbours on the frontier. */
#ifndef TILING_EXACT_ORDER_GRAPH_H
#define TILING_EXACT_ORDER_GRAPH_H

#include "exact/field/parts.h"

typedef struct Graph {
    size_t nodes;
    size_t *first_edge; /* nodes + 1 positions in `edges` */
    uint32_t *edges;
} Graph;

/* Leaves out the placements of more than `most_items`. */
bool graph_of_part(Job *job, const Field *field, Part part, size_t most_items, Graph *graph);

static inline size_t graph_degree(const Graph *graph, size_t node) {
    return graph->first_edge[node + 1] - graph->first_edge[node];
}
static inline const uint32_t *graph_neighbours(const Graph *graph, size_t node) {
    return graph->edges + graph->first_edge[node];
}

#endif
