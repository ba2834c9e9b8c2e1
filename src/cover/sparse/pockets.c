#include "cover/sparse/pockets.h"

static uint64_t bit_of(const Plan *plan, size_t cell) { return (uint64_t)1 << plan->steps[cell].slot; }

static bool is_on_frontier(const Plan *plan, size_t step, size_t cell) {
    return cell > step && cell < plan->step_count && plan->sites[cell].claimed_at <= step;
}

/* Adds the cell to the pocket, and its neighbours to the wall.
 * False if one of those cannot be covered yet. */
static bool enclose(const Plan *plan, size_t step, size_t cell, Pattern *pocket) {
    if (!is_on_frontier(plan, step, cell)) return false;
    for (size_t i = 0; i < COUNT_OF(plan->sites->beside); i++) {
        size_t other = plan->sites[cell].beside[i];
        if (other <= step) continue;
        if (!is_on_frontier(plan, step, other)) return false;
        pocket->set |= bit_of(plan, other);
    }
    pocket->clear |= bit_of(plan, cell);
    pocket->set &= ~pocket->clear;
    return true;
}

size_t pockets_list(Job *job, const Plan *plan, size_t step, Holders *holders, Pattern *pockets) {
    size_t count = 0;
    for (uint32_t slot = NO_SLOT + 1; slot < plan->key_bits; slot++) {
        uint32_t *cell = &holders->step[slot];
        *cell = MAX(*cell, (uint32_t)step + 1);
        for (; *cell < plan->step_count && plan->steps[*cell].slot != slot; ++*cell)
            if (!job_spend(job, 1)) return 0;
        pockets[count] = (Pattern){0, 0};
        count += plan->smallest_piece > 1 && enclose(plan, step, *cell, &pockets[count]);
    }
    for (size_t i = 0, singles = count; i < singles && plan->smallest_piece > 2; i++) {
        size_t cell = holders->step[__builtin_ctzll(pockets[i].clear)];
        for (size_t j = 0; j < COUNT_OF(plan->sites->beside) && count < MATCHER_MOST_PATTERNS; j++) {
            size_t other = plan->sites[cell].beside[j];
            pockets[count] = pockets[i];
            count += other > cell && enclose(plan, step, other, &pockets[count]);
        }
    }
    return count;
}
