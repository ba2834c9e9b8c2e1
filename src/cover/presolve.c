/* Presolve: what is settled, ruled out or independent before any engine starts; and the Plan that
 * follows it. */
#include "squares/presolve/presolve.h"
#include "cover/cover.h"
#include "squares/growth/growth.h"

static Phrase name_cell(const Problem *problem, uint32_t cell) {
    return problem->puzzle ? space_name_cell(space_of(problem), cell) : (Phrase){"an item"};
}

static bool check_colours(Job *job, Presolve *presolve) {
    const Problem *problem = &presolve->problem;
    Invariants invariants = invariants_of(pieces_of(problem), problem->ranges);
    if (!problem_is_flat_board(problem)) invariants.colourings = space_is_chequered(space_of(problem));
    for (size_t i = 0; i < presolve_subproblem_count(presolve) && !reason_is_known(&presolve->reason); i++) {
        Components sub = presolve_subproblem(presolve, i);
        Component component = components_union(&sub);
        if (!invariants_check(job, &invariants, problem, component.items, component.count, &presolve->reason))
            return false;
    }
    return true;
}

bool presolve_split(Job *job, Presolve *presolve) {
    const Problem *problem = &presolve->problem;
    bool needs_more = false;
    for (uint32_t item = problem->local_count; item < problem->item_count; item++)
        needs_more |= item_range(problem, item)->least > 0;
    presolve->shares_supply = problem->open_count > 0 ? problem_has_limited_supply(problem) : needs_more;
    return components_find(job, problem, &presolve->components);
}

bool presolve_run(Job *job, const Problem *problem, Presolve *presolve) {
    DeadItem dead;
    presolve->reason = (Reason){0};
    presolve->problem = *problem;
    if (problem_is_board(problem)) {
        Invariants invariants = invariants_of(pieces_of(problem), problem->ranges);
        invariants_check_area(&invariants, problem, &presolve->reason);
        if (reason_is_known(&presolve->reason)) return true;
        if (!problem_fit(job, &presolve->problem)) return false;
    }
    if (!forced_settle(job, &presolve->problem, &dead)) return false;
    if (dead.is_found) {
        reason_set(&presolve->reason, "%sno piece can cover %s",
                   dead.is_after_forcing ? "once the forced pieces are laid, " : "",
                   name_cell(problem, dead.item).text);
        presolve->reason.cell = dead.item + 1;
        return true;
    }
    return ranges_free_implied(job, &presolve->problem) && presolve_split(job, presolve) &&
           (!problem_is_board(problem) || check_colours(job, presolve));
}

bool presolve_match(Job *job, const Problem *problem, Reason *reason) {
    return !matching_applies(problem) || matching_find(job, problem, NULL, reason) ||
           job_do_without(job, job_mark(job));
}

void presolve_set_no_tiling(Presolve *presolve, Component component) {
    if (presolve->shares_supply) {
        reason_set(&presolve->reason, "no arrangement of the pieces covers the board and uses up the supply");
        return;
    }
    reason_set(&presolve->reason, "no arrangement of the pieces covers the region at %s",
               name_cell(&presolve->problem, component.items[0]).text);
    presolve->reason.cell = component.items[0] + 1;
}

bool plan_with_judge(Job *job, const Problem *problem, Component component, const uint32_t *order,
                     Plan *plan) {
    if (!plan_make(job, problem, component, order, plan)) return false;
    if (problem_is_on_squares(problem)) plan->judge = growth_of_plan;
    return true;
}

bool presolve_plan(Job *job, Presolve *presolve) {
    const Problem *problem = &presolve->problem;
    Order order;
    if (presolve_has_no_tiling(presolve)) return true;
    Component whole = components_union(&presolve->components);
    return order_components(job, problem, &presolve->components, order_by_geometry, DBL_MAX, &order) &&
           corners_check(job, problem, whole, order.effort.nanoseconds, &presolve->reason) &&
           (presolve_has_no_tiling(presolve) ||
            plan_with_judge(job, problem, whole, order.positions, &presolve->plan));
}
