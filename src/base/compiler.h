/* What we ask of gcc and clang beyond C11. */
#ifndef TILING_BASE_COMPILER_H
#define TILING_BASE_COMPILER_H

#include <stddef.h>
#include <stdint.h>

_Static_assert(sizeof(size_t) == 8, "sqlite-tiling needs a 64-bit target");

__extension__ typedef unsigned __int128 uint128;

/* For a loop body that its callers specialise by passing constants. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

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

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

static inline size_t divide_up(size_t total, size_t unit) { return (total + unit - 1) / unit; }

static inline unsigned bit_length(uint64_t value) {
    return value ? 64 - (unsigned)__builtin_clzll(value) : 0;
}

/* 2^exponent for estimates, capped far beyond any limit so that their sums and products stay finite. */
static inline double power_of_two(size_t exponent) {
    double power = (double)((uint64_t)1 << exponent % 32);
    for (size_t rest = MIN(exponent, 640) / 32; rest > 0; rest--) power *= 4294967296.0;
    return power;
}

#endif
