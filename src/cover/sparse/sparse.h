/* The engine of last resort: the sparse sweep serves every piece set and shape. */
#ifndef TILING_COVER_SPARSE_SPARSE_H
#define TILING_COVER_SPARSE_SPARSE_H

#include "cover/field/engine.h"
#include "cover/sparse/plan.h"

extern const Engine sparse_engine;

/* Runs a whole plan, and multiplies the product by its count. */
bool sparse_count(Job *job, const Plan *plan, Product *product);

#endif
