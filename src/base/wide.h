/* Unsigned numbers of 128 bits, for which most 32-bit targets have no type. */
#pragma once

#include "base/compiler.h"

#ifdef __SIZEOF_INT128__
__extension__ typedef unsigned __int128 Wide;

static inline Wide wide_of(uint64_t high, uint64_t low) { return (Wide)high << 64 | low; }
static inline uint64_t wide_high(Wide number) { return (uint64_t)(number >> 64); }
static inline uint64_t wide_low(Wide number) { return (uint64_t)number; }
static inline Wide wide_sum(Wide a, Wide b) { return a + b; }
static inline bool wide_is_less(Wide a, Wide b) { return a < b; }
static inline Wide wide_product(uint64_t a, uint64_t b) { return (Wide)a * b; }

/* The divisor is above the upper word, so that the quotient fits. */
static inline uint64_t wide_quotient(Wide number, uint64_t divisor) { return (uint64_t)(number / divisor); }

#else
typedef struct Wide {
    uint64_t high, low;
} Wide;

static inline Wide wide_of(uint64_t high, uint64_t low) { return (Wide){high, low}; }
static inline uint64_t wide_high(Wide number) { return number.high; }
static inline uint64_t wide_low(Wide number) { return number.low; }

static inline Wide wide_sum(Wide a, Wide b) {
    uint64_t low = a.low + b.low, carry = low < a.low ? 1 : 0;
    return (Wide){a.high + b.high + carry, low};
}

static inline bool wide_is_less(Wide a, Wide b) { return a.high != b.high ? a.high < b.high : a.low < b.low; }

static inline Wide wide_product(uint64_t a, uint64_t b) {
    uint64_t a_low = (uint32_t)a, a_high = a >> 32, b_low = (uint32_t)b, b_high = b >> 32;
    uint64_t low = a_low * b_low;
    uint64_t middle = a_high * b_low + (low >> 32);
    uint64_t other = a_low * b_high + (uint32_t)middle;
    return (Wide){a_high * b_high + (middle >> 32) + (other >> 32), other << 32 | (uint32_t)low};
}

/* Long division in two digits of 32 bits (Knuth's Algorithm D). With the divisor's top bit set, a guess from
 * its upper half is at most 2 too large. */
static inline uint64_t wide_quotient(Wide number, uint64_t divisor) {
    int shift = __builtin_clzll(divisor);
    uint64_t rest = number.high << shift | number.low >> 1 >> (63 - shift); /* a shift by 64 is undefined */
    uint64_t low = number.low << shift, quotient = 0;
    divisor <<= shift;
    for (int digits = 0; digits < 2; digits++, low <<= 32) {
        Wide head = {rest >> 32, rest << 32 | low >> 32};
        uint64_t digit = MIN(rest / (divisor >> 32), UINT32_MAX);
        while (wide_is_less(head, wide_product(digit, divisor))) digit--;
        rest = head.low - digit * divisor;
        quotient = quotient << 32 | digit;
    }
    return quotient;
}
#endif

static inline Wide wide_plus(Wide a, uint64_t b) { return wide_sum(a, wide_of(0, b)); }

static inline Wide wide_add_product(Wide sum, uint64_t a, uint64_t b) {
    return wide_sum(sum, wide_product(a, b));
}

/* The divisor is above the upper word. */
static inline uint64_t wide_remainder(Wide number, uint64_t divisor) {
    ASSERT(wide_high(number) < divisor);
    return wide_low(number) - wide_quotient(number, divisor) * divisor;
}
