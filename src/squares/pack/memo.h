/* The states that a search has met, each with the fewest gaps known to lie ahead of it. */
#ifndef TILING_SQUARES_PACK_MEMO_H
#define TILING_SQUARES_PACK_MEMO_H

#include "base/job.h"

/* Starts as `{.words = ...}`. An entry is its gaps, and then the state. */
typedef struct Memo {
    size_t words; /* of a state */
    uint64_t *entries;
    uint32_t *index; /* open addressing: a number plus 1, or 0 */
    size_t count, capacity;
    unsigned index_bits;
} Memo;

static inline uint64_t *memo_gaps(const Memo *memo, size_t number) {
    return memo->entries + number * (memo->words + 1);
}

static inline const uint64_t *memo_state(const Memo *memo, size_t number) {
    return memo_gaps(memo, number) + 1;
}

/* Gives the state's number. A new state has 0 gaps. */
bool memo_number(Job *job, Memo *memo, const uint64_t *state, uint32_t *number);

#endif
