/* What the sparse sweep costs on a flat board. Both functions need a field with a scene. */
#ifndef TILING_SQUARES_SPARSE_PRICING_H
#define TILING_SQUARES_SPARSE_PRICING_H

#include "exact/sweep/plan.h"
#include "grid/scene/engine.h"

/* An Engine's bid. What it prepares is the order. */
bool sparse_bid_on_squares(Job *job, const Task *task, double best_nanoseconds, Bid *bid);

/* A Foresight. */
bool sparse_foresee_on_squares(Job *job, const Plan *plan, double *bits_per_width);

#endif
