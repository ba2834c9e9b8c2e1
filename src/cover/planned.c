#include "cover/planned.h"

#include <float.h>

#include "grid/scene/bearing.h"
#include "squares/order/strategy.h"
#include "squares/sparse/pricing.h"
#include "squares/survey/corners.h"

bool plan_with_foresight(Job *job, const Field *field, Part part, const uint32_t *order, Plan *plan) {
    if (!plan_make(job, field, part, order, plan)) return false;
    if (field_is_on_squares(field)) plan->foresight = sparse_foresee_on_squares;
    return true;
}

OrderStrategy planned_strategy(const Field *field) {
    return field_is_on_squares(field) ? order_on_squares : field->scene ? order_on_grid : order_by_graph;
}

bool planned_prepare(Job *job, const Field *field, Planned *planned) {
    return survey_field(job, field, &planned->survey) && planned_finish(job, planned);
}

bool planned_finish(Job *job, Planned *planned) {
    Survey *survey = &planned->survey;
    const Field *field = &survey->field;
    Order order;
    if (planned_has_no_tiling(planned)) return true;
    Part whole = parts_whole(&survey->parts);
    return order_parts(job, field, &survey->parts, planned_strategy(field), DBL_MAX, &order) &&
           corners_check(job, field, whole, order.effort.nanoseconds, &survey->verdict) &&
           (planned_has_no_tiling(planned) ||
            plan_with_foresight(job, field, whole, order.positions, &planned->plan));
}
