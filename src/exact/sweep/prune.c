/* Tables that tell which moves fit a frontier, and which frontiers are dead. */
#include "exact/sweep/sweep.h"

/* A key matches if it has all the bits of `set`, and none of `clear`. */
typedef struct Pattern {
    uint64_t set, clear;
} Pattern;

static void matcher_make(Matcher *matcher, const Pattern *patterns, size_t count) {
    uint64_t need_set[64] = {0}, need_clear[64] = {0}, all = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t own = (uint64_t)1 << i;
        all |= own;
        for (uint64_t bits = patterns[i].set; bits; bits &= bits - 1) need_set[__builtin_ctzll(bits)] |= own;
        for (uint64_t bits = patterns[i].clear; bits; bits &= bits - 1)
            need_clear[__builtin_ctzll(bits)] |= own;
    }
    matcher->patterns = count;
    /* Each bit doubles its byte's table. */
    for (size_t bit = 0; bit < 64; bit++) {
        uint64_t *allowed = matcher->allowed[bit / 8];
        size_t half = (size_t)1 << bit % 8;
        if (half == 1) allowed[0] = all;
        for (size_t value = 0; value < half; value++) {
            allowed[half + value] = allowed[value] & ~need_clear[bit];
            allowed[value] &= ~need_set[bit];
        }
    }
}

enum { MOST_FOUND = 256 };

/* Cells are known by their steps. Whether this one holds a slot once `step` has moved. */
static bool is_on_front(const Plan *plan, size_t step, size_t cell) {
    return cell > step && cell < plan->step_count && plan->sites[cell].claimed_at <= step;
}

static uint64_t bit_of(const Plan *plan, size_t cell) { return (uint64_t)1 << plan->steps[cell].slot; }

/* Adds the cell to the pocket, and its neighbours to the wall.
 * False if one of those cannot be covered yet. */
static bool enclose(const Plan *plan, size_t step, size_t cell, Pattern *pocket) {
    if (!is_on_front(plan, step, cell)) return false;
    for (size_t i = 0; i < COUNT_OF(plan->sites->beside); i++) {
        size_t other = plan->sites[cell].beside[i];
        if (other <= step) continue;
        if (!is_on_front(plan, step, other)) return false;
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

void pockets_matcher_make(Job *job, const Plan *plan, size_t step, size_t most_cells, uint64_t unseen,
                          uint32_t holders[64], Matcher *matcher) {
    Pattern found[MOST_FOUND];
    size_t count = 0, kept = 0;
    uint64_t covered = 0;
    for (uint32_t slot = NO_SLOT + 1; slot < plan->key_bits; slot++) {
        uint32_t *cell = &holders[slot];
        *cell = MAX(*cell, (uint32_t)step + 1);
        for (; *cell < plan->step_count && plan->steps[*cell].slot != slot; ++*cell)
            if (!job_spend(job, 1)) return;
        found[count] = (Pattern){0, 0};
        if (plan->smallest_piece > 1 && enclose(plan, step, *cell, &found[count])) count++;
    }
    /* Each pocket grows into each cell of its wall. */
    most_cells = MIN(most_cells, plan->smallest_piece - 1);
    for (size_t i = 0; i < count && (size_t)__builtin_popcountll(found[i].clear) < most_cells; i++) {
        for (uint64_t wall = found[i].set; wall && count < MOST_FOUND; wall &= wall - 1) {
            if (!job_spend(job, 20 + count)) return;
            Pattern grown = found[i];
            if (enclose(plan, step, holders[__builtin_ctzll(wall)], &grown) &&
                !is_listed(found, count, grown))
                found[count++] = grown;
        }
    }
    /* One that no move of this step helps to wall in was there before. */
    for (size_t move = plan->steps[step].first_move; move < plan->steps[step + 1].first_move; move++)
        covered |= plan->moves[move];
    for (size_t i = 0; i < count && kept < MATCHER_MOST_PATTERNS; i++)
        if ((found[i].set & covered || found[i].set == 0) && !((found[i].set | found[i].clear) & unseen))
            found[kept++] = found[i];
    matcher_make(matcher, found, kept);
}

void moves_matcher_make(Matcher *matcher, const Plan *plan, size_t step, size_t first) {
    Pattern patterns[MATCHER_MOST_PATTERNS];
    size_t count = MIN(plan->steps[step + 1].first_move - first, MATCHER_MOST_PATTERNS);
    for (size_t i = 0; i < count; i++)
        patterns[i] = (Pattern){plan->due ? plan->due[step] : 0, plan->moves[first + i] & plan->exclusive[0]};
    matcher_make(matcher, patterns, count);
}
