/* How an engine holds its counts: exactly, in as many limbs as they need; or in one word each, as a
 * remainder or as an upper bound. In every kind the words 0 and 1 stand for themselves. */
#ifndef TILING_BASE_ARITHMETIC_H
#define TILING_BASE_ARITHMETIC_H

#include "base/modular.h"

typedef enum ArithmeticKind { IN_LIMBS, IN_REMAINDERS, IN_BOUNDS } ArithmeticKind;

typedef struct Arithmetic {
    ArithmeticKind kind;
    uint64_t modulus; /* of remainders: from 1 to 2^63-1 */
} Arithmetic;

#define EXACTLY ((Arithmetic){IN_LIMBS, 0})

/* A modulus of 0 stands for none. */
static inline Arithmetic arithmetic_modulo(uint64_t modulus) {
    return (Arithmetic){modulus > 0 ? IN_REMAINDERS : IN_LIMBS, modulus};
}

static inline bool arithmetic_is_exact(Arithmetic arithmetic) { return arithmetic.kind == IN_LIMBS; }

/* A bound is a floating-point number, mantissa * 2^exponent, that is always rounded up, and never overflows
 * as a double would. The exponent is the upper half of its word. It is 0 for as long as the mantissa will do,
 * so a small number is its own word, and is exact. */
ALWAYS_INLINE uint64_t bound_exponent(uint64_t bound) { return bound >> 32; }
ALWAYS_INLINE uint64_t bound_mantissa(uint64_t bound) { return bound & UINT32_MAX; }

/* The number is less than 2 to the power of this. */
static inline uint64_t bound_length(uint64_t bound) {
    return bound_exponent(bound) + bit_length(bound_mantissa(bound));
}

/* A shift drops less than 1, so 1 is added wherever there is one: for the smaller term, and for the sum if it
 * carries. It has no branch, so that a loop of them can run in vectors. */
ALWAYS_INLINE uint64_t bound_add(uint64_t a, uint64_t b) {
    uint64_t larger = (int64_t)a > (int64_t)b ? a : b, smaller = a ^ b ^ larger;
    uint64_t apart = bound_exponent(larger) - bound_exponent(smaller),
             shift = (int64_t)apart > 32 ? 32 : apart;
    uint64_t rounding = (0 - apart) >> 63;
    uint64_t sum = bound_mantissa(larger) + (bound_mantissa(smaller) >> shift) + rounding, carry = sum >> 32;
    return ((bound_exponent(larger) + carry) << 32) + ((sum + carry) >> carry);
}

static inline uint64_t bound_multiply(uint64_t a, uint64_t b) {
    uint64_t mantissa = bound_mantissa(a) * bound_mantissa(b),
             exponent = bound_exponent(a) + bound_exponent(b);
    for (; mantissa > UINT32_MAX; exponent++) mantissa = (mantissa + 1) / 2;
    return mantissa == 0 ? 0 : (exponent << 32) + mantissa;
}

/* For the kinds that hold one word. */
ALWAYS_INLINE uint64_t arithmetic_add(Arithmetic arithmetic, uint64_t a, uint64_t b) {
    return arithmetic.kind == IN_BOUNDS ? bound_add(a, b) : modular_add(a, b, arithmetic.modulus);
}

/* sum += term, in any kind. An exact sum has `length` limbs, which are enough. */
static inline void arithmetic_accumulate(Arithmetic arithmetic, uint64_t *sum, size_t length, Limbs term) {
    if (arithmetic_is_exact(arithmetic)) {
        limbs_add(sum, length, term);
    } else {
        sum[0] = arithmetic_add(arithmetic, sum[0], term.limb[0]);
    }
}

#endif
