#include "exact/sweep/sparse.h"

#include "exact/order/order.h"
#include "exact/sweep/forecast.h"
#include "exact/sweep/sweep.h"

/* A rival this cheap per cell is over before a good order could be found. */
static const double ORDERING_NANOSECONDS_PER_CELL = 3000;

/* Up to this side, no square is worth looking for. From this many cells, planning takes too long to wait for
 * the forecast. */
enum { SMALL_SQUARE = 8, MANY_CELLS = 1 << 18 };

bool sparse_count(Job *job, const Plan *plan, Product *product) {
    Sweep sweep;
    Layer layer = {.key_words = plan->key_words};
    Forecast forecast = forecast_start(job, plan);
    if (!sweep_open(job, plan, &sweep)) return false;
    while (sweep_gather(job, &sweep, &layer) && sweep.step < plan->step_count) {
        if (sweep_is_at_cut(&sweep, &layer)) {
            if (!product_include(job, product, layer_count(&layer, 0))) return false;
            sweep_restart_count(&sweep, &layer);
        }
        if (!forecast_step(job, &forecast, sweep.step, sweep.waiting + layer.count, layer.limbs) ||
            !sweep_expand(job, &sweep, &layer))
            return false;
    }
    Limbs total;
    return job_ok(job) && sweep_total(job, plan, &layer, &total) && product_include(job, product, total);
}

/* No order gets past a free square with a narrower frontier. So the largest one may show, before any order is
 * sought, that the task is lost to a rival or too large; *is_decided tells. */
static bool bid_by_square(Job *job, const Task *task, double best_nanoseconds, Bid *bid, double *stake,
                          bool *is_decided) {
    const PieceSet *pieces = task->field->pieces;
    size_t side = part_largest_square(job, task->part);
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

static bool bid_sparse(Job *job, const Task *task, double best_nanoseconds, Bid *bid) {
    const Field *field = task->field;
    double stake = best_nanoseconds;
    bool is_decided = best_nanoseconds < ORDERING_NANOSECONDS_PER_CELL * (double)task->part.count,
         is_like_strips = false;
    if (!is_decided && task_short_side(task) > SMALL_SQUARE && !field->listing &&
        !bid_by_square(job, task, best_nanoseconds, bid, &stake, &is_decided))
        return false;
    if (is_decided) return true;
    Order order;
    Growth growth;
    if (!order_parts(job, field, &task->parts, stake, &order)) return false;
    Effort effort = growth_effort(field, task->bounds, order.effort, &is_like_strips);
    if (!growth_measure(job, field, effort, best_nanoseconds, &growth)) return false;
    *bid = (Bid){true, growth_cost(&growth, effort), .prepared = order.positions};
    return true;
}

static bool count_sparse(Job *job, const Task *task, const Bid *bid, Product *product) {
    Plan plan;
    return plan_make(job, task->field, task->part, bid->prepared, &plan) && sparse_count(job, &plan, product);
}

const Engine sparse_engine = {"sparse", bid_sparse, count_sparse};
