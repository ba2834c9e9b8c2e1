/* The steps of a Sweep. Each gathers a queue into the table, and makes every move that fits each frontier. */
#include "exact/sweep/sweep.h"

/* A run of entries in a HashTable's form. Chunks are kept in stacks. */
typedef struct Chunk {
    struct Chunk *older;
    size_t limbs, used, capacity; /* `used` is set when the chunk is sealed */
    uint64_t words[];
} Chunk;

typedef struct Queue {
    Chunk *newest;
    uint64_t *free, *end; /* the unused words of the newest chunk */
    size_t count;
} Queue;

static Queue *sweep_queue(const Sweep *sweep, size_t step) { return &sweep->queues[step & sweep->ring_mask]; }

static void queue_seal(Queue *queue) {
    if (queue->free) queue->newest->used = (size_t)(queue->free - queue->newest->words);
    queue->free = queue->end = NULL;
}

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

static bool queue_add_chunk(Job *job, Sweep *sweep, Queue *queue) {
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

bool sweep_open(Job *job, const Plan *plan, Arithmetic arithmetic, Sweep *sweep) {
    size_t ring = sweep_ring_size(plan);
    *sweep = (Sweep){plan, .ring_mask = ring - 1, .waiting = 1, .limbs = 1};
    sweep->table = (HashTable){.key_words = plan->key_words, .arithmetic = arithmetic};
    sweep->queues = job_zalloc(job, ring, sizeof(Queue));
    sweep->next_key = job_alloc(job, plan->key_words, sizeof(uint64_t));
    sweep->fitting = job_alloc(job, plan->most_moves + 1, sizeof(uint32_t));
    return job_ok(job) &&
           enqueue(job, sweep, 0, plan->first_key, plan->key_words, (Limbs){&(uint64_t){1}, 1});
}

bool sweep_copy(Job *job, const Sweep *sweep, Sweep *copy) {
    if (!sweep_open(job, sweep->plan, sweep->table.arithmetic, copy)) return false;
    copy->spare = copy->queues->newest; /* which held the empty frontier */
    copy->step = sweep->step;
    copy->waiting = sweep->waiting;
    copy->limbs = sweep->limbs;
    for (size_t i = 0; i <= sweep->ring_mask; i++) {
        const Queue *queue = &sweep->queues[i];
        copy->queues[i] = (Queue){.count = queue->count};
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
    polynomial_clear(job, tally); /* a sweep that was refused may have written a part */
    for (size_t entry = 0; entry < sweep->table.count && job_spend(job, 30); entry++) {
        const uint64_t *key = hash_key(&sweep->table, entry);
        size_t copies = (size_t)(counter_value(counter, key) - counter.start);
        if (plan_accepts(sweep->plan, key))
            polynomial_add(job, tally, copies, hash_count(&sweep->table, entry));
    }
    return job_ok(job);
}

/* Fewer do not repay the making of the matchers. */
enum { MANY_FRONTIERS = 64, VERY_MANY_FRONTIERS = 500 };

ALWAYS_INLINE bool expand(Job *job, Sweep *sweep, size_t words, size_t limbs) {
    const Plan plan = *sweep->plan; /* a copy stays in registers */
    size_t step = sweep->step, first = plan.steps[step].first_move, end = plan.steps[step + 1].first_move;
    uint64_t one_word[1];
    uint64_t *next = words == 1 ? one_word : sweep->next_key;
    uint32_t *fitting = sweep->fitting;
    const uint64_t *key = sweep->table.entries;
    for (size_t left = sweep->table.count; left > 0; left--, key += words + limbs) {
        /* To list the moves first spares a branch on each, which no CPU could predict. */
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

/* As `expand`, for one-word keys and the moves in the matchers, the first of which is `first`. */
ALWAYS_INLINE bool expand_matching(Job *job, Sweep *sweep, size_t first, size_t limbs, size_t bytes) {
    const Plan plan = *sweep->plan;
    const Matchers *matchers = sweep->matchers;
    const uint64_t *key = sweep->table.entries, overdrawn = plan.overdrawn[0];
    for (size_t left = sweep->table.count; left > 0; left--, key += 1 + limbs) {
        size_t work = 8;
        for (uint64_t moves = matcher_matches(&matchers->moves, *key, bytes); moves; moves &= moves - 1) {
            work += 8 + limbs;
            size_t move = first + (size_t)__builtin_ctzll(moves);
            uint64_t next = *key + plan.moves[move];
            if (next & overdrawn ||
                (matchers->pockets.patterns > 0 && matcher_matches(&matchers->pockets, next, bytes)))
                continue;
            size_t target = plan_move(&plan, 1, sweep->step, key, move, &next);
            if (!enqueue(job, sweep, target, &next, 1, (Limbs){key + 1, limbs})) return false;
            sweep->waiting++;
        }
        if (!job_spend(job, work)) return false;
    }
    return true;
}

/* Each call with constants compiles to a loop of its own. */
static bool expand_by_matchers(Job *job, Sweep *sweep) {
    const Plan *plan = sweep->plan;
    if (!sweep->matchers) sweep->matchers = job_zalloc(job, 1, sizeof(Matchers));
    Matchers *matchers = sweep->matchers;
    if (!matchers) return false;
    size_t step = sweep->step, most_cells = sweep->table.count < VERY_MANY_FRONTIERS ? 2 : MOST_POCKET_CELLS;
    if (plan->sites) pockets_matcher_make(job, plan, step, most_cells, 0, sweep->holders, &matchers->pockets);
    size_t first = plan->steps[step].first_move, end = plan->steps[step + 1].first_move;
    for (; first < end && job_spend(job, MATCHER_MAKING_WORK); first += MATCHER_MOST_PATTERNS) {
        moves_matcher_make(&matchers->moves, plan, step, first);
        if (sweep->limbs > 1) expand_matching(job, sweep, first, sweep->limbs, 8);
        if (sweep->limbs == 1 && plan->key_bits > 6 * 8) expand_matching(job, sweep, first, 1, 8);
        if (sweep->limbs == 1 && plan->key_bits <= 6 * 8) expand_matching(job, sweep, first, 1, 6);
    }
    return job_ok(job);
}

static bool expand_specialised(Job *job, Sweep *sweep) {
    const Plan *plan = sweep->plan;
    if (plan->key_words > 1) return expand(job, sweep, plan->key_words, sweep->limbs);
    if (plan->most_moves >= MANY_MOVES && sweep->table.count >= MANY_FRONTIERS && plan_only_adds(plan))
        return expand_by_matchers(job, sweep);
    if (sweep->limbs == 1) return expand(job, sweep, 1, 1);
    return sweep->limbs == 2 ? expand(job, sweep, 1, 2) : expand(job, sweep, 1, sweep->limbs);
}

bool sweep_expand(Job *job, Sweep *sweep) {
    for (size_t i = 0; sweep->table.limbs != sweep->limbs && i <= sweep->ring_mask; i++)
        queue_seal(&sweep->queues[i]);
    sweep->limbs = sweep->table.limbs;
    expand_specialised(job, sweep);
    sweep->step++;
    return job_ok(job);
}
