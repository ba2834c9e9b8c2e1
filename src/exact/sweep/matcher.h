/* Tests a one-word key against up to 64 patterns at once, with one table lookup for each of its bytes. */
#ifndef TILING_EXACT_SWEEP_MATCHER_H
#define TILING_EXACT_SWEEP_MATCHER_H

#include "base/compiler.h"

enum { MATCHER_MOST_PATTERNS = 64, MATCHER_MAKING_WORK = 3000 };

/* A key matches if it has all the bits of `set`, and none of `clear`. */
typedef struct Pattern {
    uint64_t set, clear;
} Pattern;

typedef struct Matcher {
    uint64_t allowed[8][256]; /* by a byte's place and value: a bit for each pattern that it agrees with */
} Matcher;

void matcher_make(Matcher *matcher, const Pattern *patterns, size_t count);

/* A bit for each pattern that the key matches. Keys and patterns have only that many bytes. */
ALWAYS_INLINE uint64_t matcher_matches(const Matcher *matcher, uint64_t key, size_t bytes) {
    uint64_t matches = UINT64_MAX;
    for (size_t place = 0; place < bytes; place++) matches &= matcher->allowed[place][key >> 8 * place & 255];
    return matches;
}

#endif
