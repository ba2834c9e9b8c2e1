#include "squares/sparse/pricing.h"

#include <float.h>

#include "squares/sparse/growth.h"
#include "squares/survey/matching.h"

/* Up to this side, no square is worth looking for. From this many cells, planning takes too long to wait for
 * the forecast. */
enum { SMALL_SQUARE = 8, MANY_CELLS = 1 << 18 };

/* An estimate refuses only what it puts at so many times the limit. Growth is measured on open strips, so it
 * is good for a rectangle, even a folded one, and a poor guide on other boards. */
enum { RECTANGLE_MARGIN = 3, OUTLINE_MARGIN = 64 };

/* On a rectangle the bytes err low: by up to eight times, and at most 5% high, over two dozen piece sets. */
static const double RECTANGLE_BYTES_MARGIN = 1.1;

/* No order gets past a free square, or along an open rectangle, with a narrower frontier. */
static Effort least_effort(const Task *task, const PieceSet *pieces, size_t side) {
    bool is_open = task->part.count == grid_cells(task->bounds.size);
    return effort_of_lines(pieces, side, is_open ? task->part.count : side * side);
}

/* Dominoes have nearly as many frontiers as L-trominoes. */
double sparse_least_work(Job *job, const Task *task) {
    if (task_short_side(task) <= 2 * SMALL_SQUARE ||
        !(pieces_include_l_trominoes(task->pieces) || matching_applies(task->field)))
        return 0;
    JobMark mark = job_mark(job);
    size_t side = part_largest_square(job, task->grid, task->part);
    Growth growth = growth_of_l_trominoes();
    job_do_without(job, mark);
    return growth_cost(&growth, least_effort(task, pieces_l_trominoes(), side)).nanoseconds / 4;
}

bool sparse_admit_on_squares(Job *job, const Task *task) {
    const PieceSet *pieces = task->pieces;
    bool is_sure = pieces_include_l_trominoes(pieces);
    if (task_short_side(task) <= SMALL_SQUARE || (!is_sure && task->part.count < MANY_CELLS)) return true;
    size_t side = part_largest_square(job, task->grid, task->part);
    Growth growth = growth_of_l_trominoes();
    Effort square = least_effort(task, is_sure ? pieces_l_trominoes() : pieces, side);
    if (!job_ok(job) ||
        (!is_sure && !growth_measure(job, pieces, task->field->ranges, square, DBL_MAX, &growth)))
        return false;
    growth_hold_in(&growth, task->arithmetic);
    Cost cost = growth_cost(&growth, square);
    return job_expect(
        job, cost, (Cost){is_sure ? cost.nanoseconds / 4 : 0, cost.bytes / (is_sure ? 4 : OUTLINE_MARGIN)});
}

bool sparse_foresee_on_squares(Job *job, const Plan *plan, Arithmetic arithmetic, double *bits_per_width) {
    Growth growth;
    Effort effort = {0};
    Box bounds;
    PieceSet pieces;
    for (size_t step = 0; step < plan->step_count && job_spend(job, 10); step++)
        effort_add_steps(&effort, plan->steps[step].width, 1);
    if (!part_bounds(job, plan->field->scene->grid, plan->part, &bounds) ||
        !scene_fitting_pieces(job, plan->field, &pieces) ||
        !growth_measure(job, &pieces, plan->field->ranges, effort, DBL_MAX, &growth))
        return false;
    *bits_per_width = growth.bits_per_width;
    /* Strips say little of a board so short that pieces reach from its middle to both ends. */
    bool is_short = MAX(bounds.size.height, bounds.size.width) <= pieces_reach(&pieces) + 2;
    if (plan->supply_states > 1 || is_short) return true;
    growth_hold_in(&growth, arithmetic);
    /* A folded board's front may be far wider than its box, so it is priced as it is. */
    bool is_like_strips = plan->field->scene->is_all_free;
    if (!field_is_listed(plan->field)) effort = growth_effort(&pieces, bounds, effort, &is_like_strips);
    Cost cost = growth_cost(&growth, effort);
    if (is_like_strips && !field_is_listed(plan->field) &&
        !job_expect_in_all(job, (Cost){0, cost.bytes}, RECTANGLE_BYTES_MARGIN))
        return false;
    return job_expect_in_all(job, cost, is_like_strips ? RECTANGLE_MARGIN : OUTLINE_MARGIN);
}
