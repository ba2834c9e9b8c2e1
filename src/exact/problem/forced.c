/* The presolve that needs no geometry, in time linear in the problem: unit propagation, with a count of each
 * item's options; and ranges that the rest implies. */
#include "exact/problem/problem.h"

typedef struct Propagation {
    Job *job;
    Problem *problem;
    uint32_t *options_left; /* per item; counted only when it first loses one, and 0 until then */
    Numbers units;          /* the primary items for which those have fallen to 1 */
} Propagation;

static void drop(Propagation *work, Option option) {
    for (size_t i = 0; i < option_size(work->problem, option); i++) {
        uint32_t item = option_primary(work->problem, option, i);
        if (work->options_left[item] == 0 && job_spend(work->job, item_occurrences(work->problem, item)))
            work->options_left[item] = item_count_options(work->problem, item);
        if (--work->options_left[item] == 1 && work->problem->is_open[item])
            numbers_add(work->job, &work->units, item);
    }
    option_drop(work->problem, option);
    job_spend(work->job, 4 * option_size(work->problem, option));
}

static bool settle_item(Propagation *work, uint32_t item, DeadItem *dead) {
    Problem *problem = work->problem;
    OptionCursor only = item_options(problem, item);
    if (!options_next(&only) || !option_is_affordable(problem, only.option)) {
        *dead = (DeadItem){true, true, item};
        return true;
    }
    if (!problem_settle(work->job, problem, only.option)) return false;
    for (size_t i = 0; i < option_item_count(problem, only.option); i++) {
        uint32_t used = option_item(problem, only.option, i);
        bool is_full = used < problem->primary_count ||
                       (used < problem->local_count && item_range(problem, used)->most == 0);
        if (!is_full) continue;
        for (OptionCursor at = item_options(problem, used); options_next(&at);) drop(work, at.option);
        if (!job_spend(work->job, 4 * item_occurrences(problem, used))) return false;
    }
    return true;
}

bool forced_settle(Job *job, Problem *problem, DeadItem *dead) {
    Propagation work = {job, problem, job_zalloc(job, problem->primary_count, sizeof(uint32_t))};
    *dead = (DeadItem){false};
    for (uint32_t item = 0; item < problem->primary_count && !dead->is_found &&
                            job_spend(job, 2 + item_occurrences(problem, item));
         item++) {
        OptionCursor at = item_options(problem, item);
        if (!problem->is_open[item]) continue;
        *dead = (DeadItem){.is_found = !options_next(&at), .item = item};
        if (!options_next(&at)) numbers_add(job, &work.units, item);
    }
    while (work.units.count > 0 && !dead->is_found && job_ok(job)) {
        uint32_t item = work.units.items[--work.units.count];
        if (problem->is_open[item]) settle_item(&work, item, dead);
    }
    job_free(job, work.units.items);
    job_free(job, work.options_left);
    return job_ok(job);
}

/* The area bounds how many options a solution has. So it keeps any `most` that is no lower, and any `least`
 * that is no higher if every option uses the item. */
bool ranges_free_implied(Job *job, Problem *problem) {
    uint32_t *users = job_zalloc(job, problem->item_count - problem->primary_count, sizeof *users);
    size_t shapes = 0, smallest = SIZE_MAX, largest = 1;
    bool has_repeat = false; /* a folded option may use an item twice, and then nothing is implied */
    for (Option at = {0, 0}; at.shape < problem->shape_count && job_spend(job, 10); at.shape++) {
        if (problem_is_explicit(problem) && !option_fits(problem, at)) continue;
        bool is_in_use = option_is_affordable(problem, at);
        for (size_t i = option_size(problem, at); i < option_item_count(problem, at); i++) {
            users[option_item(problem, at, i) - problem->primary_count] += is_in_use;
            has_repeat |= option_item(problem, at, i) == option_item(problem, at, i - 1);
        }
        if (!is_in_use) continue;
        shapes++;
        smallest = MIN(smallest, option_size(problem, at));
        largest = MAX(largest, option_size(problem, at));
    }
    for (size_t i = 0; i < problem->item_count - problem->primary_count && !has_repeat && job_spend(job, 5);
         i++) {
        Range *range = &problem->ranges[i];
        size_t least = users[i] == shapes ? divide_up(problem->open_count, largest) : 0;
        bool allows_most = range->most == UNLIMITED || (size_t)range->most >= problem->open_count / smallest;
        if (users[i] > 0 && allows_most && (size_t)range->least <= least) *range = (Range){0, UNLIMITED};
    }
    job_free(job, users);
    return job_ok(job);
}
