/* Gives each step its moves, and each item its bits. */
#include "exact/sweep/sweep.h"

typedef struct Planner {
    Job *job;
    const Problem *problem;
    Plan *plan;
    Options moves;
    size_t width;
    Numbers spare_slots;
    Counter *spare_counters;
    size_t spare_counter_count, spare_counter_capacity;
} Planner;

static bool saturates(Range range) { return range.most == UNLIMITED && range.least > 0; }

static bool takes_slot(const Problem *problem, uint32_t item) {
    return item < problem->primary_count || item_range(problem, item)->most == 1;
}

/* A counter with no place in the key yet. */
static Counter counter_for(const Plan *plan, Range range) {
    uint32_t top = (uint32_t)(saturates(range) ? range.least : MAX(range.most, 0));
    uint32_t bits = saturates(range) ? plan->saturating_bits : bit_length(top);
    uint32_t start = (1U << bits) - 1 - top;
    return (Counter){.bits = bits, .start = start, .enough = start + (uint32_t)range.least, saturates(range)};
}

static void place_counter(Plan *plan, Counter *counter) {
    bool has_carry_bit = counter->bits > 1 || counter->saturates;
    size_t room = counter->bits + (has_carry_bit ? 1 : 0);
    if (plan->key_bits % 64 + room > 64) plan->key_bits += 64 - plan->key_bits % 64;
    counter->first_bit = (uint32_t)plan->key_bits;
    plan->key_bits += room;
}

static void note_range(Plan *plan, Range range) {
    if (saturates(range))
        plan->saturating_bits = MAX(plan->saturating_bits, bit_length((uint64_t)range.least));
}

static bool lay_out_counters(Job *job, Plan *plan) {
    const Problem *problem = plan->problem;
    bool has_local = false;
    for (size_t i = 0; problem->local_count > problem->primary_count && i < plan->component.count; i++) {
        if (takes_slot(problem, plan->component.items[i])) continue;
        note_range(plan, *item_range(problem, plan->component.items[i]));
        has_local = true;
    }
    for (uint32_t item = problem->local_count; item < problem->item_count; item++)
        note_range(plan, *item_range(problem, item));
    plan->local = has_local ? job_zalloc(job, plan->step_count, sizeof(Counter)) : NULL;
    plan->shared = job_alloc(job, problem->item_count - problem->local_count, sizeof(Counter));
    for (uint32_t item = problem->local_count; plan->shared && item < problem->item_count; item++) {
        Counter *counter = &plan->shared[item - problem->local_count];
        *counter = counter_for(plan, *item_range(problem, item));
        place_counter(plan, counter);
    }
    if (problem->is_counted) {
        plan->tally = counter_for(plan, (Range){0, (int32_t)MIN(plan->step_count, INT32_MAX)});
        place_counter(plan, &plan->tally);
    }
    return job_ok(job);
}

static void claim_slot(Planner *planner, Step *step) {
    if (step->slot != NO_SLOT) return;
    planner->width++;
    Numbers *spare = &planner->spare_slots;
    step->slot = spare->count > 0 ? spare->items[--spare->count] : (uint32_t)planner->plan->key_bits++;
}

/* A closed counter is back at its start, so the next item with such a counter can have its bits. */
static void claim_counter(Planner *planner, Range range, Counter *counter) {
    if (counter->bits > 0) return;
    *counter = counter_for(planner->plan, range);
    planner->width += counter->bits;
    for (size_t i = planner->spare_counter_count; i-- > 0;) {
        Counter *spare = &planner->spare_counters[i];
        if (spare->bits != counter->bits || spare->start != counter->start ||
            spare->saturates != counter->saturates)
            continue;
        counter->first_bit = spare->first_bit;
        *spare = planner->spare_counters[--planner->spare_counter_count];
        return;
    }
    place_counter(planner->plan, counter);
}

static bool release_bits(Planner *planner, size_t step) {
    const Plan *plan = planner->plan;
    if (plan->steps[step].slot != NO_SLOT) {
        if (!numbers_add(planner->job, &planner->spare_slots, plan->steps[step].slot)) return false;
        planner->width--;
    } else if (plan->local && plan->local[step].bits > 0) {
        if (!JOB_RESERVE(planner->job, planner->spare_counters, planner->spare_counter_capacity,
                         planner->spare_counter_count + 1))
            return false;
        planner->spare_counters[planner->spare_counter_count++] = plan->local[step];
        planner->width -= plan->local[step].bits;
    }
    return job_spend(planner->job, planner->spare_counter_count);
}

static bool is_move_of(const Plan *plan, Option option, size_t step) {
    const Problem *problem = plan->problem;
    for (size_t i = 0; i < option_size(problem, option); i++)
        if (plan_step_of(plan, option_primary(problem, option, i)) < step) return false;
    return option_is_affordable(problem, option);
}

static void claim_bits(Planner *planner, Option option, size_t step) {
    const Problem *problem = planner->problem;
    Plan *plan = planner->plan;
    for (size_t i = 0; i < option_item_count(problem, option); i++) {
        uint32_t item = option_item(problem, option, i);
        size_t later = item < problem->local_count ? plan_step_of(plan, item) : step;
        if (later == step) continue;
        if (takes_slot(problem, item)) {
            claim_slot(planner, &plan->steps[later]);
        } else {
            claim_counter(planner, *item_range(problem, item), &plan->local[later]);
        }
    }
}

static bool add_options(Planner *planner, size_t step) {
    const Problem *problem = planner->problem;
    Plan *plan = planner->plan;
    uint32_t item = plan_item(plan, step);
    for (OptionCursor at = item_options(problem, item); options_next(&at);) {
        Option option = at.option;
        if (!is_move_of(plan, option, step)) continue;
        for (size_t i = option_repeats(problem, option); i > 0; i--)
            if (!options_add(planner->job, &planner->moves, option)) return false;
        plan->smallest_piece = MIN(plan->smallest_piece, option_size(problem, option));
        claim_bits(planner, option, step);
    }
    return job_spend(planner->job, 8 * item_occurrences(problem, item));
}

/* The first is for the range's least, and each other for one more. An item whose slot is taken is passed
 * over, and one that no move has touched has the count 0. */
static bool add_closings(Planner *planner, size_t step) {
    const Plan *plan = planner->plan;
    Range range = *item_range(planner->problem, plan_item(plan, step));
    int32_t count = range.least == 0 ? 1 : 0;
    if (plan->local && plan->local[step].bits > 0)
        count = saturates(range) ? 1 : range.most - range.least + 1;
    for (; count > 0 && job_spend(planner->job, 5); count--)
        options_add(planner->job, &planner->moves, (Option){(uint32_t)step, planner->problem->shape_count});
    return job_ok(planner->job);
}

static bool plan_step(Planner *planner, size_t step) {
    Plan *plan = planner->plan;
    plan->steps[step].first_move = (uint32_t)planner->moves.count;
    bool is_primary = plan_item(plan, step) < planner->problem->primary_count;
    if (!release_bits(planner, step) || !(is_primary ? add_options : add_closings)(planner, step))
        return false;
    plan->steps[step].width = (uint32_t)planner->width;
    plan->widest = MAX(plan->widest, planner->width);
    plan->most_moves = MAX(plan->most_moves, planner->moves.count - plan->steps[step].first_move);
    if (planner->moves.count > UINT32_MAX || plan->key_bits > INT32_MAX)
        return job_out_of_memory(planner->job);
    return job_admit_bytes(planner->job, size_product(planner->moves.count, plan->key_bits / 8));
}

/* Moves each item that is not primary to just after the last step that can use it. */
static const uint32_t *order_with_closings(Job *job, const Problem *problem, Component component,
                                           const uint32_t *order) {
    uint32_t *keys = job_zalloc(job, component.count, sizeof *keys);
    if (!keys) return NULL;
    for (uint32_t step = 0; step < component.count; step++) {
        uint32_t position = order ? order[step] : step;
        if (component.items[position] < problem->primary_count) keys[position] = step + 1;
    }
    for (uint32_t position = 0; position < component.count; position++) {
        uint32_t item = component.items[position];
        if (item < problem->primary_count) continue;
        for (OptionCursor at = item_options(problem, item); options_next(&at);) {
            uint32_t first = UINT32_MAX;
            for (size_t i = 0; i < option_size(problem, at.option); i++)
                first =
                    MIN(first, keys[component_position(component, option_primary(problem, at.option, i))]);
            keys[position] = MAX(keys[position], first);
            if (!job_spend(job, 5 * option_size(problem, at.option))) return NULL;
        }
    }
    /* Primary items come first among equal keys, since their positions are lower. */
    return sort_by_key(job, NULL, keys, component.count, (size_t)component.count + 1);
}

static bool invert_order(Job *job, Plan *plan) {
    plan->step_of = job_alloc(job, plan->step_count + 1, sizeof *plan->step_of);
    for (uint32_t step = 0; plan->step_of && step <= plan->step_count && job_spend(job, 4); step++)
        plan->step_of[step < plan->step_count ? plan->order[step] : step] = step;
    return job_ok(job);
}

bool plan_make(Job *job, const Problem *problem, Component component, const uint32_t *order, Plan *plan) {
    if (problem->local_count > problem->primary_count)
        order = order_with_closings(job, problem, component, order);
    *plan = (Plan){problem, component, order, .step_count = component.count, .key_bits = NO_SLOT + 1};
    plan->steps = job_zalloc(job, plan->step_count + 1, sizeof(Step));
    plan->smallest_piece = UINT32_MAX;
    Planner planner = {job, problem, plan};
    if (!job_ok(job) || (order && !invert_order(job, plan)) || !lay_out_counters(job, plan)) return false;
    for (size_t step = 0; step < component.count; step++)
        if (!plan_step(&planner, step)) return false;
    plan->steps[component.count].first_move = (uint32_t)planner.moves.count;
    ASSERT(planner.width == 0);
    plan->options = planner.moves.items;
    plan->key_words = divide_up(plan->key_bits, 64);
    return plan_write_keys(job, plan);
}
