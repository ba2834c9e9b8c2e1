/* Goes through a problem's options, and looks up how many solutions use each. One sweep forwards and one
 * backwards count those for all the options at once. */
#include "cover/cover.h"

static const uint64_t ONE = 1;

static bool count_uses(Job *job, OptionScan *scan) {
    Presolve *presolve = &scan->presolve;
    Problem copy;
    if (!problem_duplicate(job, &scan->problem, &copy) || !presolve_run(job, &copy, presolve) ||
        !presolve_plan(job, presolve))
        return false;
    scan->forced_at = job_alloc(job, copy.primary_count, sizeof *scan->forced_at);
    return scan->forced_at && solution_index(job, &copy, &presolve->problem.settled, scan->forced_at) &&
           (presolve_has_no_tiling(presolve) || marginals_find(job, &presolve->plan, &scan->marginals));
}

static Marginal marginal_of(const OptionScan *scan, Option option) {
    const Problem *swept = &scan->presolve.problem;
    const Plan *plan = &scan->presolve.plan;
    const Limbs zero = {&ONE, 0}, one = {&ONE, 1};
    const Marginal never = {.solutions = zero, .section = one};
    if (!option_scan_has_tiling(scan)) return never;
    if (solution_has(swept, scan->forced_at, option)) return (Marginal){one, one};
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

bool option_scan_count(Job *job, OptionScan *scan) {
    if (!scan->forced_at && !count_uses(job, scan)) return false;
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
