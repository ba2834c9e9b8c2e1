#include "squares/strip/strip.h"

#include "squares/sparse/growth.h"
#include "squares/strip/term.h"

enum { LEAST_ASPECT = 3, LEAST_CELLS = 8 };

/* The growth of so narrow a strip is soon known. */
static const double MOST_STAKE = 2e8;

static StripShape strip_shape_of(const Task *task) {
    return (StripShape){task->pieces, task->field->ranges, (uint32_t)task_short_side(task),
                        task->bounds.size.height > task->bounds.size.width};
}

/* The rule is about half as long as there are frontiers, by the strip's symmetry. */
static Cost strip_cost(const Task *task, const Growth *growth, double frontiers, double additions) {
    double bits = growth->count_bits_per_cell;
    Cost rule = recurrence_cost(frontiers, additions, bits * (double)task_short_side(task)),
         term = term_cost(1 + frontiers / 2.5,
                          arithmetic_is_exact(task->arithmetic) ? bits * task->part.count / 30 : 2);
    return (Cost){rule.nanoseconds + term.nanoseconds, rule.bytes + term.bytes};
}

static bool bid_strip(Job *job, const Task *task, double best_nanoseconds, Bid *bid) {
    const Field *field = task->field;
    size_t width = task_short_side(task), cells = task->part.count;
    if (!field_is_plain(field) || cells != grid_cells(task->bounds.size) ||
        cells < MAX((uint64_t)LEAST_ASPECT * width * width, LEAST_CELLS) || field_has_limited_supply(field))
        return true;
    Growth growth;
    Machine machine;
    Effort effort = effort_of_lines(task->pieces, width, cells);
    if (!growth_measure(job, task->pieces, task->field->ranges, effort, MIN(best_nanoseconds, MOST_STAKE),
                        &growth))
        return false;
    double frontiers = growth_frontiers(&growth, effort.widest) / 4,
           to_beat = MIN(best_nanoseconds, MAX(growth_cost(&growth, effort).nanoseconds, 1e5));
    if (strip_cost(task, &growth, frontiers, frontiers * (double)width / 2).nanoseconds > to_beat)
        return true;
    JobMark mark = job_mark(job);
    if (!machine_make(job, strip_shape_of(task), size_from_real(100 + 30 * frontiers), &machine))
        return false;
    job_rewind(job, mark);
    *bid = (Bid){machine.frontiers > 0, strip_cost(task, &growth, (double)machine.frontiers,
                                                   (double)machine.program.addition_count)};
    return true;
}

static bool count_strip(Job *job, const Task *task, const Bid *bid, Product *product) {
    (void)bid;
    Machine machine;
    Recurrence recurrence;
    uint64_t length = task->part.count / task_short_side(task), remainder = 0;
    Big count;
    if (!machine_make(job, strip_shape_of(task), SIZE_MAX, &machine) ||
        !recurrence_find(job, &machine, &recurrence))
        return false;
    if (arithmetic_is_exact(product->arithmetic))
        return term_exact(job, &recurrence, length, &count) && product_include_big(job, product, count);
    return term_modulo(job, &recurrence, length, product->arithmetic.modulus, &remainder) &&
           product_include(job, product, (Limbs){&remainder, 1});
}

const Engine strip_engine = {"strip", bid_strip, count_strip};
