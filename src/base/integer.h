/* Big integers with a sign. */
#ifndef TILING_BASE_INTEGER_H
#define TILING_BASE_INTEGER_H

#include "base/big.h"

/* All zero is 0. */
typedef struct Integer {
    Big magnitude;
    bool is_negative;
} Integer;

/* sum += a * b. The sum's digits are lasting memory of its own, or it is 0; see integers_free. */
bool integer_add_product(Job *job, Integer *sum, Integer a, Integer b);
void integers_free(Job *job, Integer *numbers, size_t count);

/* Rewinds to the mark, but keeps the number, in the memory just after it. */
bool integer_keep(Job *job, JobMark mark, Integer *number);

bool integer_remainder(Job *job, Integer number, uint64_t modulus, uint64_t *remainder);

#endif
