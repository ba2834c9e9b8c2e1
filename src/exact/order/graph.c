#include "exact/order/graph.h"

bool graph_of_part(Job *job, const Field *field, Part part, Graph *graph) {
    *graph = (Graph){part.count, job_alloc(job, part.count + 1, sizeof(size_t)), NULL};
    /* Per node: the last node that listed it, plus 1. */
    uint32_t *listed_for = job_zalloc(job, part.count, sizeof *listed_for);
    if (!graph->first_edge || !listed_for) return false;
    size_t edges = 0, capacity = 0, most_neighbours = MIN(part.count, field->most_options * PIECE_MOST_CELLS);
    for (uint32_t node = 0; node < part.count; node++) {
        graph->first_edge[node] = edges;
        graph->edges = job_grow(job, graph->edges, &capacity, edges + most_neighbours + 1, sizeof(uint32_t));
        if (!graph->edges) return false;
        listed_for[node] = node + 1;
        size_t work = 2 * field->most_options;
        for (size_t option = 0; option < field->most_options; option++) {
            Placement placement;
            if (!field_option(field, part.cells[node], option, &placement)) continue;
            for (size_t i = 0; i < field_size(field, placement); i++, work += 2) {
                uint32_t other = (uint32_t)part_position(part, field_cell(field, placement, i));
                ASSERT(other < part.count);
                graph->edges[edges] = other;
                edges += listed_for[other] != node + 1;
                listed_for[other] = node + 1;
            }
        }
        if (!job_spend(job, work)) return false;
    }
    graph->first_edge[part.count] = edges;
    job_free(job, listed_for);
    return true;
}
