#include "cover/count.h"

#include <float.h>
#include <stdlib.h>

#include "cover/dense/dense.h"
#include "cover/dense/small.h"
#include "cover/order/order.h"
#include "cover/sparse/sweep.h"
#include "cover/survey/corners.h"
#include "cover/survey/survey.h"

/* A part this cheap is counted on sight. The others wait until all are known, and go cheapest first. */
static const double CHEAP_NANOSECONDS = 1e6;

/* A dense sweep this cheap per cell is over before a good order for the sparse one could be found. */
static const double ORDERING_NANOSECONDS_PER_CELL = 3000;

typedef enum Engine { SPARSE, DENSE_DOWNWARDS, DENSE_SIDEWAYS } Engine;

typedef struct Task {
    Part part;
    Box bounds;
    Engine engine;
    Cost cost;
    bool is_cost_sure; /* sure enough to refuse by */
} Task;

typedef struct Counter {
    Job *job;
    Survey survey;
    Product product;
    Task *waiting;
    size_t waiting_count, waiting_capacity;
} Counter;

static bool is_settled(const Counter *counter) { return verdict_is_reached(&counter->survey.verdict); }

static bool price_dense(Job *job, const Field *field, Task *task) {
    for (Engine engine = DENSE_DOWNWARDS; engine <= DENSE_SIDEWAYS; engine++) {
        Rows rows;
        if (!dense_accepts(task->bounds, engine == DENSE_SIDEWAYS)) continue;
        if (!dense_rows_of(job, field, task->part, task->bounds, engine == DENSE_SIDEWAYS, &rows))
            return false;
        Cost cost = dense_cost(&rows);
        if (cost.nanoseconds < task->cost.nanoseconds)
            *task = (Task){task->part, task->bounds, engine, cost, true};
    }
    return true;
}

static bool choose_engine(Job *job, Field *field, Task *task) {
    Part part = task->part;
    task->cost = (Cost){DBL_MAX, DBL_MAX};
    if (!part_bounds(job, field, part, &task->bounds)) return false;
    size_t short_side = MIN(task->bounds.size.height, task->bounds.size.width), side = 0;
    bool may_be_dense = short_side >= ROWS_LEAST_WIDTH && pieces_are_l_trominoes(field->pieces);
    if (may_be_dense && !price_dense(job, field, task)) return false;
    if (task->cost.nanoseconds < ORDERING_NANOSECONDS_PER_CELL * (double)part.count) return true;

    /* No order gets past a free square with a narrower frontier. */
    if (short_side > 8 && pieces_include_l_trominoes(field->pieces))
        side = part_largest_square(job, field, part);
    Cost least = sparse_step_cost(side + 1, 0);
    if (task->engine != SPARSE && side + 2 >= short_side) return job_ok(job);
    if (!job_has_room(job, least.bytes / 2)) {
        if (task->engine == SPARSE) *task = (Task){part, task->bounds, SPARSE, least, true};
        return job_ok(job);
    }

    Cost sparse;
    if (!job_ok(job) || !order_part(job, field, part, task->bounds, task->cost.nanoseconds, &sparse))
        return false;
    bool only_sparse_fits = !job_has_room(job, task->cost.bytes) && job_has_room(job, sparse.bytes);
    if (sparse.nanoseconds < task->cost.nanoseconds || only_sparse_fits)
        *task = (Task){part, task->bounds, SPARSE, sparse, false};
    return true;
}

static bool run_engine(Job *job, Field *field, const Task *task, Product *product) {
    if (task->is_cost_sure &&
        !(job_expect_bytes(job, task->cost.bytes) && job_expect_seconds(job, task->cost.nanoseconds / 1e9)))
        return false;
    if (task->engine == SPARSE) {
        Plan plan;
        return plan_make(job, field, task->part, &plan) && sweep_count(job, &plan, product);
    }
    NamedKernel kernels[MOST_KERNELS];
    kernels_available(kernels);
    Rows rows;
    return dense_rows_of(job, field, task->part, task->bounds, task->engine == DENSE_SIDEWAYS, &rows) &&
           dense_count(job, &rows, kernels[0].run, product);
}

static bool run_task(Counter *counter, const Task *task) {
    Survey *survey = &counter->survey;
    JobMark mark = job_mark(counter->job);
    bool done = run_engine(counter->job, &survey->field, task, &counter->product);
    job_rewind(counter->job, mark);
    if (product_is_zero(&counter->product)) survey_reject(survey, task->part);
    return done;
}

static bool take_part(Counter *counter, Part part) {
    Job *job = counter->job;
    JobMark mark = job_mark(job);
    Task task = {.part = part};
    if (!choose_engine(job, &counter->survey.field, &task)) return false;
    job_rewind(job, mark);
    if (task.cost.nanoseconds < CHEAP_NANOSECONDS && job_has_room(job, task.cost.bytes))
        return run_task(counter, &task);
    counter->waiting =
        job_grow(job, counter->waiting, &counter->waiting_capacity, counter->waiting_count + 1, sizeof task);
    if (!counter->waiting) return false;
    counter->waiting[counter->waiting_count++] = task;
    return corners_check(job, &counter->survey.field, part, task.cost.nanoseconds, &counter->survey.verdict);
}

static int compare_tasks(const void *first, const void *second) {
    const Task *a = first, *b = second;
    if (a->cost.nanoseconds != b->cost.nanoseconds) return a->cost.nanoseconds < b->cost.nanoseconds ? -1 : 1;
    return (a->part.cells > b->part.cells) - (a->part.cells < b->part.cells);
}

/* One part with no tiling settles the board, so a refusal is held back until the other parts are known. */
static bool run_waiting(Counter *counter) {
    Job *job = counter->job;
    Failure refusal = {STATUS_OK, ""};
    double total = 0;
    if (counter->waiting_count > 1)
        qsort(counter->waiting, counter->waiting_count, sizeof(Task), compare_tasks);
    for (size_t i = 0; i < counter->waiting_count; i++) total += counter->waiting[i].cost.nanoseconds;
    for (size_t i = 0; i < counter->waiting_count && !is_settled(counter); i++) {
        job->progress.share = counter->waiting[i].cost.nanoseconds / total;
        if (!run_task(counter, &counter->waiting[i]) && !job_hold_refusal(job, &refusal)) return false;
        job->progress.start += job->progress.share;
    }
    if (!is_settled(counter)) job->failure = refusal;
    return job_ok(job);
}

static bool count_parts(Counter *counter) {
    Survey *survey = &counter->survey;
    if (survey->shares_supply) {
        Task whole = {.part = parts_whole(&survey->parts), .engine = SPARSE};
        return survey_arrange(counter->job, survey) && (is_settled(counter) || run_task(counter, &whole));
    }
    for (size_t i = 0; i < survey->parts.count && !is_settled(counter); i++)
        if (!take_part(counter, parts_at(&survey->parts, i))) return false;
    return run_waiting(counter);
}

bool count_tilings(Job *job, const Puzzle *puzzle, Big *tilings, Verdict *verdict) {
    uint32_t small = 0;
    if (verdict) verdict->why_none[0] = '\0';
    bool is_plain = puzzle->placed.count == 0 && pieces_are_l_trominoes(puzzle->pieces);
    if (is_plain && small_count(&puzzle->board, &small) && (small > 0 || !verdict))
        return big_from_u64(job, small, tilings);

    Counter counter = {.job = job};
    product_start(&counter.product);
    JobMark mark = job_mark(job);
    if (!survey_puzzle(job, puzzle, &counter.survey) || (!is_settled(&counter) && !count_parts(&counter)))
        return false;
    job_rewind(job, mark);
    if (verdict) *verdict = counter.survey.verdict;
    return is_settled(&counter) ? big_from_u64(job, 0, tilings)
                                : product_finish(job, &counter.product, tilings);
}
