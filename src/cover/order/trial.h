/* Walks through a candidate as a sweep would, to improve it and to find its cost. */
#ifndef TILING_COVER_ORDER_TRIAL_H
#define TILING_COVER_ORDER_TRIAL_H

#include "base/cost.h"
#include "cover/order/graph.h"

/* When to leave the candidate for a frontier cell that has few neighbours off the frontier. */
typedef enum Greed {
    GREED_NONE,
    GREED_SAFE, /* if the frontier gets no wider, which can never hurt later */
    GREED_FULL, /* always: the candidate only breaks ties */
} Greed;

/* Writes the order and its cost. Gives up, with a cost above `to_beat` nanoseconds, once it passes them. */
bool trial_run(Job *job, const Graph *graph, const uint32_t *candidate, Greed greed, double to_beat,
               uint32_t *order, Cost *cost);

#endif
