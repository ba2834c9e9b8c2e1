/* Primes, arithmetic on remainders, and the way back from remainders to a whole number. */
#ifndef TILING_BASE_MODULAR_H
#define TILING_BASE_MODULAR_H

#include "base/job.h"
#include "base/limbs.h"

/* In all of these the modulus is from 1 to 2^63-1, and the other arguments are below it. */
static inline uint64_t modular_add(uint64_t a, uint64_t b, uint64_t modulus) {
    return a + b < modulus ? a + b : a + b - modulus;
}

static inline uint64_t modular_subtract(uint64_t a, uint64_t b, uint64_t modulus) {
    return a < b ? a + modulus - b : a - b;
}

static inline uint64_t modular_multiply(uint64_t a, uint64_t b, uint64_t modulus) {
    return (uint64_t)((uint128)a * b % modulus);
}

uint64_t modular_power(uint64_t base, uint64_t exponent, uint64_t modulus);

/* The modulus is prime, and the number is not 0. */
static inline uint64_t modular_inverse(uint64_t number, uint64_t prime) {
    return modular_power(number, prime - 2, prime);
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
