#include "exact/order/graph.h"

bool graph_of_part(Job *job, const Field *field, Part part, size_t most_items, Graph *graph) {
    *graph = (Graph){part.count, job_alloc(job, part.count + 1, sizeof(size_t)), NULL};
    /* Per node: the last node that listed it, plus 1. */
    uint32_t *listed_for = job_zalloc(job, part.count, sizeof *listed_for);
    if (!graph->first_edge || !listed_for) return false;
    size_t edges = 0, capacity = 0;
    for (uint32_t node = 0; node < part.count; node++) {
        size_t options = field_option_count(field, part.items[node]);
        graph->first_edge[node] = edges;
        listed_for[node] = node + 1;
        for (size_t option = 0; option < options; option++) {
            Placement placement;
            if (!field_option(field, part.items[node], option, &placement)) continue;
            size_t items = field_item_count(field, placement);
            if (items > most_items) continue;
            if (edges + items > capacity)
                graph->edges = job_grow(job, graph->edges, &capacity, edges + items, sizeof(uint32_t));
            if (!graph->edges || !job_spend(job, 2 * items)) return false;
            for (size_t i = 0; i < items && field_item(field, placement, i) < field->local_count; i++) {
                uint32_t other = (uint32_t)part_position(part, field_item(field, placement, i));
                ASSERT(other < part.count);
                graph->edges[edges] = other;
                edges += listed_for[other] != node + 1;
                listed_for[other] = node + 1;
            }
        }
        if (!job_spend(job, 2 + 2 * options)) return false;
    }
    graph->first_edge[part.count] = edges;
    job_free(job, listed_for);
    return true;
}
