/* Seeded random numbers, the same on every CPU. The generator is SplitMix64, by Steele, Lea and Flood. */
#ifndef TILING_BASE_DICE_H
#define TILING_BASE_DICE_H

#include "base/limbs.h"

typedef struct Dice {
    uint64_t state;
} Dice;

static inline uint64_t dice_word(Dice *dice) {
    uint64_t word = dice->state += 0x9E3779B97F4A7C15;
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
    word = (word ^ word >> 27) * 0x94D049BB133111EB;
    return word ^ word >> 31;
}

/* Each seed has many unrelated streams. */
static inline Dice dice_seeded(int64_t seed, uint64_t stream) {
    Dice dice = {(uint64_t)seed};
    dice.state = dice_word(&dice) + stream;
    return (Dice){dice_word(&dice)};
}

/* Draws a number below the limit, which is trimmed and not 0, into as many limbs. Rejection keeps it exactly
 * uniform. */
static inline void dice_limbs_below(Dice *dice, Limbs limit, uint64_t *number) {
    size_t top = limit.length - 1;
    do {
        for (size_t i = 0; i <= top; i++) number[i] = dice_word(dice);
        number[top] >>= __builtin_clzll(limit.limb[top]);
    } while (limbs_compare((Limbs){number, limit.length}, limit) >= 0);
}

static inline size_t dice_below(Dice *dice, uint64_t limit) {
    uint64_t number = 0;
    dice_limbs_below(dice, (Limbs){&limit, 1}, &number);
    return number;
}

#endif
