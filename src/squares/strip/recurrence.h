/* The shortest linear recurrence of a strip's counts, with a proof.
 *
 * Berlekamp and Massey's method finds it modulo one prime after another, and the remainders are combined.
 * What the rule misses by at each term is itself a sequence that the Machine produces. So if that is 0 at as
 * many terms in a row as there are frontiers, it is 0 for ever. And it is 0 there, since all the primes
 * divide it, and their product exceeds a bound on it. No rule is shorter, as none is modulo those primes. */
#ifndef TILING_SQUARES_STRIP_RECURRENCE_H
#define TILING_SQUARES_STRIP_RECURRENCE_H

#include "base/integer.h"
#include "squares/strip/machine.h"

/* a(w) = coefficients[0] a(w-1) + coefficients[1] a(w-2) + ..., for w from `length` on. a(0) is 1. */
typedef struct Recurrence {
    size_t length, order;                /* the coefficients from `order` on are 0 */
    Integer *coefficients, *first_terms; /* `length` of each */
} Recurrence;

bool recurrence_find(Job *job, const Machine *machine, Recurrence *recurrence);

/* What that takes, where a line adds so many bits to a count. */
Cost recurrence_cost(double frontiers, double additions, double bits_per_line);

#endif
