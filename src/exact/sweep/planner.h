/* The two halves of plan_make. For plan.c and plan_keys.c alone. */
#ifndef TILING_EXACT_SWEEP_PLANNER_H
#define TILING_EXACT_SWEEP_PLANNER_H

#include "exact/sweep/plan.h"

/* Writes the moves' bits and the masks, once the steps have their slots, counters and placements. */
bool plan_write_keys(Job *job, Plan *plan);

#endif
