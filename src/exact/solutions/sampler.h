/* Draws solutions with exactly equal chances.
 *
 * A draw picks a rank below the count, then goes back through the Layers to the solution with that rank. Many
 * draws share each way back. Each has a generator of its own, so it does not depend on which others are with
 * it. */
#ifndef TILING_EXACT_SOLUTIONS_SAMPLER_H
#define TILING_EXACT_SOLUTIONS_SAMPLER_H

#include "exact/solutions/replay.h"

typedef struct Draw Draw;

/* Starts as `{0}`, which gives nothing. */
typedef struct Sampler {
    Replay replay;
    int64_t seed;
    uint64_t wanted, given;
    Draw *batch;
    size_t batch_size;
    uint64_t *earlier_key;
} Sampler;

bool sampler_start(Job *job, const Plan *plan, uint64_t how_many, int64_t seed, Sampler *sampler);

/* The next solution, but for the field's settled placements. NULL at the end, and on an error. */
const Placements *sampler_next(Job *job, Sampler *sampler);

#endif
