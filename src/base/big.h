/* Decimal big integers, for products and for printing. In base 10^9, printing takes linear time. */
#ifndef TILING_BASE_BIG_H
#define TILING_BASE_BIG_H

#include "base/job.h"
#include "base/limbs.h"
#include "base/text.h"

enum { BIG_BASE = 1000000000 };

/* Digits run from the lowest, and the highest is not 0, so zero has length 0. */
typedef struct Big {
    uint32_t *digit;
    size_t length;
} Big;

bool big_from_limbs(Job *job, Limbs number, Big *result);
bool big_from_u64(Job *job, uint64_t number, Big *result);
/* The text must be only digits. */
bool big_from_digits(Job *job, Span digits, Big *result);

/* In place. The sum must have room for one digit more than the longer of the two. */
bool big_add(Job *job, Big *sum, Big term);
/* In place. The term must not be the larger. */
bool big_subtract(Job *job, Big *rest, Big term);
bool big_is_less(Big a, Big b);

bool big_multiply(Job *job, Big a, Big b, Big *product);

/* Rounds down. The divisor must not be 0. */
bool big_divide(Job *job, Big dividend, Big divisor, Big *quotient);
bool big_remainder(Job *job, Big dividend, uint64_t divisor, uint64_t *remainder);

/* False if the number is above 2^63-1. */
bool big_to_int64(Big number, int64_t *result);
/* The number must not be 0. Exact for powers of ten, and otherwise good to the last few bits. */
double big_log10(Big number);
void big_print(Text *text, Big number);

#endif
