/* Draws tilings with exactly equal chances.
 *
 * A draw picks a rank below the count, then goes back through the Layers to the tiling with that rank. Many
 * draws share each way back. Each has a generator of its own, so it does not depend on which others are with
 * it. */
#ifndef TILING_EXACT_SOLUTIONS_SAMPLER_H
#define TILING_EXACT_SOLUTIONS_SAMPLER_H

#include "cover/planned.h"
#include "exact/solutions/replay.h"

typedef struct Draw Draw;

typedef struct Sampler {
    Planned planned;
    Replay replay;
    int64_t seed;
    uint64_t wanted, given;
    Draw *batch;
    size_t batch_size;
    uint64_t *earlier_key;
} Sampler;

bool sampler_start(Job *job, const Puzzle *puzzle, uint64_t how_many, int64_t seed, Sampler *sampler);

/* The next tiling, but for the field's settled pieces. NULL at the end, and on an error. */
const Placements *sampler_next(Job *job, Sampler *sampler);

#endif
