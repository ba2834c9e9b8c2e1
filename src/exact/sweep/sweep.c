/* A Sweep's queues, and gathering one into its table. */
#include "exact/sweep/internal.h"

enum { LARGEST_CHUNK_BITS = 11 };

static void chunk_push(Chunk **stack, Chunk *chunk) {
    chunk->older = *stack;
    *stack = chunk;
}

static Chunk *chunk_pop(Chunk **stack) {
    Chunk *chunk = *stack;
    *stack = chunk->older;
    return chunk;
}

bool queue_add_chunk(Job *job, Sweep *sweep, Queue *queue) {
    size_t stride = sweep->plan->key_words + sweep->limbs;
    size_t words = MAX((size_t)1 << MIN(sweep->plan->widest + 1, LARGEST_CHUNK_BITS), 4 * stride);
    if (sweep->spare && sweep->spare->capacity < stride) job_free(job, chunk_pop(&sweep->spare));
    bool has_spare = sweep->spare && sweep->spare->capacity >= stride;
    Chunk *chunk =
        has_spare ? chunk_pop(&sweep->spare) : job_alloc(job, 1, sizeof(Chunk) + words * sizeof(uint64_t));
    if (!chunk) return false;
    if (!has_spare) chunk->capacity = words;
    queue_seal(queue);
    chunk_push(&queue->newest, chunk);
    chunk->limbs = sweep->limbs;
    queue->free = chunk->words;
    queue->end = chunk->words + chunk->capacity / stride * stride;
    return true;
}

static bool sweep_open_empty(Job *job, const Plan *plan, Arithmetic arithmetic, Sweep *sweep) {
    size_t ring = sweep_ring_size(plan);
    *sweep = (Sweep){plan, .ring_mask = ring - 1, .limbs = 1};
    sweep->table = (HashTable){.key_words = plan->key_words, .arithmetic = arithmetic};
    sweep->queues = job_zalloc(job, ring, sizeof(Queue));
    sweep->next_key = job_alloc(job, plan->key_words, sizeof(uint64_t));
    sweep->fitting = job_alloc(job, plan->most_moves + 1, sizeof(uint32_t));
    return job_ok(job);
}

bool sweep_open(Job *job, const Plan *plan, Arithmetic arithmetic, Sweep *sweep) {
    const uint64_t one = 1;
    if (!sweep_open_empty(job, plan, arithmetic, sweep)) return false;
    sweep->waiting = 1;
    return enqueue(job, sweep, 0, plan->first_key, plan->key_words, (Limbs){&one, 1});
}

bool sweep_copy(Job *job, const Sweep *sweep, Sweep *copy) {
    if (!sweep_open_empty(job, sweep->plan, sweep->table.arithmetic, copy)) return false;
    copy->step = sweep->step;
    copy->waiting = sweep->waiting;
    copy->limbs = sweep->limbs;
    for (size_t i = 0; i <= sweep->ring_mask; i++) {
        const Queue *queue = &sweep->queues[i];
        copy->queues[i].count = queue->count;
        for (const Chunk *chunk = queue->newest; chunk; chunk = chunk->older) {
            bool is_sealed = chunk != queue->newest || !queue->free;
            size_t used = is_sealed ? chunk->used : (size_t)(queue->free - chunk->words);
            Chunk *twin = job_duplicate(job, chunk, 1, sizeof(Chunk) + used * sizeof(uint64_t));
            if (!twin) return false;
            twin->used = twin->capacity = used;
            chunk_push(&copy->queues[i].newest, twin);
        }
    }
    return true;
}

void sweep_close(Job *job, Sweep *sweep) {
    for (size_t i = 0; sweep->queues && i <= sweep->ring_mask; i++)
        while (sweep->queues[i].newest) job_free(job, chunk_pop(&sweep->queues[i].newest));
    while (sweep->spare) job_free(job, chunk_pop(&sweep->spare));
    hash_free(job, &sweep->table);
    job_free(job, sweep->queues);
    job_free(job, sweep->next_key);
    job_free(job, sweep->fitting);
    job_free(job, sweep->matchers);
}

bool sweep_gather(Job *job, Sweep *sweep) {
    Queue *queue = sweep_queue(sweep, sweep->step);
    if (!hash_reset(job, &sweep->table, queue->count, sweep->limbs)) return false;
    queue_seal(queue);
    sweep->waiting -= queue->count;
    queue->count = 0;
    while (queue->newest) {
        const Chunk *chunk = queue->newest;
        size_t entries = chunk->used / (sweep->plan->key_words + chunk->limbs);
        if (!hash_merge(job, &sweep->table, chunk->words, entries, chunk->limbs)) return false;
        chunk_push(&sweep->spare, chunk_pop(&queue->newest));
    }
    return true;
}

void sweep_restart_count(Sweep *sweep) {
    ASSERT(sweep_is_at_cut(sweep));
    sweep->table.limbs = sweep->limbs = 1;
    *hash_value(&sweep->table, 0) = 1;
}

bool sweep_total(Job *job, const Sweep *sweep, Limbs *total) {
    const HashTable *table = &sweep->table;
    uint64_t *sum = job_zalloc(job, table->limbs + 1, sizeof *sum);
    for (size_t entry = 0; entry < table->count && job_spend(job, 30 + table->limbs); entry++)
        if (plan_accepts(sweep->plan, hash_key(table, entry)))
            arithmetic_accumulate(table->arithmetic, sum, table->limbs + 1, hash_count(table, entry));
    if (job_ok(job)) *total = limbs_trimmed((Limbs){sum, table->limbs + 1});
    return job_ok(job);
}

bool sweep_tally(Job *job, const Sweep *sweep, Polynomial *tally) {
    Counter counter = sweep->plan->tally;
    for (size_t entry = 0; entry < sweep->table.count && job_spend(job, 30); entry++) {
        const uint64_t *key = hash_key(&sweep->table, entry);
        size_t copies = (size_t)(counter_value(counter, key) - counter.start);
        if (plan_accepts(sweep->plan, key))
            polynomial_add(job, tally, copies, hash_count(&sweep->table, entry));
    }
    return job_ok(job);
}
