/* Turns finished tables into a count, and multiplies the product by it. */
#ifndef TILING_SQUARES_DENSE_JOIN_H
#define TILING_SQUARES_DENSE_JOIN_H

#include "base/product.h"
#include "squares/dense/table.h"

/* For a level sweep to the last row: the count of the frontier with every cell covered. */
bool join_with_end(Job *job, const Table *table, Product *product);

/* `top` has swept the rows to the middle, and `bottom` the same rows turned upside down. Two frontiers make
 * tilings together where each covers just the cells that the other leaves. Not for bounds. */
bool join_halves(Job *job, const Rows *rows, Stop stop, const Table *top, const Table *bottom,
                 Stretch progress, Product *product);

#endif
