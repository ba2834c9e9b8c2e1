/* Local search on an order, a stretch at a time. A candidate bends its front round every corner and door.
 * To sweep just that stretch in straight lines, in the best of eight directions, often narrows it by many
 * cells. */
#include "grid/order/order.h"

/* A direction is the reading order of the board in one of its orientations, or the order that there is. */
enum { AS_IT_IS = TURNS_AND_FLIPS };

/* A sort key ends in the node's step within its stretch. */
enum { LONGEST_STRETCH = 1 << 12 };

/* An order is changed only if that brings a stretch down to this share of its cost; a guess. */
static const double WORTH_A_CHANGE = 0.95;

typedef struct Polisher {
    const Graph *graph;
    Rect rect;
    Component component;
    uint32_t *order, *step_of;
    uint32_t *touched_in; /* the last walk that touched the node, or UINT32_MAX once that is final */
    uint32_t walks;
    size_t first, count, width; /* the stretch, and the front before it */
    uint32_t *group, *tried;    /* for each step of the stretch */
    uint64_t *keys;
} Polisher;

/* Sweeps the nodes from the stretch's start. Returns the cost, and leaves the front's width in *width. */
static double sweep_nodes(Polisher *polisher, const uint32_t *nodes, size_t count, uint32_t walk,
                          size_t *width) {
    uint32_t *touched_in = polisher->touched_in;
    double cost = 0;
    for (size_t i = 0; i < count; i++) {
        if (touched_in[nodes[i]] >= walk) --*width;
        touched_in[nodes[i]] = MAX(touched_in[nodes[i]], walk);
        for (size_t j = 0; j < graph_degree(polisher->graph, nodes[i]); j++) {
            uint32_t *other = &touched_in[graph_neighbours(polisher->graph, nodes[i])[j]];
            if (*other < walk) ++*width;
            *other = MAX(*other, walk);
        }
        cost += power_of_two(*width);
    }
    return cost;
}

static double stretch_cost(Polisher *polisher, const uint32_t *nodes) {
    size_t width = polisher->width;
    return sweep_nodes(polisher, nodes, polisher->count, ++polisher->walks, &width);
}

/* A stretch may advance several fronts. Each connected group is named by its first step. */
static void find_groups(Polisher *polisher) {
    for (uint32_t i = 0; i < polisher->count; i++) polisher->group[i] = i;
    for (uint32_t i = 0; i < polisher->count; i++) {
        uint32_t node = polisher->order[polisher->first + i];
        for (size_t j = 0; j < graph_degree(polisher->graph, node); j++) {
            size_t other = polisher->step_of[graph_neighbours(polisher->graph, node)[j]] - polisher->first;
            if (other < i) disjoint_unite(polisher->group, i, (uint32_t)other);
        }
    }
}

static int compare_keys(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static void arrange(Polisher *polisher, unsigned direction, bool last_group_first) {
    const uint32_t *stretch = polisher->order + polisher->first;
    for (uint32_t i = 0; i < polisher->count; i++) {
        uint64_t group = disjoint_root(polisher->group, i);
        if (last_group_first) group = polisher->count - group;
        Point point = point_of(polisher->rect, polisher->component.items[stretch[i]]);
        uint64_t place = direction == AS_IT_IS ? 0 : cell_oriented(point, polisher->rect, direction);
        polisher->keys[i] = (group * BOARD_MOST_CELLS + place) * LONGEST_STRETCH + i;
    }
    qsort(polisher->keys, polisher->count, sizeof *polisher->keys, compare_keys);
    for (size_t i = 0; i < polisher->count; i++)
        polisher->tried[i] = stretch[polisher->keys[i] % LONGEST_STRETCH];
}

static bool polish_stretch(Job *job, Polisher *polisher, double cost) {
    find_groups(polisher);
    /* The first two attempts only put the groups after each other, forwards and backwards. */
    for (unsigned attempt = 0; attempt < 2 + TURNS_AND_FLIPS; attempt++) {
        size_t degree = graph_degree(polisher->graph, polisher->order[polisher->first]);
        if (!job_spend(job, polisher->count * (80 + 2 * degree))) return false;
        arrange(polisher, attempt < 2 ? AS_IT_IS : attempt - 2, attempt == 1);
        double tried_cost = stretch_cost(polisher, polisher->tried);
        if (tried_cost > WORTH_A_CHANGE * cost) continue;
        cost = tried_cost;
        for (size_t i = 0; i < polisher->count; i++) {
            polisher->order[polisher->first + i] = polisher->tried[i];
            polisher->step_of[polisher->tried[i]] = (uint32_t)(polisher->first + i);
        }
        find_groups(polisher);
    }
    return true;
}

bool polish_order(Job *job, const Graph *graph, Rect rect, Component component, size_t length,
                  uint32_t *order) {
    JobMark mark = job_mark(job);
    Polisher polisher = {.graph = graph, .rect = rect, .component = component, .order = order, .walks = 1};
    polisher.step_of = job_alloc(job, component.count, sizeof(uint32_t));
    polisher.touched_in = job_zalloc(job, component.count, sizeof(uint32_t));
    polisher.group = job_alloc(job, length, sizeof(uint32_t));
    polisher.tried = job_alloc(job, length, sizeof(uint32_t));
    polisher.keys = job_alloc(job, length, sizeof(uint64_t));
    if (!job_ok(job)) return false;
    double total = 0;
    size_t width = 0;
    for (uint32_t step = 0; step < component.count; step++) {
        polisher.step_of[order[step]] = step;
        total += sweep_nodes(&polisher, &order[step], 1, polisher.walks, &width);
        if (!job_spend(job, 4 * graph_degree(graph, order[step]))) return false;
    }
    /* Stretches overlap by two thirds. One whose steps cost under a quarter of the average is left alone. */
    for (; polisher.first < component.count; polisher.first += length / 3) {
        polisher.count = MIN(length, component.count - polisher.first);
        double cost = stretch_cost(&polisher, order + polisher.first);
        bool is_costly = 4 * cost * (double)component.count >= total * (double)polisher.count;
        if (!job_spend(job, 30 * length) || (is_costly && !polish_stretch(job, &polisher, cost)))
            return false;
        sweep_nodes(&polisher, order + polisher.first, MIN(length / 3, polisher.count), UINT32_MAX,
                    &polisher.width);
    }
    return job_rewind(job, mark);
}
