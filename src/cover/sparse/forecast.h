/* Watches a sparse sweep, to report its progress and to refuse it long before it fills the memory.
 *
 * Width alone does not tell how many frontiers a piece set reaches: T-tetrominoes reach ten thousand in 40
 * bits. So the forecast waits until a sweep holds many, and assumes that their logarithm grows with the
 * width. */
#ifndef TILING_COVER_SPARSE_FORECAST_H
#define TILING_COVER_SPARSE_FORECAST_H

#include "cover/sparse/plan.h"

typedef struct Forecast {
    const Plan *plan;
    size_t widest_so_far;
    double work_done, work; /* for the progress line; 0 if it is off */
} Forecast;

Forecast forecast_start(const Job *job, const Plan *plan);

/* Called before each step, with the frontiers held and the limbs of their counts. */
bool forecast_step(Job *job, Forecast *forecast, size_t step, size_t frontiers, size_t limbs);

#endif
