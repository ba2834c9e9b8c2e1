#include "exact/sweep/matcher.h"

void matcher_make(Matcher *matcher, const Pattern *patterns, size_t count) {
    uint64_t need_set[64] = {0}, need_clear[64] = {0}, all = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t own = (uint64_t)1 << i;
        all |= own;
        for (uint64_t bits = patterns[i].set; bits; bits &= bits - 1) need_set[__builtin_ctzll(bits)] |= own;
        for (uint64_t bits = patterns[i].clear; bits; bits &= bits - 1)
            need_clear[__builtin_ctzll(bits)] |= own;
    }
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
