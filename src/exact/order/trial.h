/* Walks through a candidate as a sweep would, to improve it and to find its effort. */
#ifndef TILING_EXACT_ORDER_TRIAL_H
#define TILING_EXACT_ORDER_TRIAL_H

#include "base/cost.h"
#include "exact/order/graph.h"

/* How hard an order is to sweep, whatever the pieces. Starts as `{0}`. */
typedef struct Effort {
    size_t steps, widest;
    double patterns;                 /* effort_patterns, summed over the steps */
    size_t section, longest_section; /* steps since the last neck, where the count so far is factored out */
    double nanoseconds;              /* with L-trominoes; orders are ranked by this */
} Effort;

/* Each cell on the frontier multiplies the frontiers of a typical piece set by about 1.5. */
static inline double effort_patterns(size_t width) { return rough_exp2(0.6 * (double)width); }

/* L-trominoes reach 29% of the patterns of a frontier's cells, and gain 0.3 bits of count from each step. */
static inline void effort_add_steps(Effort *effort, size_t width, size_t steps) {
    effort->steps += steps;
    effort->widest = MAX(effort->widest, width);
    effort->patterns += (double)steps * effort_patterns(width);
    effort->section = width <= 2 ? 0 : effort->section + steps;
    effort->longest_section = MAX(effort->longest_section, effort->section);
    double limbs = 1 + 0.3 * (double)(steps == 1 ? effort->section : 0) / 64;
    effort->nanoseconds += (double)steps * (60 + (1 + 0.29 * power_of_two(width)) * (7 + limbs));
}

/* How many steps at its widest the whole order is worth. */
static inline double effort_widest_steps(Effort effort) {
    return effort.patterns / effort_patterns(effort.widest);
}

/* When to leave the candidate for a frontier cell that has few neighbours off the frontier. */
typedef enum Greed {
    GREED_NONE,
    GREED_SAFE, /* if the frontier gets no wider, which can never hurt later */
    GREED_FULL, /* always: the candidate only breaks ties */
    GREED_HUBS, /* goes by the nodes of many neighbours, on the frontier or not; takes quadratic time */
} Greed;

/* Writes the order and its effort. Gives up once the effort passes `to_beat` nanoseconds. */
bool trial_run(Job *job, const Graph *graph, const uint32_t *candidate, Greed greed, double to_beat,
               uint32_t *order, Effort *effort);

#endif
