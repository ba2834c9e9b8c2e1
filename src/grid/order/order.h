/* Orders for a sweep that go by where the cells lie, and open rectangles to sweep apart from any puzzle. */
#pragma once

#include "exact/order/order.h"
#include "exact/sweep/sweep.h"
#include "grid/puzzle/puzzle.h"

/* The OrderStrategy for any problem. On a board it tries straight lines in each direction beside what the
 * graph gives, and then improves the best by local search. */
bool order_by_geometry(OrderSearch *search);

/* The component's positions, line after line. Within a line they keep the order `within`, or reading order
 * if that is NULL. */
uint32_t *order_in_lines(Job *job, Space space, Component component, Lines lines, const uint32_t *within);

/* Tries the best order, with its costly stretches of that length swept in straight lines. */
void order_try_polished(OrderSearch *search, size_t length);

/* Plans one sweep of an open rectangle. Every piece is unlimited there, but one whose `supplies` allow no
 * copy is left out. They may be NULL. */
bool rectangle_plan(Job *job, const PieceSet *pieces, const Range *supplies, Rect rect, Lines lines,
                    Plan *plan);
