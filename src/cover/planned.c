#include "cover/planned.h"

#include <float.h>

#include "exact/order/order.h"
#include "squares/survey/corners.h"

bool planned_prepare(Job *job, const Puzzle *puzzle, Planned *planned) {
    return survey_puzzle(job, puzzle, &planned->survey) && planned_finish(job, planned);
}

bool planned_finish(Job *job, Planned *planned) {
    Survey *survey = &planned->survey;
    Order order;
    if (planned_has_no_tiling(planned)) return true;
    Part whole = parts_whole(&survey->parts);
    return order_parts(job, &survey->field, &survey->parts, DBL_MAX, &order) &&
           corners_check(job, &survey->field, whole, order.effort.nanoseconds, &survey->verdict) &&
           (planned_has_no_tiling(planned) ||
            plan_make(job, &survey->field, whole, order.positions, &planned->plan));
}
