/* The order in which a sweep takes the items. Its cost grows exponentially with the items on its front,
 * whose largest number is the order's vertex separation; the least of that is the graph's pathwidth. To find
 * that is NP-hard, and no one heuristic suits all problems, so candidates compete. */
#pragma once

#include "exact/problem/problem.h"

/* A component's primal graph. The nodes are its positions, and an edge joins two items that share an option,
 * so sweeping an item puts its neighbours on the front. */
typedef struct Graph {
    size_t nodes;
    size_t *first_edge; /* nodes + 1 places in `edges` */
    uint32_t *edges;
} Graph;

static inline size_t graph_degree(const Graph *graph, size_t node) {
    return graph->first_edge[node + 1] - graph->first_edge[node];
}

static inline const uint32_t *graph_neighbours(const Graph *graph, size_t node) {
    return graph->edges + graph->first_edge[node];
}

/* How hard an order is to sweep, whatever the options. Starts as `{0}`. */
typedef struct Effort {
    size_t steps, widest;
    double nanoseconds; /* with L-trominoes; orders are ranked by this */
} Effort;

void effort_add_steps(Effort *effort, size_t width, size_t steps);

/* A wider front can be swept only where its cells depend on each other, as under large pieces. Their number
 * then says little of the frontiers: a ragged front that is narrower may have far more, or far fewer. */
enum { WIDE_FRONT = 40 };

/* When to leave a candidate for an item on the front that has few neighbours off it. */
typedef enum Greed {
    GREED_NONE,
    GREED_SAFE, /* if the front gets no wider, which can never hurt later */
    GREED_FULL, /* always: the candidate only breaks ties */
    GREED_HUBS, /* goes by the nodes of many neighbours, on the front or not; takes quadratic time */
} Greed;

/* Follows a candidate as a sweep would, and writes the order and its effort. Gives up once the effort passes
 * `to_beat` nanoseconds. */
bool trial_run(Job *job, const Graph *graph, const uint32_t *candidate, Greed greed, double to_beat,
               uint32_t *order, Effort *effort);

/* A candidate that goes breadth first from *start, and at each fork finishes the smaller branch first. A hub,
 * a node above `most_degree`, would make all others look near, so it comes last. Moves *start to the far end,
 * which is the best place to begin the next time. */
uint32_t *branches_order(Job *job, const Graph *graph, size_t most_degree, uint32_t *start);

/* The search for one component's order, which lists its positions. */
typedef struct OrderSearch {
    Job *job;
    const Problem *problem;
    Component component;
    Graph graph;
    uint32_t *best, *tried;
    Effort effort;        /* of the best */
    double budget, spent; /* in nanoseconds */
    uint64_t began_at;    /* the Job's work */
} OrderSearch;

/* Sets `best` and `effort`, most often by opening the search and trying candidates, the likeliest first. */
typedef bool (*OrderStrategy)(OrderSearch *search);

/* The strategy that needs nothing but the options. */
bool order_by_graph(OrderSearch *search);

/* Makes the graph. It leaves out the options that are far longer than most. */
bool order_open(OrderSearch *search);

/* True until there is an order. Then the search takes a small share of the cheaper of that and its budget. */
bool order_is_worth_more(const OrderSearch *search);

/* A candidate may be NULL, after a failure. */
void order_try(OrderSearch *search, const uint32_t *candidate, Greed greed);

/* Tries branches_order, if that is worth it. */
void order_try_branches(OrderSearch *search, size_t most_degree, uint32_t *start);

typedef struct Order {
    uint32_t *positions; /* in components_union(), one component after another */
    Effort effort;
    bool is_cut_short; /* a larger budget might find a better one */
} Order;

bool order_components(Job *job, const Problem *problem, const Components *components, OrderStrategy strategy,
                      double budget, Order *order);
