/* Watches a sparse sweep, to report its progress and to refuse it long before it fills the memory.
 *
 * A sweep that looks hopeless may die out early, and so prove that there is no tiling. The forecast therefore
 * waits until the sweep holds many frontiers. */
#ifndef TILING_EXACT_SWEEP_FORECAST_H
#define TILING_EXACT_SWEEP_FORECAST_H

#include "exact/sweep/plan.h"

/* Steps are weighed by their width. */
typedef struct Forecast {
    const Plan *plan;
    size_t widest_so_far, words_in_all;
    double weight_done, weight; /* for the progress line; 0 if it is off */
    Arithmetic arithmetic;
    bool has_foreseen, has_refused;
    double bits_per_width;
} Forecast;

static inline Forecast forecast_start(const Plan *plan) {
    return (Forecast){.plan = plan, .widest_so_far = 1};
}

/* Called before each step, with the frontiers held and the limbs of their counts. */
bool forecast_step(Job *job, Forecast *forecast, size_t step, size_t frontiers, size_t limbs);

/* How many times as much the steps from `end` on weigh as those from `first` up to there. */
double forecast_rest(const Forecast *forecast, size_t first, size_t end);

#endif
