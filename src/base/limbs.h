/* Binary big integers as the sweeps hold them: 64-bit limbs, the lowest first, in the caller's memory. */
#ifndef TILING_BASE_LIMBS_H
#define TILING_BASE_LIMBS_H

#include "base/wide.h"

/* A view of a number. High limbs may be zero. */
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
    for (; carry && i < length; i++) carry = ++sum[i] == 0;
    return carry;
}

int limbs_compare(Limbs a, Limbs b);

/* rest -= term, which is not the larger. */
void limbs_subtract(uint64_t *rest, Limbs term);

/* sum += a * b. The sum has room for the result. */
void limbs_add_product(uint64_t *sum, Limbs a, Limbs b);

/* part / whole, from their leading limbs: the numbers themselves may be too large for a double. */
double limbs_fraction(Limbs part, Limbs whole);

#endif
