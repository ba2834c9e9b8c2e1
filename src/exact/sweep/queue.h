/* Appending to a Sweep's queues. For this folder alone. */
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

enum { LARGEST_CHUNK_BITS = 11 };

/* Of the chunks that the sweep would make now. */
static inline size_t chunk_words(const Sweep *sweep) {
    return MAX((size_t)1 << MIN(sweep->plan->widest + 1, LARGEST_CHUNK_BITS),
               4 * (sweep->plan->key_words + sweep->limbs));
}

Chunk *chunk_make(Job *job, size_t words);

static inline void sweep_add_spare(Sweep *sweep, Chunk *chunk) {
    chunk->older = sweep->spare;
    sweep->spare = chunk;
    sweep->spare_count++;
}

/* NULL if there is none. */
static inline Chunk *sweep_take_spare(Sweep *sweep) {
    Chunk *chunk = sweep->spare;
    if (!chunk) return NULL;
    sweep->spare = chunk->older;
    sweep->spare_count--;
    return chunk;
}

/* A Sweep with no frontier. */
bool sweep_open_empty(Job *job, const Plan *plan, Sweep *sweep);

/* After this, sweep_queue_moves allocates nothing while there are spare chunks. */
bool sweep_make_matchers(Job *job, Sweep *sweep);

/* sweep_expand, but it stays at its step, so that its `frontiers` can come in several layers. */
bool sweep_queue_moves(Job *job, Sweep *sweep, const Layer *layer, size_t frontiers);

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
