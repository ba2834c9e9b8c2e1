#include "exact/sweep/forecast.h"

#include <float.h>

enum { MANY_KEY_WORDS = 1 << 17 };

/* An estimate refuses only what it puts at so many times the limit. Growth is measured on open strips, so it
 * is good for a rectangle; on other boards, the frontiers already held are the better guide. */
enum { RECTANGLE_MARGIN = 3, OUTLINE_MARGIN = 64, HELD_MARGIN = 8 };

static double work_of(const Step *step) { return effort_patterns(step->width); }

Forecast forecast_start(const Job *job, const Plan *plan) {
    Forecast forecast = {.plan = plan, .widest_so_far = 1};
    for (size_t step = 0; job->limits.show_progress && step < plan->step_count; step++)
        forecast.work += work_of(&plan->steps[step]);
    return forecast;
}

static bool check_growth(Job *job, Forecast *forecast) {
    const Plan *plan = forecast->plan;
    Effort effort = {0};
    Box bounds;
    for (size_t step = 0; step < plan->step_count && job_spend(job, 10); step++)
        effort_add_steps(&effort, plan->steps[step].width, 1);
    forecast->has_growth = true;
    if (!part_bounds(job, plan->part, &bounds) ||
        !growth_measure(job, plan->field, effort, DBL_MAX, &forecast->growth))
        return false;
    /* Strips say little of a board so short that pieces reach from its middle to both ends. */
    bool is_short = MAX(bounds.size.height, bounds.size.width) <= pieces_reach(plan->field->pieces) + 2;
    if (plan->supply_states > 1 || plan->field->listing || is_short) return true;
    bool is_like_strips = false;
    Cost cost = growth_cost(&forecast->growth, growth_effort(plan->field, bounds, effort, &is_like_strips));
    double margin = is_like_strips ? RECTANGLE_MARGIN : OUTLINE_MARGIN;
    return job_expect_in_all(job, cost, margin);
}

bool forecast_step(Job *job, Forecast *forecast, size_t step, size_t frontiers, size_t limbs) {
    const Plan *plan = forecast->plan;
    forecast->widest_so_far = MAX(forecast->widest_so_far, plan->steps[step].width);
    if (forecast->work > 0) {
        forecast->work_done += work_of(&plan->steps[step]);
        job_report(job, forecast->work_done / forecast->work);
    }
    if (frontiers * plan->key_words < MANY_KEY_WORDS) return true;
    if (!forecast->has_growth && !check_growth(job, forecast)) return false;
    /* Holes and walls may keep this board's frontiers fewer than an open strip's. */
    double own_rate = rough_log2((double)frontiers / plan->supply_states) / (double)forecast->widest_so_far;
    double more_bits =
        MIN(own_rate, forecast->growth.bits_per_width) * (double)(plan->widest - forecast->widest_so_far);
    double bytes =
        rough_exp2(more_bits) * ((double)frontiers * (double)(plan->key_words + limbs) * sizeof(uint64_t));
    return job_expect_in_all(job, (Cost){0, bytes}, HELD_MARGIN);
}
