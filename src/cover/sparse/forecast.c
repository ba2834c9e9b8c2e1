#include "cover/sparse/forecast.h"

/* A forecast is rough, so it refuses only what it puts at MARGIN times the limit. */
enum { MANY_KEY_WORDS = 1 << 20, MARGIN = 8 };

/* The frontiers of common piece sets take about three bits in four of their width. */
static double work_of(const Step *step) { return power_of_two((size_t)step->width * 3 / 4); }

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
    if (frontiers * plan->key_words < MANY_KEY_WORDS) return true;
    size_t cell_bits = bit_length((uint64_t)((double)frontiers / plan->supply_states) / 2);
    size_t more_bits = cell_bits * plan->widest / forecast->widest_so_far - cell_bits;
    double bytes =
        power_of_two(more_bits) * (double)(frontiers * (plan->key_words + limbs) * sizeof(uint64_t));
    return bytes <= MARGIN * (double)job->limits.memory_bytes || job_expect_bytes(job, bytes);
}
