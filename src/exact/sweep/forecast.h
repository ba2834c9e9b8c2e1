/* Watches a sparse sweep, to report its progress and to refuse it long before it fills the memory.
 *
 * A sweep that looks hopeless may die out early, and so prove that there is no tiling. The forecast therefore
 * waits until the sweep holds many frontiers. */
#ifndef TILING_EXACT_SWEEP_FORECAST_H
#define TILING_EXACT_SWEEP_FORECAST_H

#include "exact/sweep/plan.h"

typedef struct Forecast {
    const Plan *plan;
    size_t widest_so_far;
    double work_done, work; /* for the progress line; 0 if it is off */
    bool has_foreseen;
    double bits_per_width;
} Forecast;

Forecast forecast_start(const Job *job, const Plan *plan);

/* Called before each step, with the frontiers held and the limbs of their counts. */
bool forecast_step(Job *job, Forecast *forecast, size_t step, size_t frontiers, size_t limbs);

#endif
