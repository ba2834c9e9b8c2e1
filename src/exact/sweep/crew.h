/* A large step of the sparse sweep on several threads. Each is a Hand, which gathers the frontiers of its own
 * share of the hashes into a Layer of its own, and expands them into queues of its own. Those then join the
 * Sweep's.
 *
 * Only the calling thread may allocate. So the hands work in short shifts, and get their memory in
 * between. */
#ifndef TILING_EXACT_SWEEP_CREW_H
#define TILING_EXACT_SWEEP_CREW_H

#include "exact/sweep/sweep.h"

/* Starts as `{arithmetic}`. */
typedef struct Crew {
    Arithmetic arithmetic;
    struct Hand *hands;
    size_t count;
    size_t frontiers, limbs; /* after crew_gather: in all the layers, and in the widest */
} Crew;

bool crew_is_worth_it(const Job *job, const Sweep *sweep);

/* As sweep_gather and sweep_expand. */
bool crew_gather(Job *job, Crew *crew, Sweep *sweep);
bool crew_expand(Job *job, Crew *crew, Sweep *sweep);

void crew_close(Job *job, Crew *crew);

#endif
