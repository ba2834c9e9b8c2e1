#include "exact/sweep/plan.h"

typedef struct Planner {
    Job *job;
    const Field *field;
    Plan *plan;
    Placements moves;
    uint32_t *spare_slots;
    size_t spare_count, spare_capacity, width;
} Planner;

static void lay_out_counters(Planner *planner) {
    const Field *field = planner->field;
    Plan *plan = planner->plan;
    for (size_t piece = 0; piece < field->pieces->piece_count; piece++) {
        size_t supply = (size_t)MAX(field->supply[piece], 0), bits = bit_length(supply),
               room = bits + (bits > 1);
        if (plan->key_bits % 64 + room > 64) plan->key_bits += 64 - plan->key_bits % 64;
        plan->counters[piece] = (Counter){plan->key_bits, bits,
                                          ((uint64_t)1 << bits) - 1 - supply + (uint64_t)field->least[piece]};
        plan->key_bits += room;
        plan->supply_states = MIN(plan->supply_states * (double)(supply + 1), 1e100);
    }
}

static bool release_slot(Planner *planner, uint32_t slot) {
    if (slot == NO_SLOT) return true;
    planner->width--;
    planner->spare_slots = job_grow(planner->job, planner->spare_slots, &planner->spare_capacity,
                                    planner->spare_count + 1, sizeof slot);
    if (planner->spare_slots) planner->spare_slots[planner->spare_count++] = slot;
    return planner->spare_slots != NULL;
}

static void claim_slot(Planner *planner, Step *step) {
    if (step->slot != NO_SLOT) return;
    planner->width++;
    step->slot = planner->spare_count > 0 ? planner->spare_slots[--planner->spare_count]
                                          : (uint32_t)planner->plan->key_bits++;
}

/* A placement is a move of the first of its cells to be swept. */
static bool is_move_of(const Plan *plan, Placement placement, size_t step) {
    const Field *field = plan->field;
    for (size_t i = 0; i < field_size(field, placement); i++)
        if (plan_step_of(plan, field_cell(field, placement, i)) < step) return false;
    int32_t supply = *field_supply(field, placement);
    return supply == SUPPLY_UNLIMITED || supply >= field_copies(field, placement);
}

static bool add_moves(Planner *planner, size_t step, bool limited) {
    const Field *field = planner->field;
    for (size_t option = 0; option < field->most_options; option++) {
        Placement placement;
        if (!field_option(field, plan_cell(planner->plan, step), option, &placement) ||
            !is_move_of(planner->plan, placement, step) || (*field_supply(field, placement) > 0) != limited)
            continue;
        bool is_repeated = field->repeats && field_piece(field, placement) == field->repeated_piece;
        for (size_t i = is_repeated ? *field_repeats(field, placement) : 1; i > 0; i--)
            if (!placements_add(planner->job, &planner->moves, placement)) return false;
        planner->plan->smallest_piece = MIN(planner->plan->smallest_piece, field_size(field, placement));
        for (size_t i = 0; i < field_size(field, placement); i++) {
            size_t later = plan_step_of(planner->plan, field_cell(field, placement, i));
            if (later != step) claim_slot(planner, &planner->plan->steps[later]);
        }
    }
    return true;
}

static bool plan_step(Planner *planner, size_t step) {
    const Field *field = planner->field;
    Step *steps = planner->plan->steps;
    steps[step].first_move = (uint32_t)planner->moves.count;
    if (!release_slot(planner, steps[step].slot)) return false;
    /* Limited pieces come first, so that a walk does not reach the last cell with its supply unused. */
    if ((planner->plan->supply_states > 1 && !add_moves(planner, step, true)) ||
        !add_moves(planner, step, false))
        return false;
    steps[step].width = (uint32_t)planner->width;
    planner->plan->widest = MAX(planner->plan->widest, planner->width);
    planner->plan->most_moves = MAX(planner->plan->most_moves, planner->moves.count - steps[step].first_move);
    if (planner->moves.count > UINT32_MAX) return job_out_of_memory(planner->job);
    return job_spend(planner->job, 8 * field->most_options);
}

static bool write_supply_keys(const Planner *planner) {
    Plan *plan = planner->plan;
    size_t words = plan->key_words;
    plan->exclusive = job_zalloc(planner->job, 4 * words, sizeof(uint64_t));
    if (!plan->exclusive) return false;
    plan->overdrawn = plan->exclusive + words;
    plan->first_key = plan->overdrawn + words;
    plan->supply_bits = plan->first_key + words;
    memset(plan->exclusive, 0xFF, words * sizeof(uint64_t));
    for (size_t piece = 0; piece < planner->field->pieces->piece_count; piece++) {
        Counter counter = plan->counters[piece];
        if (counter.bits == 0) continue;
        size_t word = counter.first_bit / 64, shift = counter.first_bit % 64;
        uint64_t full = ((uint64_t)1 << counter.bits) - 1;
        plan->first_key[word] |= (full - (uint64_t)planner->field->supply[piece]) << shift;
        plan->supply_bits[word] |= full << shift;
        if (counter.bits == 1) continue;
        plan->exclusive[word] &= ~(full << shift);
        plan->overdrawn[word] |= (full + 1) << shift;
    }
    return true;
}

static bool write_moves(const Planner *planner) {
    const Field *field = planner->field;
    Plan *plan = planner->plan;
    plan->moves = job_zalloc(planner->job, planner->moves.count, plan->key_words * sizeof(uint64_t));
    if (!plan->moves) return false;
    for (size_t step = 0; plan->placements && step < plan->step_count; step++) {
        for (size_t move = plan->steps[step].first_move; move < plan->steps[step + 1].first_move; move++) {
            Placement placement = plan->placements[move];
            uint64_t *bits = plan->moves + move * plan->key_words;
            for (size_t i = 0; i < field_size(field, placement); i++) {
                size_t later = plan_step_of(planner->plan, field_cell(field, placement, i));
                if (later != step) key_flip(bits, plan->steps[later].slot);
            }
            Counter counter = plan->counters[field_piece(field, placement)];
            if (counter.bits > 0)
                bits[counter.first_bit / 64] |= (uint64_t)field_copies(field, placement)
                                                << counter.first_bit % 64;
            if (!job_spend(planner->job, 4 * field_size(field, placement))) return false;
        }
    }
    return true;
}

static bool write_due(Job *job, Plan *plan) {
    uint64_t needed = 0;
    for (size_t piece = 0; piece < plan->field->pieces->piece_count && plan->key_words == 1; piece++)
        if (plan->counters[piece].bits == 1)
            needed |= plan->counters[piece].enough << plan->counters[piece].first_bit;
    if (needed == 0) return true;
    plan->due = job_alloc(job, plan->step_count, sizeof *plan->due);
    for (size_t step = plan->step_count; plan->due && step-- > 0 && job_spend(job, 2 + plan->most_moves);) {
        for (size_t move = plan->steps[step].first_move; move < plan->steps[step + 1].first_move; move++)
            needed &= ~plan->moves[move];
        plan->due[step] = needed;
    }
    return job_ok(job);
}

bool plan_accepts(const Plan *plan, const uint64_t *key) {
    for (size_t piece = 0; piece < plan->field->pieces->piece_count; piece++) {
        Counter counter = plan->counters[piece];
        if (counter.bits > 0 && (key[counter.first_bit / 64] >> counter.first_bit % 64 &
                                 (((uint64_t)1 << counter.bits) - 1)) < counter.enough)
            return false;
    }
    return true;
}

static bool write_sites(const Planner *planner) {
    const Field *field = planner->field;
    Plan *plan = planner->plan;
    if (plan->key_words > 1 || plan->most_moves < MANY_MOVES || !plan->placements || field->listing)
        return true;
    plan->sites = job_alloc(planner->job, plan->step_count, sizeof(Site));
    /* Backwards, so that the earliest claim stands. */
    for (size_t step = plan->step_count; plan->sites && step-- > 0;) {
        uint32_t beside[4];
        plan->sites[step] = (Site){.claimed_at = UINT32_MAX};
        for (size_t i = grid_neighbours(field->grid, plan_cell(planner->plan, step), beside); i-- > 0;)
            plan->sites[step].beside[i] = (uint32_t)(plan_step_of(plan, beside[i]) % plan->step_count);
        for (size_t move = plan->steps[step].first_move; move < plan->steps[step + 1].first_move; move++) {
            Placement placement = plan->placements[move];
            for (size_t i = 0; i < field_size(field, placement); i++)
                plan->sites[plan_step_of(planner->plan, field_cell(field, placement, i))].claimed_at =
                    (uint32_t)step;
        }
        if (!job_spend(planner->job, 20 + 2 * field->most_options)) return false;
    }
    return plan->sites != NULL;
}

static bool invert_order(Job *job, Plan *plan) {
    plan->step_of = job_alloc(job, plan->step_count + 1, sizeof *plan->step_of);
    for (uint32_t step = 0; plan->step_of && step <= plan->step_count && job_spend(job, 4); step++)
        plan->step_of[step < plan->step_count ? plan->order[step] : step] = step;
    return job_ok(job);
}

bool plan_make(Job *job, const Field *field, Part part, const uint32_t *order, Plan *plan) {
    *plan = (Plan){field,
                   part,
                   order,
                   .steps = job_zalloc(job, part.count + 1, sizeof(Step)),
                   .step_count = part.count,
                   .key_bits = NO_SLOT + 1,
                   .smallest_piece = PIECE_MOST_CELLS,
                   .supply_states = 1};
    Planner planner = {.job = job, .field = field, .plan = plan};
    plan->counters = job_alloc(job, field->pieces->piece_count, sizeof(Counter));
    if (!plan->steps || !plan->counters || (order && !invert_order(job, plan))) return false;
    lay_out_counters(&planner);
    for (size_t step = 0; step < part.count; step++)
        if (!plan_step(&planner, step)) return false;
    plan->steps[part.count].first_move = (uint32_t)planner.moves.count;
    ASSERT(planner.width == 0);
    plan->placements = planner.moves.items;
    plan->key_words = divide_up(plan->key_bits, 64);
    return write_supply_keys(&planner) && write_moves(&planner) && write_due(job, plan) &&
           write_sites(&planner);
}
