/* The numbers that the sweeps count in: binary big integers, remainders and upper bounds. */
#pragma once

#include "base/job.h"
#include "base/wide.h"

/* A view of a binary big integer: 64-bit limbs, the lowest first. High limbs may be zero. */
typedef struct Limbs {
    const uint64_t *limb;
    size_t length;
} Limbs;

static inline Limbs limbs_trimmed(Limbs number) {
    while (number.length > 0 && number.limb[number.length - 1] == 0) number.length--;
    return number;
}

/* sum += term, which must not be the longer. Returns the carry out of the sum. */
ALWAYS_INLINE bool limbs_add(uint64_t *sum, size_t length, Limbs term) {
    bool carry = false;
    size_t i = 0;
    for (; i < term.length; i++) {
        Wide total = wide_plus(wide_plus(wide_of(0, sum[i]), term.limb[i]), carry);
        sum[i] = wide_low(total);
        carry = wide_high(total);
    }
    for (; carry && i < length; i++) carry = __builtin_add_overflow(sum[i], 1, &sum[i]);
    return carry;
}

int limbs_compare(Limbs a, Limbs b);

/* rest -= term, which is not the larger. */
void limbs_subtract(uint64_t *rest, Limbs term);

/* sum += a * b. The sum has room for the result. */
void limbs_add_product(uint64_t *sum, Limbs a, Limbs b);

/* part / whole, from their leading limbs: the numbers themselves may be too large for a double. */
double limbs_fraction(Limbs part, Limbs whole);

/* Arithmetic on remainders. The modulus is from 1 to 2^63-1, and the other arguments are below it. */
ALWAYS_INLINE uint64_t modular_add(uint64_t a, uint64_t b, uint64_t modulus) {
    uint64_t excess = a + b - modulus; /* its sign is one test in a vector too */
    return (int64_t)excess < 0 ? a + b : excess;
}

static inline uint64_t modular_subtract(uint64_t a, uint64_t b, uint64_t modulus) {
    return a < b ? a + modulus - b : a - b;
}

static inline uint64_t modular_multiply(uint64_t a, uint64_t b, uint64_t modulus) {
    return wide_remainder(wide_product(a, b), modulus);
}

/* The prime is odd, and the number is not 0. */
uint64_t modular_inverse(uint64_t number, uint64_t prime);

/* Of a number of any length. */
uint64_t modular_remainder(Limbs number, uint64_t modulus);

/* The largest prime below the limit, which is from 100 to 2^63. It is proved prime, not just likely. */
uint64_t modular_prime_below(uint64_t limit);

/* Montgomery's products ("Modular multiplication without trial division", 1985), for many with one odd
 * modulus. A number x is kept as x * 2^64, between montgomery_enter and montgomery_leave. */
typedef struct Montgomery {
    uint64_t modulus, one;
    uint64_t minus_inverse; /* times the modulus, it is -1 modulo 2^64 */
} Montgomery;

Montgomery montgomery_of(uint64_t modulus);
uint64_t montgomery_power(Montgomery ring, uint64_t base, uint64_t exponent);

/* Divides by 2^64 modulo the modulus. The result is at most the sum's upper word plus the modulus. */
static inline uint64_t montgomery_shift(Montgomery ring, Wide sum) {
    return wide_high(wide_add_product(sum, wide_low(sum) * ring.minus_inverse, ring.modulus));
}

static inline uint64_t montgomery_multiply(Montgomery ring, uint64_t a, uint64_t b) {
    uint64_t product = montgomery_shift(ring, wide_product(a, b));
    return MIN(product, product - ring.modulus);
}

static inline uint64_t montgomery_enter(Montgomery ring, uint64_t number) {
    return modular_multiply(number, ring.one, ring.modulus);
}

static inline uint64_t montgomery_leave(Montgomery ring, uint64_t number) {
    return montgomery_multiply(ring, number, 1);
}

/* How an engine holds its counts: exactly, in as many limbs as they need; or in one word each, as a
 * remainder or as an upper bound. In every kind the words 0 and 1 stand for themselves. */

typedef enum ArithmeticKind { IN_LIMBS, IN_REMAINDERS, IN_UPPER_BOUNDS } ArithmeticKind;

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

/* A shift drops less than 1, so 1 is added wherever there is one: for the smaller term, and for the sum if it
 * carries. It has no branch and only signed comparisons, so that a loop of them can run in vectors. */
ALWAYS_INLINE uint64_t bound_add(uint64_t a, uint64_t b) {
    uint64_t larger = (int64_t)a > (int64_t)b ? a : b;
    uint64_t smaller = a ^ b ^ larger;
    uint64_t apart = bound_exponent(larger) - bound_exponent(smaller);
    uint64_t shift = (int64_t)apart > 32 ? 32 : apart;
    uint64_t rounding = (0 - apart) >> 63; /* 1 unless `apart` is 0 */
    uint64_t sum = bound_mantissa(larger) + (bound_mantissa(smaller) >> shift) + rounding;
    uint64_t carry = sum >> 32;
    return ((bound_exponent(larger) + carry) << 32) + ((sum + carry) >> carry);
}

static inline uint64_t bound_multiply(uint64_t a, uint64_t b) {
    uint64_t mantissa = bound_mantissa(a) * bound_mantissa(b);
    uint64_t exponent = bound_exponent(a) + bound_exponent(b);
    for (; mantissa > UINT32_MAX; exponent++) mantissa = (mantissa + 1) / 2;
    return mantissa == 0 ? 0 : (exponent << 32) + mantissa;
}

/* For the kinds that hold one word. */
ALWAYS_INLINE uint64_t arithmetic_add(Arithmetic arithmetic, uint64_t a, uint64_t b) {
    return arithmetic.kind == IN_UPPER_BOUNDS ? bound_add(a, b) : modular_add(a, b, arithmetic.modulus);
}

/* sum += term, in any kind. An exact sum has `length` limbs, which are enough. */
static inline void arithmetic_accumulate(Arithmetic arithmetic, uint64_t *sum, size_t length, Limbs term) {
    if (arithmetic_is_exact(arithmetic)) {
        limbs_add(sum, length, term);
    } else {
        sum[0] = arithmetic_add(arithmetic, sum[0], term.limb[0]);
    }
}
