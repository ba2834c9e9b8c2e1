/* The inner loop of the sweep: makes every move that fits each frontier of a step. */
#include "exact/sweep/internal.h"

/* Fewer do not repay the making of the matchers. */
enum { MANY_FRONTIERS = 64, VERY_MANY_FRONTIERS = 500 };

struct Matchers {
    Matcher moves, pockets;
    size_t pocket_count;
    Holders holders;
};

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
                (matchers->pocket_count > 0 && matcher_matches(&matchers->pockets, next, bytes)))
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
    size_t step = sweep->step, most_cells = sweep->table.count < VERY_MANY_FRONTIERS ? 2 : MOST_POCKET_CELLS;
    if (matchers && plan->sites)
        matchers->pocket_count =
            pockets_matcher_make(job, plan, step, most_cells, 0, &matchers->holders, &matchers->pockets);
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
    bool is_done = expand_specialised(job, sweep);
    sweep->step++;
    return is_done;
}
