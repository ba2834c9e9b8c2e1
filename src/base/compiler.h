/* What we use of the C library, and what we ask of gcc and clang beyond C11. */
#pragma once

#include <float.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Estimates choose the order of a sweep, so the x87's extra precision would change seeded results. */
_Static_assert(FLT_EVAL_METHOD != 2, "on 32-bit x86, compile with -msse2 -mfpmath=sse");

/* For a loop body that its callers specialise by passing constants. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

#define UNUSED __attribute__((unused))
#define UNROLLED _Pragma("GCC unroll 8")

#ifdef __MINGW32__
#define PRINTF_LIKE(format_index) __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#endif

/* Picks lanes of two vectors by constant indexes. gcc has clang's spelling only from version 12. */
#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (__typeof__(a)){__VA_ARGS__})
#endif

/* An invariant. Only the checked builds of the tests look at it: a released library never aborts. */
#ifdef TILING_CHECKED
#include <assert.h>
#define ASSERT(condition) assert(condition)
#else
#define ASSERT(condition) ((void)(0 && (condition)))
#endif

/* a_b, where either may be a macro. */
#define JOIN_NAMES(a, b) JOIN_EXPANDED_NAMES(a, b)
#define JOIN_EXPANDED_NAMES(a, b) a##_##b

/* 2^64 divided by the golden ratio: the multiplier of Knuth's Fibonacci hashing. */
#define GOLDEN_RATIO_WORD 0x9E3779B97F4A7C15

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

#define SWAP(a, b)                                                                                           \
    do {                                                                                                     \
        __typeof__(a) swapped = (a);                                                                         \
        (a) = (b);                                                                                           \
        (b) = swapped;                                                                                       \
    } while (0)

/* No block can have so many items, and a little may be added without wrapping. */
#define SIZE_TOO_LARGE (SIZE_MAX / 2)

/* For sizes that no block bounds yet. These three stop at SIZE_TOO_LARGE, which the Job refuses. */
static inline size_t size_sum(size_t a, size_t b) {
    size_t sum = 0;
    return __builtin_add_overflow(a, b, &sum) ? SIZE_TOO_LARGE : MIN(sum, SIZE_TOO_LARGE);
}

static inline size_t size_product(size_t a, size_t b) {
    size_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? SIZE_TOO_LARGE : MIN(product, SIZE_TOO_LARGE);
}

static inline size_t size_from_real(double size) {
    return size < (double)SIZE_TOO_LARGE ? (size_t)size : SIZE_TOO_LARGE;
}

static inline size_t divide_up(size_t total, size_t unit) { return (total + unit - 1) / unit; }

static inline uint64_t greatest_common_divisor(uint64_t a, uint64_t b) {
    return b == 0 ? a : greatest_common_divisor(b, a % b);
}

static inline unsigned bit_length(uint64_t value) {
    return value ? 64 - (unsigned)__builtin_clzll(value) : 0;
}

/* 2^exponent for estimates, capped far beyond any limit so that their sums and products stay finite. */
static inline double power_of_two(size_t exponent) {
    double power = (double)((uint64_t)1 << exponent % 32);
    for (size_t rest = MIN(exponent, 640) / 32; rest > 0; rest--) power *= 4294967296.0;
    return power;
}
