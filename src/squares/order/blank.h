/* A blank is an open rectangle on which pieces are tried out, apart from any puzzle. */
#ifndef TILING_SQUARES_ORDER_BLANK_H
#define TILING_SQUARES_ORDER_BLANK_H

#include "exact/sweep/plan.h"
#include "squares/order/candidates.h"

/* The pieces with none in `supplies` are left out, and the others are unlimited. NULL leaves none out. */
bool blank_open(Job *job, const PieceSet *pieces, const Range *supplies, Grid grid, Field *field);

bool blank_plan(Job *job, const Field *field, Lines lines, Plan *plan);

#endif
