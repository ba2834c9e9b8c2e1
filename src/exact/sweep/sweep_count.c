#include "exact/sweep/sweep_count.h"

#include <float.h>

/* Longer counts can be had by primes, so they are no reason to refuse. */
enum { LEAST_LIMBS = 1 };

bool sweep_count_open(Job *job, const Plan *plan, Arithmetic arithmetic, SweepCount *count) {
    count->layer = (Layer){.key_words = plan->key_words, .arithmetic = arithmetic};
    count->forecast = forecast_start(plan);
    count->forecast.arithmetic = arithmetic;
    count->crew = (Crew){arithmetic};
    count->is_done = false;
    count->work_left = 0;
    product_start(&count->product, arithmetic);
    return sweep_open(job, plan, &count->sweep);
}

static bool count_step(Job *job, SweepCount *count) {
    Sweep *sweep = &count->sweep;
    Layer *layer = &count->layer;
    Limbs total;
    if (crew_is_worth_it(job, sweep))
        return crew_gather(job, &count->crew, sweep) &&
               forecast_step(job, &count->forecast, sweep->step, sweep->waiting + count->crew.frontiers,
                             LEAST_LIMBS) &&
               crew_expand(job, &count->crew, sweep);
    if (!sweep_gather(job, sweep, layer)) return false;
    count->is_done = sweep->step == sweep->plan->step_count || sweep->waiting + layer->count == 0;
    if (count->is_done)
        return sweep_total(job, sweep->plan, layer, &total) && product_include(job, &count->product, total);
    if (sweep_is_at_cut(sweep, layer)) {
        if (!product_include(job, &count->product, layer_count(layer, 0))) return false;
        sweep_restart_count(sweep, layer);
    }
    return forecast_step(job, &count->forecast, sweep->step, sweep->waiting + layer->count, LEAST_LIMBS) &&
           sweep_expand(job, sweep, layer);
}

bool sweep_count_run(Job *job, SweepCount *count, double work) {
    uint64_t start = job->work;
    size_t first = count->sweep.step;
    do {
        if (!count_step(job, count)) return false;
    } while (!count->is_done && (double)(job->work - start) < work);
    count->work_left = count->is_done ? 0
                                      : (double)(job->work - start) *
                                            forecast_rest(&count->forecast, first, count->sweep.step);
    return true;
}

bool sweep_count_all(Job *job, const Plan *plan, Product *product) {
    SweepCount count;
    bool is_counted = sweep_count_open(job, plan, product->arithmetic, &count) &&
                      sweep_count_run(job, &count, DBL_MAX) && product_absorb(job, product, &count.product);
    sweep_count_close(job, &count);
    return is_counted;
}

void sweep_count_close(Job *job, SweepCount *count) {
    sweep_close(job, &count->sweep);
    layer_free(job, &count->layer);
    crew_close(job, &count->crew);
    product_clear(job, &count->product);
}
