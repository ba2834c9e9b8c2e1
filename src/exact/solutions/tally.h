/* For every move of a Plan, how many tilings use it: the ways to reach each frontier, from one pass forwards,
 * times the ways to finish after the move, from one pass backwards. */
#ifndef TILING_EXACT_SOLUTIONS_TALLY_H
#define TILING_EXACT_SOLUTIONS_TALLY_H

#include "base/big.h"
#include "exact/sweep/plan.h"

/* A move is counted within its section of the sweep; the other sections only multiply that. */
typedef struct Usage {
    Limbs tilings, section;
} Usage;

typedef struct Tally {
    Big total;
    /* Numbers one after another, each with its length before it, and where each move's two begin. */
    uint64_t *numbers;
    size_t number_words, number_capacity;
    size_t *tilings_at, *section_at; /* per move, and per step */
} Tally;

/* If the total is 0, there is nothing else. */
bool tally_make(Job *job, const Plan *plan, Tally *tally);

Usage tally_usage(const Tally *tally, size_t step, size_t move);

#endif
