/* Refuses the sparse sweeps that cannot fit on a flat board. Both functions need a field with a scene. */
#ifndef TILING_SQUARES_SPARSE_PRICING_H
#define TILING_SQUARES_SPARSE_PRICING_H

#include "exact/sweep/plan.h"
#include "grid/scene/engine.h"

/* What a sweep of a plain field is sure to take, or 0. */
double sparse_least_work(Job *job, const Task *task);

/* Refuses, before any order is sought, a task that is far too large for the sweep. The field is plain. */
bool sparse_admit_on_squares(Job *job, const Task *task);

/* A Foresight. */
bool sparse_foresee_on_squares(Job *job, const Plan *plan, Arithmetic arithmetic, double *bits_per_width);

#endif
