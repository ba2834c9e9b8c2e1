#include "squares/sparse/pricing.h"

#include <float.h>

#include "squares/order/strategy.h"
#include "squares/sparse/growth.h"

/* A rival this cheap per cell is over before a good order could be found. */
static const double ORDERING_NANOSECONDS_PER_CELL = 3000;

/* Up to this side, no square is worth looking for. From this many cells, planning takes too long to wait for
 * the forecast. */
enum { SMALL_SQUARE = 8, MANY_CELLS = 1 << 18 };

/* An estimate refuses only what it puts at so many times the limit. Growth is measured on open strips, so it
 * is good for a rectangle, and a poor guide on other boards. */
enum { RECTANGLE_MARGIN = 3, OUTLINE_MARGIN = 64 };

/* No order gets past a free square with a narrower frontier. So the largest one may show, before any order is
 * sought, that the task is lost to a rival or too large; *is_decided tells. */
static bool bid_by_square(Job *job, const Task *task, double best_nanoseconds, Bid *bid, double *stake,
                          bool *is_decided) {
    const PieceSet *pieces = task->field->scene->pieces;
    size_t side = part_largest_square(job, task->grid, task->part);
    bool is_sure = pieces_include_l_trominoes(pieces);
    Growth growth = growth_of_l_trominoes();
    Effort square = effort_of_lines(is_sure ? pieces_l_trominoes() : pieces, side, side * side);
    if (!job_ok(job) || (!is_sure && !growth_measure(job, task->field, square, best_nanoseconds, &growth)))
        return false;
    Cost cost = growth_cost(&growth, square), least = {0, cost.bytes / (is_sure ? 4 : 64)};
    *bid = (Bid){cost.nanoseconds < 4 * best_nanoseconds, cost, least};
    *is_decided =
        !bid->is_made || ((is_sure || task->part.count >= MANY_CELLS) && !job_has_room(job, least.bytes));
    if (!is_sure)
        *stake =
            MIN(*stake, growth_cost(&growth, effort_of_lines(pieces, task_short_side(task), task->part.count))
                            .nanoseconds);
    return true;
}

bool sparse_bid_on_squares(Job *job, const Task *task, double best_nanoseconds, Bid *bid) {
    const Field *field = task->field;
    double stake = best_nanoseconds;
    bool is_decided = best_nanoseconds < ORDERING_NANOSECONDS_PER_CELL * (double)task->part.count,
         is_like_strips = false;
    if (!is_decided && task_short_side(task) > SMALL_SQUARE && !field_is_listed(field) &&
        !bid_by_square(job, task, best_nanoseconds, bid, &stake, &is_decided))
        return false;
    if (is_decided) return true;
    Order order;
    Growth growth;
    if (!order_parts(job, field, &task->parts, order_on_squares, stake, &order)) return false;
    Effort effort = growth_effort(field, task->bounds, order.effort, &is_like_strips);
    if (!growth_measure(job, field, effort, best_nanoseconds, &growth)) return false;
    *bid = (Bid){true, growth_cost(&growth, effort), .prepared = order.positions};
    return true;
}

bool sparse_foresee_on_squares(Job *job, const Plan *plan, double *bits_per_width) {
    Growth growth;
    Effort effort = {0};
    Box bounds;
    for (size_t step = 0; step < plan->step_count && job_spend(job, 10); step++)
        effort_add_steps(&effort, plan->steps[step].width, 1);
    if (!part_bounds(job, plan->field->scene->grid, plan->part, &bounds) ||
        !growth_measure(job, plan->field, effort, DBL_MAX, &growth))
        return false;
    *bits_per_width = growth.bits_per_width;
    /* Strips say little of a board so short that pieces reach from its middle to both ends. */
    bool is_short =
        MAX(bounds.size.height, bounds.size.width) <= pieces_reach(plan->field->scene->pieces) + 2;
    if (plan->supply_states > 1 || field_is_listed(plan->field) || is_short) return true;
    bool is_like_strips = false;
    Cost cost = growth_cost(&growth, growth_effort(plan->field, bounds, effort, &is_like_strips));
    double margin = is_like_strips ? RECTANGLE_MARGIN : OUTLINE_MARGIN;
    return job_expect_in_all(job, cost, margin);
}
