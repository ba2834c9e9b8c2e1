/* Counts by the sparse sweep, a turn at a time. */
#ifndef TILING_EXACT_SWEEP_SWEEP_COUNT_H
#define TILING_EXACT_SWEEP_SWEEP_COUNT_H

#include "base/product.h"
#include "exact/sweep/crew.h"
#include "exact/sweep/forecast.h"

typedef struct SweepCount {
    Sweep sweep;
    Layer layer;
    Crew crew;
    Forecast forecast;
    Product product; /* of the sections so far, and in the end the count */
    bool is_done;
    double work_left; /* if the steps to come are like those of the last turn, for their width */
} SweepCount;

bool sweep_count_open(Job *job, const Plan *plan, Arithmetic arithmetic, SweepCount *count);

/* Sweeps whole steps until that much work is done, or all. */
bool sweep_count_run(Job *job, SweepCount *count, double work);

/* After it has run out of memory: whether it might not with one word for each count. */
static inline bool sweep_count_is_too_long(const SweepCount *count) {
    return !count->forecast.has_refused && MAX(count->sweep.limbs, count->layer.limbs) > 1;
}

/* A whole sweep in one turn, which multiplies the product by the count. */
bool sweep_count_all(Job *job, const Plan *plan, Product *product);

/* Frees its frontiers and its product. Also after a failure. */
void sweep_count_close(Job *job, SweepCount *count);

#endif
