/* Chooses the order in which items are swept. The cost of a sweep grows exponentially with the items on its
 * frontier, so this choice matters more than anything else. No one rule suits all problems, so candidates
 * compete. */
#ifndef TILING_EXACT_ORDER_ORDER_H
#define TILING_EXACT_ORDER_ORDER_H

#include "exact/order/trial.h"

/* The contest for one part. An order lists its positions. */
typedef struct OrderSearch {
    Job *job;
    const Field *field;
    Part part;
    Graph graph;
    uint32_t *best, *tried;
    Effort effort;       /* of the best */
    double stake, spent; /* in nanoseconds */
    uint64_t began_at;   /* the Job's work */
} OrderSearch;

/* Sets `best` and `effort`, most often by opening the search and trying candidates, the likeliest first. */
typedef bool (*OrderStrategy)(OrderSearch *search);

/* The graph has only the placements of up to `most_items`. */
bool order_open(OrderSearch *search, size_t most_items);

/* The search takes a small share of the cheaper of its best order and its stake. */
bool order_is_worth_more(const OrderSearch *search);

/* A candidate may be NULL, after a failure. */
void order_try(OrderSearch *search, const uint32_t *candidate, Greed greed);
void order_try_greedily(OrderSearch *search, const uint32_t *candidate);

/* Tries branches_order, and moves `start` to the far end, which is the best place to begin the next time. */
void order_try_branches(OrderSearch *search, size_t most_degree, uint32_t *start);

/* The strategy that needs nothing but the placements. */
bool order_by_graph(OrderSearch *search);

typedef struct Order {
    uint32_t *positions; /* in parts_whole(), one part after another */
    Effort effort;
} Order;

bool order_parts(Job *job, const Field *field, const Parts *parts, OrderStrategy strategy, double stake,
                 Order *order);

#endif
