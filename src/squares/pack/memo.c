#include "squares/pack/memo.h"

#include <string.h>

static uint32_t *place_of(const Memo *memo, const uint64_t *state) {
    uint64_t hash = 0;
    for (size_t i = 0; i < memo->words; i++) hash = (hash ^ hash >> 32 ^ state[i]) * 0x9E3779B97F4A7C15;
    size_t last = ((size_t)1 << memo->index_bits) - 1;
    for (size_t at = (size_t)(hash >> (64 - memo->index_bits));; at = (at + 1) & last) {
        uint32_t *place = &memo->index[at];
        if (*place == 0 || memcmp(memo_state(memo, *place - 1), state, memo->words * sizeof *state) == 0)
            return place;
    }
}

/* The index is at most half full. */
static bool grow(Job *job, Memo *memo) {
    if (memo->count > UINT32_MAX / 8) return job_out_of_memory(job);
    job_free(job, memo->index);
    memo->entries =
        job_grow(job, memo->entries, &memo->capacity, memo->count + 1, (memo->words + 1) * sizeof(uint64_t));
    if (!memo->entries) return false;
    memo->index_bits = bit_length(memo->capacity - 1) + 1;
    memo->index = job_zalloc(job, (size_t)1 << memo->index_bits, sizeof *memo->index);
    if (!memo->index) return false;
    for (uint32_t number = 0; number < memo->count && job_spend(job, 40 + memo->words); number++)
        *place_of(memo, memo_state(memo, number)) = number + 1;
    return job_ok(job);
}

bool memo_number(Job *job, Memo *memo, const uint64_t *state, uint32_t *number) {
    if (memo->count == memo->capacity && !grow(job, memo)) return false;
    uint32_t *place = place_of(memo, state);
    if (*place == 0) {
        uint64_t *entry = memo_gaps(memo, memo->count++);
        entry[0] = 0;
        memcpy(entry + 1, state, memo->words * sizeof *state);
        *place = (uint32_t)memo->count;
    }
    *number = *place - 1;
    return true;
}
