/* The orders that suit flat boards: lines, corridors and rooms. */
#ifndef TILING_SQUARES_ORDER_STRATEGY_H
#define TILING_SQUARES_ORDER_STRATEGY_H

#include "exact/order/order.h"

/* An OrderStrategy for a field with a scene. */
bool order_on_squares(OrderSearch *search);

#endif
