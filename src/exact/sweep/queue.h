/* Appending to a Sweep's queues. For sweep.c and expand.c alone. */
#ifndef TILING_EXACT_SWEEP_QUEUE_H
#define TILING_EXACT_SWEEP_QUEUE_H

#include "exact/sweep/sweep.h"

/* A run of entries in the Layer's form. */
struct Chunk {
    Chunk *older;
    size_t limbs, used, capacity; /* `used` is set when the chunk is sealed */
    uint64_t words[];
};

static inline void queue_seal(Queue *queue) {
    if (queue->free) queue->newest->used = (size_t)(queue->free - queue->newest->words);
    queue->free = queue->end = NULL;
}

bool queue_add_chunk(Job *job, Sweep *sweep, Queue *queue);

ALWAYS_INLINE bool enqueue(Job *job, Sweep *sweep, size_t step, const uint64_t *key, size_t words,
                           Limbs count) {
    ASSERT(step - sweep->step <= sweep->ring_mask && count.length == sweep->limbs);
    Queue *queue = &sweep->queues[step & sweep->ring_mask];
    if (queue->free == queue->end && !queue_add_chunk(job, sweep, queue)) return false;
    uint64_t *entry = queue->free;
    queue->free += words + count.length;
    queue->count++;
    for (size_t i = 0; i < words; i++) entry[i] = key[i];
    for (size_t i = 0; i < count.length; i++) entry[words + i] = count.limb[i];
    return true;
}

#endif
