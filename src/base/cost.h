/* What some work is expected to take, on one core of a common machine, and the arithmetic of such estimates.
 * The library must load without libm. */
#ifndef TILING_BASE_COST_H
#define TILING_BASE_COST_H

#include "base/compiler.h"

typedef struct Cost {
    double nanoseconds, bytes;
} Cost;

/* 2^exponent to within 1%, for an exponent that need not be whole. */
static inline double rough_exp2(double exponent) {
    double whole = (double)(size_t)MIN(MAX(exponent, 0), 1000), rest = MIN(MAX(exponent - whole, 0), 1);
    return power_of_two((size_t)whole) * (1 + rest * (0.656 + 0.344 * rest));
}

/* To within 0.01, for a number of at least 1. */
static inline double rough_log2(double number) {
    double whole = 0;
    for (int words = 0; words < 32 && number >= 0x1p32; words++) {
        whole += 32;
        number /= 0x1p32;
    }
    unsigned bits = bit_length((uint64_t)MAX(number, 1)) - 1;
    double rest = MAX(number, 1) / power_of_two(bits) - 1;
    return whole + bits + rest * (1.346 - 0.346 * rest);
}

#endif
