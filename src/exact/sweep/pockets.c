#include "exact/sweep/pockets.h"

enum { MOST_FOUND = 256 };

static uint64_t bit_of(const Plan *plan, size_t cell) { return (uint64_t)1 << plan->steps[cell].slot; }

/* Adds the cell to the pocket, and its neighbours to the wall.
 * False if one of those cannot be covered yet. */
static bool enclose(const Plan *plan, size_t step, size_t cell, Pattern *pocket) {
    if (!plan_is_on_frontier(plan, step, cell)) return false;
    for (size_t i = 0; i < COUNT_OF(plan->sites->beside); i++) {
        size_t other = plan->sites[cell].beside[i];
        if (other <= step) continue;
        if (!plan_is_on_frontier(plan, step, other)) return false;
        pocket->set |= bit_of(plan, other);
    }
    pocket->clear |= bit_of(plan, cell);
    pocket->set &= ~pocket->clear;
    return true;
}

static bool is_listed(const Pattern *pockets, size_t count, Pattern pocket) {
    while (count > 0 && pockets[count - 1].clear != pocket.clear) count--;
    return count > 0;
}

size_t pockets_list(Job *job, const Plan *plan, size_t step, size_t most_cells, Holders *holders,
                    Pattern *pockets) {
    Pattern found[MOST_FOUND];
    size_t count = 0, kept = 0;
    uint64_t covered = 0;
    for (uint32_t slot = NO_SLOT + 1; slot < plan->key_bits; slot++) {
        uint32_t *cell = &holders->step[slot];
        *cell = MAX(*cell, (uint32_t)step + 1);
        for (; *cell < plan->step_count && plan->steps[*cell].slot != slot; ++*cell)
            if (!job_spend(job, 1)) return 0;
        found[count] = (Pattern){0, 0};
        count += plan->smallest_piece > 1 && enclose(plan, step, *cell, &found[count]);
    }
    /* Each pocket grows into each cell of its wall. */
    most_cells = MIN(most_cells, plan->smallest_piece - 1);
    for (size_t i = 0; i < count && (size_t)__builtin_popcountll(found[i].clear) < most_cells; i++) {
        for (uint64_t wall = found[i].set; wall && count < MOST_FOUND && job_spend(job, 20 + count);
             wall &= wall - 1) {
            found[count] = found[i];
            count += enclose(plan, step, holders->step[__builtin_ctzll(wall)], &found[count]) &&
                     !is_listed(found, count, found[count]);
        }
    }
    /* One that no move of this step helps to wall in was there before. */
    for (size_t move = plan->steps[step].first_move; move < plan->steps[step + 1].first_move; move++)
        covered |= plan->moves[move];
    for (size_t i = 0; i < count && kept < MATCHER_MOST_PATTERNS; i++)
        if (found[i].set & covered || found[i].set == 0) pockets[kept++] = found[i];
    return kept;
}

void moves_matcher_make(Matcher *matcher, const Plan *plan, size_t step, size_t first) {
    Pattern patterns[MATCHER_MOST_PATTERNS];
    size_t count = MIN(plan->steps[step + 1].first_move - first, MATCHER_MOST_PATTERNS);
    for (size_t i = 0; i < count; i++)
        patterns[i] = (Pattern){plan->due ? plan->due[step] : 0, plan->moves[first + i] & plan->exclusive[0]};
    matcher_make(matcher, patterns, count);
}
