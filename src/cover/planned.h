/* What the explaining functions start from: the puzzle surveyed, and one Plan through all its parts. */
#ifndef TILING_COVER_PLANNED_H
#define TILING_COVER_PLANNED_H

#include "cover/survey.h"
#include "exact/sweep/plan.h"

typedef struct Planned {
    Survey survey;
    Plan plan; /* unless the survey has found that there is no tiling */
} Planned;

static inline bool planned_has_no_tiling(const Planned *planned) {
    return verdict_is_reached(&planned->survey.verdict);
}

/* The order depends on the puzzle alone, so that seeded results do. A Planned must not be moved. */
bool planned_prepare(Job *job, const Puzzle *puzzle, Planned *planned);

/* The same, once the survey is made. */
bool planned_finish(Job *job, Planned *planned);

#endif
