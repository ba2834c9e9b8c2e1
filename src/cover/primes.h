/* An exact count from sweeps that hold one word for each frontier.
 *
 * The first sweep is in bounds, which are only ever rounded up, and so proves how long the count can be. Then
 * there is one for each prime, until the primes' product passes that. Only one number so small has all those
 * remainders. */
#ifndef TILING_COVER_PRIMES_H
#define TILING_COVER_PRIMES_H

#include "base/product.h"

/* Multiplies the product by the count, in the product's arithmetic. */
typedef bool (*CountOnce)(Job *job, const void *context, Product *product);

/* How many sweeps a count of about that many bits takes. */
double primes_sweeps(double count_bits);

/* Multiplies the product by the count. The guess serves only to report progress. */
bool primes_count(Job *job, CountOnce count, const void *context, double guessed_bits, Product *product);

#endif
