/* Local search on an order, a stretch at a time. A candidate bends its front round every corner and door.
 * To sweep just that stretch in straight lines, in the best of eight directions, often narrows it by many
 * cells. */
#include "grid/order/order.h"

/* Returns the cost of sweeping the nodes from a front of that width, and leaves the new width there. A node
 * is on the front if this walk or a later one has touched it. */
static double sweep_nodes(const Graph *graph, uint32_t *touched_in, uint32_t walk, const uint32_t *nodes,
                          size_t count, size_t *width) {
    double cost = 0;
    for (size_t i = 0; i < count; i++) {
        if (touched_in[nodes[i]] >= walk) --*width;
        touched_in[nodes[i]] = MAX(touched_in[nodes[i]], walk);
        for (size_t j = 0; j < graph_degree(graph, nodes[i]); j++) {
            uint32_t *other = &touched_in[graph_neighbours(graph, nodes[i])[j]];
            if (*other < walk) ++*width;
            *other = MAX(*other, walk);
        }
        cost += power_of_two(*width);
    }
    return cost;
}

/* Puts the nodes in the reading order of the board in that orientation. */
static void arrange(const OrderSearch *search, unsigned orientation, uint32_t *nodes, size_t count) {
    Rect rect = rect_of(search->problem), image = rect_oriented(rect, orientation);
    for (size_t i = 0; i < count; i++)
        nodes[i] = cell_oriented(point_of(rect, search->component.items[nodes[i]]), rect, orientation);
    sort_numbers(nodes, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t cell = cell_oriented(point_of(image, nodes[i]), image, orientation_undone(orientation));
        nodes[i] = (uint32_t)component_position(search->component, cell);
    }
}

/* Stretches overlap by two thirds. One that costs far less than the average is left alone, and any other is
 * changed only for a gain of a twentieth. */
void order_try_polished(OrderSearch *search, size_t length) {
    Job *job = search->job;
    const Graph *graph = &search->graph;
    JobMark mark = job_mark(job);
    uint32_t *order = job_duplicate(job, search->best, graph->nodes, sizeof *order), walk = 0;
    uint32_t *touched_in = job_zalloc(job, graph->nodes, sizeof *touched_in);
    uint32_t *tried = job_alloc(job, length, sizeof *tried);
    for (size_t first = 0, width = 0; first < graph->nodes && job_spend(job, 30 * length);
         first += length / 3) {
        size_t count = MIN(length, graph->nodes - first),
               work = count * (80 + 2 * graph_degree(graph, order[first]));
        double cost = sweep_nodes(graph, touched_in, ++walk, order + first, count, &(size_t){width});
        bool is_costly = 10 * cost / (double)count >= search->effort.nanoseconds / (double)graph->nodes;
        for (unsigned way = 0; is_costly && way < TURNS_AND_FLIPS && job_spend(job, work); way++) {
            arrange(search, way, memcpy(tried, order + first, count * sizeof *tried), count);
            double its_cost = sweep_nodes(graph, touched_in, ++walk, tried, count, &(size_t){width});
            if (its_cost > 0.95 * cost) continue;
            cost = its_cost;
            memcpy(order + first, tried, count * sizeof *tried);
        }
        sweep_nodes(graph, touched_in, UINT32_MAX, order + first, MIN(length / 3, count), &width);
    }
    if (job_ok(job)) order_try(search, order, GREED_NONE);
    job_rewind(job, mark);
}
