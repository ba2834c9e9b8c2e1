/* The engine of last resort: the sparse sweep serves every piece set and shape. */
#ifndef TILING_EXACT_SWEEP_SPARSE_H
#define TILING_EXACT_SWEEP_SPARSE_H

#include "exact/sweep/plan.h"
#include "grid/scene/engine.h"

extern const Engine sparse_engine;

/* Runs a whole plan, and multiplies the product by its count. */
bool sparse_count(Job *job, const Plan *plan, Product *product);

#endif
