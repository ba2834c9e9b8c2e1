/* What listing, sampling and weighing start from: the field surveyed, and one Plan through all its parts. */
#ifndef TILING_COVER_PLANNED_H
#define TILING_COVER_PLANNED_H

#include "cover/survey.h"
#include "exact/order/order.h"
#include "exact/sweep/plan.h"

typedef struct Planned {
    Survey survey;
    Plan plan; /* unless the survey has found that there is no tiling */
} Planned;

static inline bool planned_has_no_tiling(const Planned *planned) {
    return verdict_is_reached(&planned->survey.verdict);
}

/* Takes the field over. The order depends on the field alone, so that seeded results do. A Planned must not
 * be moved. */
bool planned_prepare(Job *job, const Field *field, Planned *planned);

/* The same, once the survey is made. */
bool planned_finish(Job *job, Planned *planned);

/* The way to order this field. */
OrderStrategy planned_strategy(const Field *field);

/* plan_make, with the foresight that suits the field. */
bool plan_with_foresight(Job *job, const Field *field, Part part, const uint32_t *order, Plan *plan);

#endif
