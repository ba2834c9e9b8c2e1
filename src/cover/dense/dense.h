/* The dense sweep, for L-trominoes on boards where most frontiers are live. docs/performance.md explains it.
 */
#ifndef TILING_COVER_DENSE_DENSE_H
#define TILING_COVER_DENSE_DENSE_H

#include "base/cost.h"
#include "base/product.h"
#include "cover/dense/kernel.h"
#include "cover/dense/table.h"
#include "cover/field/parts.h"

/* Whether a part with these bounds can be swept along its columns, or with `transposed` along its rows. */
bool dense_accepts(Box bounds, bool transposed);

/* The part must be accepted. */
bool dense_rows_of(Job *job, const Field *field, Part part, Box bounds, bool transposed, Rows *rows);

Cost dense_cost(const Rows *rows);

/* Multiplies the product by the count. The free cells must number a multiple of three. */
bool dense_count(Job *job, const Rows *rows, Kernel kernel, Product *product);

#endif
