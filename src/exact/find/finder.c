/* Covers a patch around one open item after another, and keeps the options that lie well inside it. Where a
 * patch has no solution, it lifts the options around the trouble and tries a larger one: large neighbourhood
 * search (Shaw, 1998). So time and memory are linear where repairs stay small.
 *
 * The numbers that tune it were chosen on holed, wrapped and solid boards. */
#include "exact/find/find.h"

/* In items: a problem that is searched whole, a first patch, what a repair lifts at first, and what it adds
 * to that. */
enum { MOST_ITEMS_AT_ONCE = 600, PATCH_ITEMS = 200, FIRST_LIFT = 30, REPAIR_ITEMS = 100 };

/* A first attempt at a patch gets this work for each use of an item. */
enum { WORK_PER_USE = 500, LEAST_WORK_AT_START = 30000000 };

/* These two count a gap as an option that covers its anchor. */
static size_t cover_size(const Problem *problem, Option option) {
    return MAX(option_size(problem, option), 1);
}

static uint32_t covered_item(const Problem *problem, Option option, size_t i) {
    return option_is_gap(problem, option) ? option.anchor : option_primary(problem, option, i);
}

/* Lays the option, or with -1 lifts it. */
static void lay_copy(Finder *finder, Option option, int32_t copies) {
    Problem *rest = &finder->rest;
    for (size_t i = 0; i < cover_size(rest, option); i++) {
        uint32_t item = covered_item(rest, option, i);
        rest->is_open[item] = copies < 0;
        rest->open_count -= (size_t)copies;
        finder->laid_on[item] = option;
    }
    if (option_is_gap(rest, option)) finder->gaps_left -= (uint32_t)copies;
    for (size_t i = option_size(rest, option); i < option_item_count(rest, option); i++) {
        uint32_t item = option_item(rest, option, i);
        if (item_range(finder->problem, item)->least > 0) item_range(rest, item)->least -= copies;
        if (item_range(rest, item)->most != UNLIMITED) item_range(rest, item)->most -= copies;
    }
}

/* Lifts all, and adds the options to `laid` unless that is NULL. It has room. After a lack of memory the Job
 * may go on, and so must this. */
static void lift_all(Job *job, Finder *finder, Options *laid) {
    for (size_t i = 0; finder->rest.open_count < finder->size; i++) {
        if (!job_spend(job, 5) && job->failure.status != STATUS_MEMORY_LIMIT) return;
        if (finder->rest.is_open[finder->items[i]]) continue;
        Option option = finder->laid_on[finder->items[i]];
        lay_copy(finder, option, -1);
        if (laid && !option_is_gap(finder->problem, option)) laid->items[laid->count++] = option;
    }
}

/* Gives each item in turn its first option that fits. That finds the periodic tilings which a search that
 * looks ahead would miss. */
static bool cover_greedily(Job *job, Finder *finder) {
    const Problem *rest = &finder->rest;
    for (const uint32_t *item = finder->items; rest->open_count > 0; item++) {
        if (!rest->is_open[*item]) continue;
        OptionCursor at = item_options(rest, *item);
        bool fits = false;
        while (!fits && options_next(&at))
            fits = option_is_vacant(rest, at.option) && option_is_affordable(rest, at.option);
        if (!job_spend(job, 4 * item_occurrences(rest, *item)) || (!fits && finder->gaps_left == 0))
            return false;
        lay_copy(finder, fits ? at.option : gap_at(rest, *item), 1);
    }
    for (uint32_t item = rest->primary_count; item < rest->item_count; item++)
        if (item_range(rest, item)->least > 0) return false;
    return true;
}

/* Patches would not see a range that lies among them, and a small problem is better searched whole. */
static bool is_one_patch(const Finder *finder) {
    return finder->problem->local_count > finder->problem->primary_count ||
           finder->size <= MOST_ITEMS_AT_ONCE;
}

/* A patch may use its share of what a range leaves to spare, and more as it fails. */
static void ration_ranges(Finder *finder, int64_t attempt) {
    enum { ATTEMPTS_PER_STEP = 3 };
    Patch *patch = &finder->patch;
    for (Range *range = patch->ranges; range < patch->ranges + patch->first_primary; range++) {
        if (range->most == UNLIMITED || patch->is_whole) continue;
        int64_t spare = range->most - MAX(range->least, 0);
        int64_t share = spare * (int64_t)patch_size(patch) / (int64_t)finder->rest.open_count;
        range->most -= (int32_t)(spare - MIN(spare, share + (share / 8 + 1) * (attempt / ATTEMPTS_PER_STEP)));
    }
}

static Outcome solve_patch(Job *job, Finder *finder, int64_t attempt, uint32_t *hardest) {
    Patch *patch = &finder->patch;
    int64_t work = MIN(WORK_PER_USE * (int64_t)patch->uses.count * (1 + attempt), finder->work_left);
    if (patch_size(patch) == finder->size) work = finder->work_left;
    if (!patch_has_fitting_area(finder->problem, patch)) return OUTCOME_NONE;
    return cdcl_solve(job, patch, &finder->random, (uint64_t)work, hardest);
}

/* Options near the patch's edge only show that there is a way on, and are left to the next patch. */
static void keep_inner_options(Finder *finder) {
    const Patch *patch = &finder->patch;
    for (const Option *option = patch->options.items; option < patch->options.items + patch->options.count;
         option++) {
        bool is_inner = true;
        for (size_t i = 0; i < cover_size(finder->problem, *option); i++)
            is_inner &= patch->index_of[covered_item(finder->problem, *option, i)] < patch->inner;
        if (is_inner) lay_copy(finder, *option, 1);
    }
}

/* Lifts the options on the patch's required items. Those items and all that come free are the new seeds, and
 * are next on the stack. */
static bool lift_patch(Job *job, Finder *finder) {
    Patch *patch = &finder->patch;
    size_t end = patch->required;
    patch_truncate(patch, end);
    for (size_t i = patch->first_primary; i < end && job_spend(job, 10); i++) {
        if (finder->rest.is_open[patch->items.items[i]]) continue;
        Option option = finder->laid_on[patch->items.items[i]];
        lay_copy(finder, option, -1);
        for (size_t j = 0; j < cover_size(finder->problem, option); j++) {
            patch_add_seed(job, patch, covered_item(finder->problem, option, j));
            numbers_add(job, &finder->waiting, covered_item(finder->problem, option, j));
        }
    }
    return job_ok(job);
}

/* Covers the patch's seeds, or else the item at which that fails; and all that it had to lift. */
static Outcome cover_seeds(Job *job, Finder *finder, uint32_t centre) {
    Patch *patch = &finder->patch;
    Problem bare = *finder->problem;
    bare.open_count = finder->size;
    size_t lift = FIRST_LIFT;
    for (int64_t attempt = 0; finder->work_left > 0; attempt++) {
        uint64_t start = job->work;
        if (!patch_grow(job, &finder->rest, attempt == 0 ? PATCH_ITEMS : REPAIR_ITEMS, finder->gaps_left,
                        patch))
            return OUTCOME_ERROR;
        ration_ranges(finder, attempt);
        Outcome outcome = solve_patch(job, finder, attempt, &centre);
        if (outcome == OUTCOME_FOUND) keep_inner_options(finder);
        if (outcome == OUTCOME_FOUND || outcome == OUTCOME_ERROR || patch_size(patch) == finder->size)
            return outcome;
        if (!patch_restart(job, patch, centre) || !patch_grow(job, &bare, lift, finder->gaps, patch))
            return OUTCOME_ERROR;
        /* What cannot be covered with nothing laid cannot be covered at all. */
        outcome = attempt > 0 && !patch->is_whole ? solve_patch(job, finder, attempt, NULL) : OUTCOME_UNKNOWN;
        if (outcome == OUTCOME_NONE || outcome == OUTCOME_ERROR) return outcome;
        if (!lift_patch(job, finder)) return OUTCOME_ERROR;
        finder->work_left -= (int64_t)(job->work - start);
        lift = MIN(2 * lift, finder->size);
    }
    return OUTCOME_UNKNOWN;
}

/* Stacks the open items from the last on: breadth first, if their neighbours are known. Each is closed for a
 * moment, as a mark. */
static bool stack_by_distance(Job *job, Finder *finder) {
    const Problem *rest = &finder->rest;
    size_t open_count = rest->open_count;
    if (!JOB_RESERVE(job, finder->waiting.items, finder->waiting.capacity, open_count + MOST_ITEMS_AT_ONCE))
        return false;
    uint32_t *order = finder->waiting.items;
    size_t count = 0, next = 0;
    for (const uint32_t *first = finder->items + finder->size; count < open_count && job_spend(job, 2);) {
        order[count] = *--first;
        count += rest->is_open[*first];
        rest->is_open[*first] = false;
        for (; rest->geometry.neighbours && next < count && job_spend(job, 15); next++) {
            uint32_t beside[MOST_NEIGHBOURS];
            for (size_t i = rest->geometry.neighbours(rest, order[next], beside); i-- > 0;) {
                order[count] = beside[i];
                count += rest->is_open[beside[i]];
                rest->is_open[beside[i]] = false;
            }
        }
    }
    for (size_t i = 0; i < count; i++) rest->is_open[order[i]] = true;
    finder->waiting.count = count;
    return job_ok(job);
}

/* To cover the farthest items first keeps what is left connected, so that nothing is cut off with an area
 * that no options add up to. */
static Outcome cover_by_patches(Job *job, Finder *finder) {
    Numbers *waiting = &finder->waiting;
    /* Most of its work is granted as it goes, so that a bad start is soon given up. */
    int64_t per_item =
        MAX(finder->work_left - LEAST_WORK_AT_START, 0) / 16 * 15 / (int64_t)finder->rest.open_count;
    finder->work_left -= per_item * (int64_t)finder->rest.open_count;
    Outcome outcome = stack_by_distance(job, finder) ? OUTCOME_FOUND : OUTCOME_ERROR;
    for (size_t fewest = waiting->count; outcome == OUTCOME_FOUND && waiting->count > 0;) {
        uint32_t item = waiting->items[waiting->count - 1];
        if (finder->rest.is_open[item]) {
            outcome =
                patch_restart(job, &finder->patch, item) ? cover_seeds(job, finder, item) : OUTCOME_ERROR;
        } else if (--waiting->count < fewest) {
            fewest--;
            finder->work_left += per_item;
        }
    }
    return outcome;
}

static Outcome cover_all(Job *job, Finder *finder) {
    if (cover_greedily(job, finder)) return OUTCOME_FOUND;
    /* A greedy packing that fails near its end may only need a repair, or may have wasted its gaps. */
    finder->keeps_greedy = !finder->keeps_greedy;
    bool is_near_end = finder->rest.open_count > 0 && finder->rest.open_count < finder->size / 4;
    if (is_one_patch(finder) || finder->gaps == 0 || !is_near_end || !finder->keeps_greedy)
        lift_all(job, finder, NULL);
    if (!job_ok(job) || !patch_open(job, finder->problem, finder->index_of, &finder->patch))
        return OUTCOME_ERROR;
    if (!is_one_patch(finder)) return cover_by_patches(job, finder);
    for (size_t i = 0; i < finder->size && job_spend(job, 5); i++)
        patch_add_seed(job, &finder->patch, finder->items[i]);
    return job_ok(job) ? cover_seeds(job, finder, 0) : OUTCOME_ERROR;
}

bool finder_open(Job *job, const Problem *problem, uint64_t stream, Finder *finder) {
    *finder = (Finder){problem, *problem, .random = random_seeded(0, stream),
                       .laid_on = job_alloc(job, problem->primary_count, sizeof(Option)),
                       .index_of = job_zalloc(job, problem->primary_count, sizeof(uint32_t))};
    finder->rest.is_open = job_duplicate(job, problem->is_open, problem->primary_count, 1);
    finder->rest.ranges =
        job_duplicate(job, problem->ranges, problem->item_count - problem->primary_count, sizeof(Range));
    return job_ok(job);
}

Outcome finder_run(Job *job, Finder *finder, Component component, uint32_t gaps, uint64_t work,
                   Options *laid) {
    const Problem *problem = finder->problem;
    JobMark mark = job_mark(job);
    uint32_t *primary = job_alloc(job, component.count, sizeof *primary);
    if (!primary) return OUTCOME_ERROR;
    finder->size = 0;
    for (size_t i = 0; i < component.count; i++)
        if (component.items[i] < problem->primary_count) primary[finder->size++] = component.items[i];
    finder->items = primary;
    finder->rest.open_count = finder->size;
    finder->gaps = finder->gaps_left = gaps;
    finder->work_left = (int64_t)work;
    finder->patch = (Patch){0};
    finder->waiting = (Numbers){0};
    Outcome outcome = cover_all(job, finder);
    if (outcome == OUTCOME_FOUND) laid->count = 0;
    lift_all(job, finder, outcome == OUTCOME_FOUND ? laid : NULL);
    patch_truncate(&finder->patch, finder->patch.first_primary);
    return job_rewind(job, mark) ? outcome : OUTCOME_ERROR;
}
