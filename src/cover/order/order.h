/* Chooses the order in which a part's cells are swept. The cost of a sweep doubles with each cell on its
 * frontier, so this choice matters more than anything else on a board that is not a plain rectangle. */
#ifndef TILING_COVER_ORDER_ORDER_H
#define TILING_COVER_ORDER_ORDER_H

#include "base/cost.h"
#include "cover/field/parts.h"

/* Rearranges the part's cells, which must be in reading order and have the given bounds. The search takes a
 * small share of the cheaper of its best order and `rival`, the nanoseconds of another engine. The cost is
 * that of a sparse sweep with L-trominoes; for other pieces it only ranks the orders. */
bool order_part(Job *job, Field *field, Part part, Box bounds, double rival, Cost *cost);

#endif
