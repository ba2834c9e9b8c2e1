/* Solutions drawn at random. */
#ifndef TILING_COVER_SAMPLES_H
#define TILING_COVER_SAMPLES_H

#include "cover/planned.h"
#include "exact/solutions/sampler.h"

typedef struct Samples {
    Planned planned;
    Sampler sampler; /* sampler_next gives them */
} Samples;

/* Takes the field over. Samples must not be moved. */
static inline bool samples_start(Job *job, const Field *field, uint64_t how_many, int64_t seed,
                                 Samples *samples) {
    samples->sampler = (Sampler){0};
    if (how_many == 0) return true;
    return planned_prepare(job, field, &samples->planned) &&
           (planned_has_no_tiling(&samples->planned) ||
            sampler_start(job, &samples->planned.plan, how_many, seed, &samples->sampler));
}

#endif
