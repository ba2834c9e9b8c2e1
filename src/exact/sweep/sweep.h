/* The sparse sweep, which serves every problem.
 *
 * A frontier waits in the queue of its first uncovered cell, so covered cells cost nothing. Each step gathers
 * its queue into a Layer, which sums the counts of equal frontiers, then expands the Layer: every move that
 * fits puts a new frontier in a later queue. Queues are only appended to; all hashing is in the one Layer. */
#ifndef TILING_EXACT_SWEEP_SWEEP_H
#define TILING_EXACT_SWEEP_SWEEP_H

#include "exact/sweep/layer.h"
#include "exact/sweep/plan.h"

typedef struct Chunk Chunk;
typedef struct Matchers Matchers;

typedef struct Queue {
    Chunk *newest;
    uint64_t *free, *end; /* the unused words of the newest chunk */
    size_t count;
} Queue;

typedef struct Sweep {
    const Plan *plan;
    size_t step;
    Queue *queues; /* a ring */
    size_t ring_mask;
    size_t waiting; /* in all queues */
    size_t limbs;   /* of the counts being queued */
    Chunk *spare;
    size_t spare_count;
    uint64_t *next_key;
    uint32_t *fitting;  /* room for a step's moves */
    Matchers *matchers; /* made for the first large layer */
} Sweep;

/* Starts with the empty frontier, and a count of 1. */
bool sweep_open(Job *job, const Plan *plan, Sweep *sweep);

/* A Sweep that can go on from where this one stands. */
bool sweep_copy(Job *job, const Sweep *sweep, Sweep *copy);
void sweep_close(Job *job, Sweep *sweep);

/* A move skips no more cells than the frontier has, so a ring of this size holds all the steps within its
 * reach. */
static inline size_t sweep_ring_size(const Plan *plan) { return (size_t)1 << bit_length(plan->widest + 1); }

/* Empties the queue of sweep->step into the layer. */
bool sweep_gather(Job *job, Sweep *sweep, Layer *layer);

/* Queues what follows from the layer, and goes on to the next step. */
bool sweep_expand(Job *job, Sweep *sweep, const Layer *layer);

/* Whether, after sweep_gather, every tiling passes through one frontier. Its count is then a factor of the
 * whole, and sweep_restart_count takes it out; otherwise long strips would take quadratic time. */
static inline bool sweep_is_at_cut(const Sweep *sweep, const Layer *layer) {
    return sweep->waiting == 0 && layer->count == 1;
}
void sweep_restart_count(Sweep *sweep, Layer *layer);

/* The sum of the counts that the plan accepts in its last layer. */
bool sweep_total(Job *job, const Plan *plan, const Layer *layer, Limbs *total);

#endif
