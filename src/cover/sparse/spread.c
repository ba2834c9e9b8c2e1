/* sweep_spread: makes every move that fits each frontier of a Layer. */
#include "cover/sparse/pockets.h"
#include "cover/sparse/queue.h"

/* Fewer do not repay the making of the sieves. */
enum { MANY_FRONTIERS = 64 };

struct Sifter {
    Sieve moves, pockets;
    size_t pocket_count;
    Holders holders;
};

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
    sifter->pocket_count = pockets_list(job, plan, sweep->step, &sifter->holders, patterns);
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
        for (size_t i = 0; i <= sweep->ring_mask; i++) queue_seal(&sweep->queues[i]);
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
