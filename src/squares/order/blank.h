/* A blank is an open rectangle on which pieces are tried out, apart from any puzzle. */
#ifndef TILING_SQUARES_ORDER_BLANK_H
#define TILING_SQUARES_ORDER_BLANK_H

#include "exact/sweep/plan.h"
#include "squares/order/candidates.h"

/* Every piece is unlimited there, but one whose `supplies` allow no copy is left out. `supplies` may be NULL.
 */
bool blank_open(Job *job, const PieceSet *pieces, const Range *supplies, Grid grid, Field *field);

/* Plans one sweep of all its cells, line by line. */
bool blank_plan(Job *job, const Field *field, Lines lines, Plan *plan);

#endif
