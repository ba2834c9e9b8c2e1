/* Counts by the sparse sweep, a turn at a time, and forecasts what the rest will take. */
#include "exact/sweep/sweep.h"

/* A sweep is judged once it would hold one part in so many of memory_limit, after another step like the last.
 * One step is trusted to multiply its frontiers by at most MOST_LEAP. */
enum { JUDGED_SHARE = 32, MOST_LEAP = 8 };

/* Growth is measured over at least so many doublings. */
enum { MEASURED_BITS = 4 };

static const double UNJUDGED_MARGIN = 0x1p20;

/* The judge is given this much work for each word that the sweep holds. */
enum { JUDGE_WORK_PER_WORD = 10 };

/* Steps are weighed by their frontiers, at so many bits for each item on the front. */
static double weight_between(const Plan *plan, double rate, size_t first, size_t end) {
    double weight = 0;
    for (size_t step = first; step < end; step++) weight += rough_exp2(rate * plan->steps[step].width);
    return weight;
}

/* log2 of the frontiers that the sweep will come to. Its latest growth goes on until the front is renewed. A
 * front that is still to widen adds half as much for each item as it has so far. */
static double bits_to_come(const Plan *plan, const Forecast *forecast) {
    GrowthMark now = forecast->now, earlier = forecast->earlier;
    double steps = MIN((double)plan->widest, ((double)plan->step_count - now.step) / 2);
    double by_steps = (now.bits - earlier.bits) / MAX(now.step - earlier.step, 1) * steps;
    double by_width = now.bits / MAX(forecast->widest, 1) * (double)(plan->widest - forecast->widest) / 2;
    return MIN(now.bits + MAX(by_steps, by_width), (double)plan->key_bits);
}

/* The judge must agree. With no judge, the growth must pass the limit by far, since it often levels off. */
bool sweep_may_fit(Job *job, Sweep *sweep, size_t limbs) {
    const Plan *plan = sweep->plan;
    Forecast *forecast = &sweep->forecast;
    double words_each = (double)(plan->key_words + limbs),
           frontiers = rough_exp2(bits_to_come(plan, forecast));
    double most = (double)job->limits.memory_bytes / sizeof(uint64_t) / words_each;
    double work = JUDGE_WORK_PER_WORD * (double)forecast->most_frontiers * words_each;
    if (frontiers < most) return true;
    if (plan->judge && !forecast->has_judged && !plan->judge(job, plan, work, &forecast->judged_frontiers))
        return false;
    forecast->has_judged = true;
    if ((forecast->judged_frontiers > 0 ? forecast->judged_frontiers : frontiers / UNJUDGED_MARGIN) < most)
        return true;
    forecast->has_refused = true;
    job_refuse_growth(job, sweep->step, plan->step_count);
    return false;
}

bool sweep_forecast(Job *job, Sweep *sweep, size_t frontiers, size_t limbs) {
    const Plan *plan = sweep->plan;
    Forecast *forecast = &sweep->forecast;
    if (job->limits.show_progress && sweep->step < plan->step_count) {
        if (forecast->weight == 0) forecast->weight = weight_between(plan, TYPICAL_RATE, 0, plan->step_count);
        forecast->weight_done += weight_between(plan, TYPICAL_RATE, sweep->step, sweep->step + 1);
        job_report(job, forecast->weight_done / forecast->weight);
    }
    forecast->widest = MAX(forecast->widest, plan->steps[sweep->step].width);
    if (frontiers <= forecast->most_frontiers) return true;
    double leap = MIN((double)frontiers / (double)MAX(forecast->most_frontiers, 1), MOST_LEAP);
    forecast->most_frontiers = frontiers;
    forecast->now.step = (double)sweep->step;
    forecast->now.bits = rough_log2((double)frontiers);
    if (forecast->now.bits >= forecast->recent.bits + MEASURED_BITS) {
        forecast->earlier = forecast->recent;
        forecast->recent = forecast->now;
    }
    double bytes = leap * (double)frontiers * (double)(plan->key_words + limbs) * sizeof(uint64_t);
    return bytes < (double)job->limits.memory_bytes / JUDGED_SHARE || sweep_may_fit(job, sweep, limbs);
}

static bool count_step(Job *job, Sweep *sweep, Product *product) {
    Limbs total;
    if (!sweep_gather(job, sweep)) return false;
    size_t frontiers = sweep->waiting + sweep->table.count;
    sweep->is_done = sweep->step == sweep->plan->step_count || frontiers == 0;
    if (sweep->is_done && sweep->plan->problem->is_counted) return true;
    if (sweep->is_done) return sweep_total(job, sweep, &total) && product_include(job, product, total);
    if (sweep_is_at_cut(sweep)) {
        if (!product_include(job, product, hash_count(&sweep->table, 0))) return false;
        sweep_restart_count(sweep);
    }
    return sweep_forecast(job, sweep, frontiers, LEAST_LIMBS) && sweep_expand(job, sweep);
}

bool sweep_count(Job *job, Sweep *sweep, double work, Product *product) {
    const Plan *plan = sweep->plan;
    uint64_t start = job->work;
    size_t first = sweep->step;
    do {
        if (!count_step(job, sweep, product)) return false;
    } while (!sweep->is_done && (double)(job->work - start) < work);
    sweep->work_left = 0;
    if (sweep->is_done) return true;
    double rate = MIN(sweep->forecast.now.bits / MAX(sweep->forecast.widest, 1), TYPICAL_RATE);
    double ahead = weight_between(plan, rate, sweep->step, plan->step_count);
    sweep->work_left = (double)(job->work - start) * (ahead / weight_between(plan, rate, first, sweep->step));
    return true;
}

bool sweep_count_all(Job *job, const void *plan, Product *product) {
    Sweep sweep;
    bool is_counted =
        sweep_open(job, plan, product->arithmetic, &sweep) && sweep_count(job, &sweep, DBL_MAX, product);
    sweep_close(job, &sweep);
    return is_counted;
}
