/* Primes, arithmetic on remainders, and the way back from remainders to a whole number. */
#ifndef TILING_BASE_MODULAR_H
#define TILING_BASE_MODULAR_H

#include "base/job.h"
#include "base/limbs.h"

/* In all of these the modulus is from 1 to 2^63-1, and the other arguments are below it. */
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

uint64_t modular_power(uint64_t base, uint64_t exponent, uint64_t modulus);

/* The modulus is prime, and the number is not 0. */
static inline uint64_t modular_inverse(uint64_t number, uint64_t prime) {
    return modular_power(number, prime - 2, prime);
}

/* Products without division, for many of them modulo one odd prime below the limit. A number x is kept as
 * x * 2^64, between montgomery_enter and montgomery_leave. */
#define MONTGOMERY_LIMIT ((uint64_t)1 << 60)
typedef struct Montgomery {
    uint64_t prime, one;
    uint64_t canceller; /* times the prime, it is -1 modulo 2^64 */
} Montgomery;

Montgomery montgomery_of(uint64_t prime);
uint64_t montgomery_inverse(Montgomery ring, uint64_t number);

/* Divides by 2^64 modulo the prime. The result is less than the sum's upper word plus the prime plus 1. */
static inline uint64_t montgomery_shift(Montgomery ring, Wide sum) {
    return wide_high(wide_add_product(sum, wide_low(sum) * ring.canceller, ring.prime));
}

static inline uint64_t montgomery_multiply(Montgomery ring, uint64_t a, uint64_t b) {
    uint64_t product = montgomery_shift(ring, wide_product(a, b));
    return MIN(product, product - ring.prime);
}

static inline uint64_t montgomery_enter(Montgomery ring, uint64_t number) {
    return modular_multiply(number, ring.one, ring.prime);
}

static inline uint64_t montgomery_leave(Montgomery ring, uint64_t number) {
    return montgomery_multiply(ring, number, 1);
}

static inline uint64_t montgomery_dot(Montgomery ring, const uint64_t *a, const uint64_t *b, size_t count) {
    const size_t most_terms = 96; /* so many shift to less than 7 primes, and the total adds one */
    uint64_t total = 0;
    for (size_t i = 0; i < count;) {
        size_t end = MIN(i + most_terms, count);
        Wide sum = wide_of(0, 0);
        for (; i + 4 <= end; i += 4)
            sum = wide_sum(sum,
                           wide_sum(wide_add_product(wide_product(a[i], b[i]), a[i + 1], b[i + 1]),
                                    wide_add_product(wide_product(a[i + 2], b[i + 2]), a[i + 3], b[i + 3])));
        for (; i < end; i++) sum = wide_add_product(sum, a[i], b[i]);
        total += montgomery_shift(ring, sum);
        for (int shift = 2; shift >= 0; shift--) total = MIN(total, total - (ring.prime << shift));
    }
    return total;
}

/* Of a number of any length. */
uint64_t modular_remainder(Limbs number, uint64_t modulus);

/* The largest prime below the limit, which is from 100 to 2^63. It is proved prime, not just likely. */
uint64_t modular_prime_below(uint64_t limit);

typedef struct Signed {
    Limbs magnitude;
    bool is_negative;
} Signed;

/* The number nearest to 0 that has these remainders modulo these different primes. It is the true one if
 * their product is more than twice its magnitude. */
bool modular_combine(Job *job, const uint64_t *primes, const uint64_t *remainders, size_t count,
                     Signed *number);

#endif
