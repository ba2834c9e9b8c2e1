/* Chooses the order in which cells are swept. The cost of a sweep grows exponentially with the cells on its
 * frontier, so this choice matters more than anything else on a board that is not a plain rectangle. */
#ifndef TILING_EXACT_ORDER_ORDER_H
#define TILING_EXACT_ORDER_ORDER_H

#include "exact/order/trial.h"

typedef struct Order {
    uint32_t *positions; /* in parts_whole(), one part after another */
    Effort effort;
} Order;

/* The search takes a small share of the cheaper of its best order and `stake`, in nanoseconds. */
bool order_parts(Job *job, const Field *field, const Parts *parts, double stake, Order *order);

#endif
