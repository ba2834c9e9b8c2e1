/* What the files of the sparse sweep share among themselves. */
#ifndef TILING_EXACT_SWEEP_INTERNAL_H
#define TILING_EXACT_SWEEP_INTERNAL_H

#include "exact/sweep/sweep.h"

/* The second half of plan_make: writes the moves' bits and the masks, once the steps have their slots,
 * counters and options. */
bool plan_write_keys(Job *job, Plan *plan);

/* A run of entries in a HashTable's form. Chunks are kept in stacks. */
struct Chunk {
    Chunk *older;
    size_t limbs, used, capacity; /* `used` is set when the chunk is sealed */
    uint64_t words[];
};

struct Queue {
    Chunk *newest;
    uint64_t *free, *end; /* the unused words of the newest chunk */
    size_t count;
};

static inline Queue *sweep_queue(const Sweep *sweep, size_t step) {
    return &sweep->queues[step & sweep->ring_mask];
}

static inline void queue_seal(Queue *queue) {
    if (queue->free) queue->newest->used = (size_t)(queue->free - queue->newest->words);
    queue->free = queue->end = NULL;
}

bool queue_add_chunk(Job *job, Sweep *sweep, Queue *queue);

ALWAYS_INLINE bool enqueue(Job *job, Sweep *sweep, size_t step, const uint64_t *key, size_t words,
                           Limbs count) {
    ASSERT(step - sweep->step <= sweep->ring_mask && count.length == sweep->limbs);
    Queue *queue = sweep_queue(sweep, step);
    if (queue->free == queue->end && !queue_add_chunk(job, sweep, queue)) return false;
    uint64_t *entry = queue->free;
    queue->free += words + count.length;
    queue->count++;
    for (size_t i = 0; i < words; i++) entry[i] = key[i];
    for (size_t i = 0; i < count.length; i++) entry[words + i] = count.limb[i];
    return true;
}

#endif
