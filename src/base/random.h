/* Seeded random numbers, the same on every CPU. The generator is SplitMix64, by Steele, Lea and Flood. */
#pragma once

#include "base/arithmetic.h"

typedef struct Random {
    uint64_t state;
} Random;

static inline uint64_t random_word(Random *generator) {
    uint64_t word = generator->state += GOLDEN_RATIO_WORD;
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
    word = (word ^ word >> 27) * 0x94D049BB133111EB;
    return word ^ word >> 31;
}

/* Each seed has many unrelated streams. */
static inline Random random_seeded(int64_t seed, uint64_t stream) {
    Random generator = {(uint64_t)seed};
    generator.state = random_word(&generator) + stream;
    return (Random){random_word(&generator)};
}

/* Draws a number below the limit, which is trimmed and not 0, into as many limbs. Rejection keeps it exactly
 * uniform. */
static inline void random_limbs_below(Random *generator, Limbs limit, uint64_t *number) {
    size_t top = limit.length - 1;
    do {
        for (size_t i = 0; i <= top; i++) number[i] = random_word(generator);
        number[top] >>= __builtin_clzll(limit.limb[top]);
    } while (limbs_compare((Limbs){number, limit.length}, limit) >= 0);
}

static inline size_t random_below(Random *generator, size_t limit) {
    uint64_t number = 0, limb = limit;
    random_limbs_below(generator, (Limbs){&limb, 1}, &number);
    return (size_t)number;
}
