/* A Plan's moves as bits, and what else is read off its keys. */
#include "exact/sweep/sweep.h"

static size_t shared_count(const Plan *plan) {
    return plan->problem->item_count - plan->problem->local_count;
}

static uint64_t counter_mask(Counter counter) {
    return (((uint64_t)1 << counter.bits) - 1) << counter.first_bit % 64;
}

static void mark_counter(Plan *plan, Counter counter) {
    if (counter.bits == 0) return;
    size_t word = counter.first_bit / 64, shift = counter.first_bit % 64;
    plan->first_key[word] |= (uint64_t)counter.start << shift;
    if (counter.bits == 1 && !counter.saturates) return;
    plan->exclusive[word] &= ~counter_mask(counter);
    uint64_t *carries = counter.saturates ? plan->carries : plan->overdrawn;
    carries[word] |= (uint64_t)1 << (shift + counter.bits);
}

static bool write_masks(Job *job, Plan *plan) {
    size_t words = plan->key_words;
    plan->exclusive = job_zalloc(job, 5 * words, sizeof(uint64_t));
    if (!plan->exclusive) return false;
    plan->overdrawn = plan->exclusive + words;
    plan->first_key = plan->overdrawn + words;
    plan->supply_mask = plan->first_key + words;
    plan->carries = plan->supply_mask + words;
    memset(plan->exclusive, 0xFF, words * sizeof(uint64_t));
    mark_counter(plan, plan->tally);
    for (size_t step = 0; plan->local && step < plan->step_count; step++)
        mark_counter(plan, plan->local[step]);
    for (const Counter *counter = plan->shared; counter < plan->shared + shared_count(plan); counter++) {
        mark_counter(plan, *counter);
        if (counter->bits > 0) plan->supply_mask[counter->first_bit / 64] |= counter_mask(*counter);
    }
    return true;
}

static void add_to_counter(uint64_t *bits, Counter counter, uint64_t amount) {
    if (counter.bits > 0) bits[counter.first_bit / 64] += amount << counter.first_bit % 64;
}

static void write_option(const Plan *plan, Option option, size_t step, uint64_t *bits) {
    const Problem *problem = plan->problem;
    add_to_counter(bits, plan->tally, option_is_counted(problem, option));
    for (size_t i = 0; i < option_item_count(problem, option); i++) {
        uint32_t item = option_item(problem, option, i);
        if (item >= problem->local_count) {
            add_to_counter(bits, plan->shared[item - problem->local_count], 1);
            continue;
        }
        size_t later = plan_step_of(plan, item);
        if (later != step && plan->steps[later].slot != NO_SLOT) key_flip(bits, plan->steps[later].slot);
        if (plan->local) add_to_counter(bits, plan->local[later], 1);
    }
}

static bool write_moves(Job *job, Plan *plan) {
    plan->moves =
        job_zalloc(job, plan->steps[plan->step_count].first_move, plan->key_words * sizeof(uint64_t));
    for (size_t step = 0; plan->moves && plan->options && step < plan->step_count; step++) {
        size_t first = plan->steps[step].first_move;
        for (size_t move = first; move < plan->steps[step + 1].first_move; move++) {
            uint64_t *bits = plan->moves + move * plan->key_words;
            write_option(plan, plan->options[move], step, bits);
            if (plan->local && plan_move_closes(plan, move)) {
                Counter counter = plan->local[step];
                uint64_t uses = counter.enough - counter.start + (uint64_t)(move - first);
                add_to_counter(bits, counter, 0 - uses);
            }
            if (!job_spend(job, 4 + 4 * option_item_count(plan->problem, plan->options[move]))) return false;
        }
    }
    return plan->moves != NULL;
}

/* A shared item that must be used once is due after the last step that can use it. */
static bool write_due(Job *job, Plan *plan) {
    uint64_t needed = 0;
    for (size_t i = 0; i < shared_count(plan) && plan->key_words == 1 && plan_only_adds(plan); i++)
        if (plan->shared[i].bits == 1)
            needed |= (uint64_t)plan->shared[i].enough << plan->shared[i].first_bit;
    if (needed == 0) return true;
    plan->due = job_alloc(job, plan->step_count, sizeof *plan->due);
    for (size_t step = plan->step_count; plan->due && step-- > 0 && job_spend(job, 2 + plan->most_moves);) {
        for (size_t move = plan->steps[step].first_move; move < plan->steps[step + 1].first_move; move++)
            needed &= ~plan->moves[move];
        plan->due[step] = needed;
    }
    return job_ok(job);
}

static bool write_sites(Job *job, Plan *plan) {
    const Problem *problem = plan->problem;
    if (plan->key_words > 1 || plan->most_moves < MANY_MOVES || !plan->options ||
        !problem->geometry.neighbours || problem->local_count > problem->primary_count ||
        !plan_only_adds(plan))
        return true;
    plan->sites = job_alloc(job, plan->step_count, sizeof(Site));
    /* Backwards, so that the earliest claim stands. */
    for (size_t step = plan->step_count; plan->sites && step-- > 0;) {
        uint32_t beside[MOST_NEIGHBOURS];
        plan->sites[step] = (Site){.claimed_at = UINT32_MAX};
        for (size_t i = problem->geometry.neighbours(problem, plan_item(plan, step), beside); i-- > 0;)
            plan->sites[step].beside[i] = (uint32_t)(plan_step_of(plan, beside[i]) % plan->step_count);
        for (size_t move = plan->steps[step].first_move; move < plan->steps[step + 1].first_move; move++) {
            Option option = plan->options[move];
            for (size_t i = 0; i < option_size(problem, option); i++)
                plan->sites[plan_step_of(plan, option_primary(problem, option, i))].claimed_at =
                    (uint32_t)step;
        }
        if (!job_spend(job, 20 + 2 * problem->most_occurrences)) return false;
    }
    return plan->sites != NULL;
}

bool plan_write_keys(Job *job, Plan *plan) {
    return write_masks(job, plan) && write_moves(job, plan) && write_due(job, plan) && write_sites(job, plan);
}

bool plan_accepts(const Plan *plan, const uint64_t *key) {
    for (const Counter *counter = plan->shared; counter < plan->shared + shared_count(plan); counter++)
        if (counter->bits > 0 && counter_value(*counter, key) < counter->enough) return false;
    return true;
}

bool plan_undo_move(const Plan *plan, const uint64_t *key, size_t move, uint64_t way, uint64_t *earlier) {
    const uint64_t *bits = plan->moves + move * plan->key_words;
    bool closes = plan_move_closes(plan, move);
    for (size_t i = 0; i < plan->key_words; i++) {
        if (!closes && bits[i] & plan->exclusive[i] & ~key[i]) return false;
        earlier[i] = key[i] - bits[i];
        uint64_t added_to = closes ? 0 : bits[i] & plan->carries[i] >> plan->saturating_bits;
        uint64_t saturated = ((key[i] + added_to) & plan->carries[i]) >> plan->saturating_bits;
        for (; saturated; saturated &= saturated - 1, way >>= 1)
            if (way & 1) earlier[i] += saturated & -saturated;
    }
    return way == 0;
}
