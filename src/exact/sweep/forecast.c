#include "exact/sweep/forecast.h"

#include "exact/order/trial.h"

/* The frontiers already held refuse only what they put at HELD_MARGIN times the limit. */
enum { MANY_KEY_WORDS = 1 << 17, HELD_MARGIN = 8 };

static double work_of(const Step *step) { return effort_patterns(step->width); }

Forecast forecast_start(const Job *job, const Plan *plan) {
    Forecast forecast = {.plan = plan, .widest_so_far = 1};
    for (size_t step = 0; job->limits.show_progress && step < plan->step_count; step++)
        forecast.work += work_of(&plan->steps[step]);
    return forecast;
}

bool forecast_step(Job *job, Forecast *forecast, size_t step, size_t frontiers, size_t limbs) {
    const Plan *plan = forecast->plan;
    forecast->widest_so_far = MAX(forecast->widest_so_far, plan->steps[step].width);
    if (forecast->work > 0) {
        forecast->work_done += work_of(&plan->steps[step]);
        job_report(job, forecast->work_done / forecast->work);
    }
    if (frontiers * plan->key_words < MANY_KEY_WORDS || !plan->foresight) return true;
    if (!forecast->has_foreseen && !plan->foresight(job, plan, &forecast->bits_per_width)) return false;
    forecast->has_foreseen = true;
    /* This problem's frontiers may be fewer than those of its kind. */
    double own_rate = rough_log2((double)frontiers / plan->supply_states) / (double)forecast->widest_so_far;
    double more_bits =
        MIN(own_rate, forecast->bits_per_width) * (double)(plan->widest - forecast->widest_so_far);
    double bytes =
        rough_exp2(more_bits) * ((double)frontiers * (double)(plan->key_words + limbs) * sizeof(uint64_t));
    return job_expect_in_all(job, (Cost){0, bytes}, HELD_MARGIN);
}
