/* The product of many factors, multiplied as a balanced tree: one by one, they would take quadratic time. */
#ifndef TILING_BASE_PRODUCT_H
#define TILING_BASE_PRODUCT_H

#include "base/arithmetic.h"
#include "base/big.h"

/* Its memory outlives job_rewind, so factors may come from inner scopes. */
typedef struct Product {
    Arithmetic arithmetic;
    uint64_t small; /* the latest factors, while they fit a word; or the whole remainder or bound */
    size_t depth;
    Big stack[48]; /* each more than twice as long as the next */
} Product;

void product_start(Product *product, Arithmetic arithmetic);

/* A factor of a bound is a bound. Any other may be of any length. */
bool product_include(Job *job, Product *product, Limbs factor);

/* Only for an exact product. */
bool product_include_big(Job *job, Product *product, Big factor);

/* Of a remainder, this does not mean that there is no solution. */
static inline bool product_is_zero(const Product *product) { return product->small == 0; }

/* Multiplies the product by another, and starts that one afresh. */
bool product_absorb(Job *job, Product *product, Product *other);

/* Frees its factors, and starts it afresh. */
void product_clear(Job *job, Product *product);

/* Gives the result and releases the Product. */
bool product_finish(Job *job, Product *product, Big *result);

#endif
