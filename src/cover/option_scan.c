/* Goes through a problem's options, and looks up how many solutions use each. One sweep forwards and one
 * backwards count those for all the options at once. */
#include "cover/cover.h"

static const uint64_t ONE = 1;

static bool count_uses(Job *job, OptionScan *scan) {
    Problem copy;
    if (!problem_duplicate(job, &scan->problem, &copy) || !presolve_run(job, &copy, &scan->presolve) ||
        !presolve_plan(job, &scan->presolve) ||
        (!presolve_has_no_tiling(&scan->presolve) &&
         !marginals_find(job, &scan->presolve.plan, &scan->marginals)))
        return false;
    scan->forced_at = job_zalloc(job, scan->problem.primary_count, sizeof *scan->forced_at);
    const Options *settled = &scan->presolve.problem.settled;
    for (size_t i = 0; scan->forced_at && i < settled->count && job_spend(job, 3); i++)
        scan->forced_at[option_primary(&copy, settled->items[i], 0)] = settled->items[i].shape + 1;
    return job_ok(job);
}

static Marginal marginal_of(const OptionScan *scan, Option option) {
    const Problem *swept = &scan->presolve.problem;
    const Plan *plan = &scan->presolve.plan;
    const Limbs zero = {&ONE, 0}, one = {&ONE, 1};
    const Marginal never = {.solutions = zero, .section = one};
    if (!option_scan_has_tiling(scan)) return never;
    if (scan->forced_at[option_primary(swept, option, 0)] == option.shape + 1) return (Marginal){one, one};
    if (!option_fits(swept, option)) return never;
    size_t step = SIZE_MAX;
    for (size_t i = 0; i < option_size(swept, option); i++)
        step = MIN(step, plan_step_of(plan, option_primary(swept, option, i)));
    Marginal own = scan->marginals.steps[step];
    for (size_t move = plan->steps[step].first_move; move < plan->steps[step + 1].first_move; move++) {
        if (options_equal(plan->options[move], option)) return own;
        own.solutions.limb += own.solutions.length;
    }
    return never; /* forced pieces have used up its supply */
}

bool option_scan_next(Job *job, OptionScan *scan) {
    size_t shapes = scan->problem.shape_count;
    while (shapes > 0 && scan->next.anchor < scan->problem.anchor_count && job_spend(job, 5)) {
        scan->option = scan->next;
        scan->next.shape++;
        if (scan->next.shape == shapes) scan->next = (Option){scan->next.anchor + 1, 0};
        if (option_fits(&scan->problem, scan->option)) return true;
    }
    return false;
}

bool option_scan_count(Job *job, OptionScan *scan) {
    if (!job_ok(job) || (!scan->forced_at && !count_uses(job, scan))) return false;
    scan->marginal = marginal_of(scan, scan->option);
    return job_spend(job, 20 + scan->presolve.plan.most_moves);
}

bool option_scan_tilings(Job *job, const OptionScan *scan, Big *tilings) {
    Big within, section, others;
    return big_from_limbs(job, scan->marginal.solutions, &within) &&
           big_from_limbs(job, scan->marginal.section, &section) &&
           big_divide(job, scan->marginals.total, section, &others) &&
           big_multiply(job, within, others, tilings);
}
