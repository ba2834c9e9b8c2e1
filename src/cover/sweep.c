#include "cover/sweep.h"

#include "cover/forecast.h"
#include "cover/pockets.h"

enum { LARGEST_CHUNK_BITS = 11, MANY_FRONTIERS = 64 };

struct Sifter {
    Sieve moves, pockets;
    size_t pocket_count;
    Holders holders;
};

/* A run of entries in the Layer's form. */
struct Chunk {
    Chunk *older;
    size_t limbs, used, capacity; /* `used` is set when the chunk is sealed */
    uint64_t words[];
};

static void seal(Queue *queue) {
    if (queue->free) queue->newest->used = (size_t)(queue->free - queue->newest->words);
    queue->free = queue->end = NULL;
}

static bool add_chunk(Job *job, Sweep *sweep, Queue *queue) {
    size_t stride = sweep->plan->key_words + sweep->limbs;
    Chunk *chunk = sweep->spare;
    if (chunk) sweep->spare = chunk->older;
    if (!chunk || chunk->capacity < stride) {
        size_t capacity = MAX((size_t)1 << MIN(sweep->plan->widest + 1, LARGEST_CHUNK_BITS), 4 * stride);
        job_free(job, chunk);
        chunk = job_alloc(job, 1, sizeof(Chunk) + capacity * sizeof(uint64_t));
        if (!chunk) return false;
        chunk->capacity = capacity;
    }
    seal(queue);
    chunk->older = queue->newest;
    chunk->limbs = sweep->limbs;
    *queue = (Queue){chunk, chunk->words, chunk->words + chunk->capacity / stride * stride, queue->count};
    return true;
}

ALWAYS_INLINE bool enqueue(Job *job, Sweep *sweep, size_t step, const uint64_t *key, size_t words,
                           Limbs count) {
    Queue *queue = &sweep->queues[step & sweep->ring_mask];
    if (queue->free == queue->end && !add_chunk(job, sweep, queue)) return false;
    uint64_t *entry = queue->free;
    queue->free += words + count.length;
    queue->count++;
    for (size_t i = 0; i < words; i++) entry[i] = key[i];
    for (size_t i = 0; i < count.length; i++) entry[words + i] = count.limb[i];
    return true;
}

static bool open_empty(Job *job, const Plan *plan, Sweep *sweep) {
    size_t ring = sweep_ring_size(plan);
    *sweep = (Sweep){.plan = plan, .ring_mask = ring - 1, .limbs = 1};
    sweep->queues = job_zalloc(job, ring, sizeof(Queue));
    sweep->next_key = job_alloc(job, plan->key_words, sizeof(uint64_t));
    sweep->fitting = job_alloc(job, plan->most_moves + 1, sizeof(uint32_t));
    return sweep->queues && sweep->next_key && sweep->fitting;
}

bool sweep_open(Job *job, const Plan *plan, Sweep *sweep) {
    const uint64_t one = 1;
    if (!open_empty(job, plan, sweep)) return false;
    sweep->waiting = 1;
    return enqueue(job, sweep, 0, plan->first_key, plan->key_words, (Limbs){&one, 1});
}

bool sweep_copy(Job *job, const Sweep *sweep, Sweep *copy) {
    if (!open_empty(job, sweep->plan, copy)) return false;
    copy->step = sweep->step;
    copy->waiting = sweep->waiting;
    copy->limbs = sweep->limbs;
    for (size_t i = 0; i <= sweep->ring_mask; i++) {
        const Queue *queue = &sweep->queues[i];
        copy->queues[i].count = queue->count;
        for (const Chunk *chunk = queue->newest; chunk; chunk = chunk->older) {
            size_t used =
                chunk == queue->newest && queue->free ? (size_t)(queue->free - chunk->words) : chunk->used;
            Chunk *twin = job_duplicate(job, chunk, 1, sizeof(Chunk) + used * sizeof(uint64_t));
            if (!twin) return false;
            twin->older = copy->queues[i].newest;
            twin->used = twin->capacity = used;
            copy->queues[i].newest = twin;
        }
    }
    return true;
}

static void free_chunks(Job *job, Chunk *chunk) {
    while (chunk) {
        Chunk *older = chunk->older;
        job_free(job, chunk);
        chunk = older;
    }
}

void sweep_close(Job *job, Sweep *sweep) {
    for (size_t i = 0; i <= sweep->ring_mask; i++) free_chunks(job, sweep->queues[i].newest);
    free_chunks(job, sweep->spare);
    job_free(job, sweep->queues);
    job_free(job, sweep->next_key);
    job_free(job, sweep->fitting);
    job_free(job, sweep->sifter);
}

bool sweep_gather(Job *job, Sweep *sweep, Layer *layer) {
    Queue *queue = &sweep->queues[sweep->step & sweep->ring_mask];
    if (!layer_reset(job, layer, queue->count, sweep->limbs)) return false;
    seal(queue);
    sweep->waiting -= queue->count;
    queue->count = 0;
    while (queue->newest) {
        Chunk *chunk = queue->newest;
        if (!layer_merge(job, layer, chunk->words, chunk->used / (layer->key_words + chunk->limbs),
                         chunk->limbs))
            return false;
        queue->newest = chunk->older;
        chunk->older = sweep->spare;
        sweep->spare = chunk;
    }
    return true;
}

ALWAYS_INLINE bool spread(Job *job, Sweep *sweep, const Layer *layer, size_t words, size_t limbs) {
    const Plan plan = *sweep->plan; /* a copy stays in registers */
    size_t step = sweep->step, first = plan.steps[step].first_move, end = plan.steps[step + 1].first_move;
    uint64_t one_word[1], *next = words == 1 ? one_word : sweep->next_key;
    uint32_t *fitting = sweep->fitting;
    const uint64_t *key = layer->entries;
    for (size_t left = layer->count; left > 0; left--, key += words + limbs) {
        /* Listing the moves first spares a branch on each, which no CPU could predict. */
        size_t fits = 0;
        for (size_t move = first; move < end; move++) {
            fitting[fits] = (uint32_t)move;
            fits += plan_move_fits(&plan, words, key, move);
        }
        for (size_t i = 0; i < fits; i++) {
            size_t target = plan_move(&plan, words, step, key, fitting[i], next);
            if (!enqueue(job, sweep, target, next, words, (Limbs){key + words, limbs})) return false;
        }
        sweep->waiting += fits;
        if (!job_spend(job, (end - first + 2) * words + fits * (8 + limbs))) return false;
    }
    return true;
}

/* As `spread`, for one-word keys and the moves in the sifter, the first of which is `first`. */
ALWAYS_INLINE bool sift(Job *job, Sweep *sweep, const Layer *layer, size_t first, size_t limbs) {
    const Plan plan = *sweep->plan;
    const Sifter *sifter = sweep->sifter;
    const uint64_t *key = layer->entries, overdrawn = plan.overdrawn[0];
    for (size_t left = layer->count; left > 0; left--, key += 1 + limbs) {
        size_t work = 8;
        for (uint64_t moves = sieve_matches(&sifter->moves, *key); moves;
             moves &= moves - 1, work += 8 + limbs) {
            size_t move = first + (size_t)__builtin_ctzll(moves);
            uint64_t next = *key + plan.moves[move];
            if (next & overdrawn || (sifter->pocket_count > 0 && sieve_matches(&sifter->pockets, next)))
                continue;
            size_t target = plan_move(&plan, 1, sweep->step, key, move, &next);
            if (!enqueue(job, sweep, target, &next, 1, (Limbs){key + 1, limbs})) return false;
            sweep->waiting++;
        }
        if (!job_spend(job, work)) return false;
    }
    return true;
}

static bool spread_by_sieves(Job *job, Sweep *sweep, const Layer *layer) {
    const Plan *plan = sweep->plan;
    if (!sweep->sifter) sweep->sifter = job_zalloc(job, 1, sizeof(Sifter));
    if (!sweep->sifter) return false;
    Pattern patterns[SIEVE_MOST_PATTERNS];
    Sifter *sifter = sweep->sifter;
    sifter->pocket_count = pockets_list(plan, sweep->step, &sifter->holders, patterns);
    sieve_make(&sifter->pockets, patterns, sifter->pocket_count);
    size_t end = plan->steps[sweep->step + 1].first_move;
    for (size_t first = plan->steps[sweep->step].first_move; first < end; first += SIEVE_MOST_PATTERNS) {
        size_t count = MIN(end - first, SIEVE_MOST_PATTERNS);
        for (size_t i = 0; i < count; i++)
            patterns[i] = (Pattern){0, plan->moves[first + i] & plan->exclusive[0]};
        sieve_make(&sifter->moves, patterns, count);
        if (!job_spend(job, SIEVE_MAKING_WORK) ||
            !(layer->limbs == 1 ? sift(job, sweep, layer, first, 1)
                                : sift(job, sweep, layer, first, layer->limbs)))
            return false;
    }
    return true;
}

bool sweep_spread(Job *job, Sweep *sweep, const Layer *layer) {
    if (layer->limbs != sweep->limbs) {
        for (size_t i = 0; i <= sweep->ring_mask; i++) seal(&sweep->queues[i]);
        sweep->limbs = layer->limbs;
    }
    size_t limbs = layer->limbs;
    bool done = sweep->plan->sites && layer->count >= MANY_FRONTIERS ? spread_by_sieves(job, sweep, layer)
                : layer->key_words > 1 ? spread(job, sweep, layer, layer->key_words, limbs)
                : limbs == 1           ? spread(job, sweep, layer, 1, 1)
                : limbs == 2           ? spread(job, sweep, layer, 1, 2)
                                       : spread(job, sweep, layer, 1, limbs);
    sweep->step++;
    return done;
}

void sweep_restart_count(Sweep *sweep, Layer *layer) {
    layer->limbs = sweep->limbs = 1;
    layer->entries[layer->key_words] = 1;
}

bool sweep_count(Job *job, const Plan *plan, Product *product) {
    Sweep sweep;
    Layer layer = {.key_words = plan->key_words};
    Forecast forecast = forecast_start(job, plan);
    if (!sweep_open(job, plan, &sweep)) return false;
    while (sweep_gather(job, &sweep, &layer) && sweep.step < plan->step_count) {
        if (sweep_is_at_cut(&sweep, &layer)) {
            if (!product_include(job, product, layer_count(&layer, 0))) return false;
            sweep_restart_count(&sweep, &layer);
        }
        if (!forecast_step(job, &forecast, sweep.step, sweep.waiting + layer.count, layer.limbs) ||
            !sweep_spread(job, &sweep, &layer))
            return false;
    }
    if (!job_ok(job)) return false;
    size_t last = layer_find(&layer, plan->last_key);
    return product_include(job, product, last < layer.count ? layer_count(&layer, last) : (Limbs){NULL, 0});
}
