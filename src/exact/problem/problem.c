/* Changes to a Problem, and the making of an explicit one. */
#include "exact/problem/problem.h"

bool options_add(Job *job, Options *list, Option option) {
    if (!options_reserve(job, list, 1)) return false;
    list->items[list->count++] = option;
    return true;
}

bool options_append(Job *job, Options *list, const Options *more) {
    if (!options_reserve(job, list, more->count)) return false;
    list->count += more->count;
    return job_copy(job, list->items + list->count - more->count, more->items, more->count * sizeof(Option));
}

bool problem_duplicate(Job *job, const Problem *problem, Problem *copy) {
    *copy = *problem;
    copy->is_open = job_duplicate(job, problem->is_open, problem->local_count, 1);
    copy->ranges =
        job_duplicate(job, problem->ranges, problem->item_count - problem->primary_count, sizeof(Range));
    copy->fits = job_duplicate(job, problem->fits, problem->anchor_count, divide_up(problem->shape_count, 8));
    copy->settled.items = job_duplicate(job, problem->settled.items, problem->settled.count, sizeof(Option));
    copy->settled.capacity = problem->settled.count;
    return job_ok(job);
}

void option_set_open(const Problem *problem, Option option, bool is_open) {
    for (size_t i = 0; i < option_size(problem, option); i++)
        problem->is_open[option_primary(problem, option, i)] = is_open;
}

bool option_is_vacant(const Problem *problem, Option option) {
    for (size_t i = 0; i < option_size(problem, option); i++)
        if (!problem->is_open[option_primary(problem, option, i)]) return false;
    return true;
}

uint32_t item_count_options(const Problem *problem, uint32_t item) {
    uint32_t count = 0;
    for (OptionCursor at = item_options(problem, item); options_next(&at);) count++;
    return count;
}

bool option_is_affordable(const Problem *problem, Option option) {
    int32_t copies = 0;
    for (size_t i = option_size(problem, option); i < option_item_count(problem, option); i++) {
        uint32_t item = option_item(problem, option, i);
        copies = item == option_item(problem, option, i - 1) ? copies + 1 : 1;
        int32_t most = item_range(problem, item)->most;
        if (most != UNLIMITED && most < copies) return false;
    }
    return true;
}

bool problem_settle(Job *job, Problem *problem, Option option) {
    size_t size = option_size(problem, option), items = option_item_count(problem, option);
    ASSERT(option_is_vacant(problem, option) && option_is_affordable(problem, option));
    option_set_open(problem, option, false);
    problem->open_count -= size;
    for (size_t i = size; i < items; i++) {
        Range *range = item_range(problem, option_item(problem, option, i));
        if (range->least > 0) range->least--;
        if (range->most > 0) range->most--;
    }
    return options_add(job, &problem->settled, option) && job_spend(job, 4 * items);
}

bool problem_has_limited_supply(const Problem *problem) {
    for (uint32_t item = problem->local_count; item < problem->item_count; item++)
        if (item_range(problem, item)->most != 0 && !range_is_free(*item_range(problem, item))) return true;
    return false;
}

bool solution_index(Job *job, const Problem *problem, const Options *solution, uint32_t *shape_at) {
    if (!job_fill(job, shape_at, 0, problem->primary_count * sizeof *shape_at)) return false;
    for (const Option *option = solution->items; option < solution->items + solution->count; option++)
        if (option_size(problem, *option) > 0)
            shape_at[option_primary(problem, *option, 0)] = option->shape + 1;
    return job_spend(job, 3 * solution->count);
}

bool builder_add(Job *job, ProblemBuilder *builder, const uint32_t *items, size_t count) {
    size_t first = builder->item_count;
    if (count >= UINT32_MAX - first || builder->count == UINT32_MAX - 1) return job_out_of_memory(job);
    if (!JOB_RESERVE(job, builder->items, builder->item_capacity, first + count) ||
        !JOB_RESERVE(job, builder->footprints, builder->capacity, builder->count + 1))
        return false;
    uint32_t *own = memcpy(builder->items + first, items, count * sizeof *items);
    uint32_t size = 0;
    sort_numbers(own, count);
    while (size < count && own[size] < builder->problem->primary_count) size++;
    ASSERT(size > 0 || count == 0);
    builder->item_count += count;
    builder->footprints[builder->count++] = (Footprint){(uint32_t)first, size, (uint32_t)count};
    return job_spend(job, 10 + 20 * count);
}

/* A counting sort by item. first[item + 1] is where the next goes, and so ends as the next item's start. */
static bool index_occurrences(Job *job, Problem *problem, size_t uses) {
    uint32_t *first = job_zalloc(job, (size_t)problem->local_count + 2, sizeof *first);
    Occurrence *sorted = job_alloc(job, uses, sizeof *sorted);
    if (!first || !sorted) return false;
    for (size_t i = 0; i < uses && job_spend(job, 2); i++)
        if (problem->offsets[i] < problem->local_count) first[problem->offsets[i] + 2]++;
    problem->most_occurrences = 0;
    for (size_t item = 0; item < problem->local_count; item++) {
        problem->most_occurrences = MAX(problem->most_occurrences, first[item + 2]);
        first[item + 2] += first[item + 1];
    }
    for (Option at = {0, 0}; at.shape < problem->shape_count && job_spend(job, 20); at.shape++) {
        if (option_size(problem, at) == 0) option_drop(problem, at);
        for (size_t i = 0; i < option_item_count(problem, at); i++) {
            uint32_t item = option_item(problem, at, i);
            if (item < problem->local_count) sorted[first[item + 1]++] = (Occurrence){item, at.shape};
        }
    }
    problem->occurrences = sorted;
    problem->first_occurrence = first;
    problem->occurrence_count = first[problem->local_count];
    return job_ok(job);
}

bool builder_finish(Job *job, ProblemBuilder *builder) {
    Problem *problem = builder->problem;
    size_t planes = divide_up(builder->count, 8);
    problem->anchor_count = 1;
    problem->shape_count = (uint32_t)builder->count;
    problem->fits = job_alloc(job, planes, 1);
    if (!problem->fits || !job_fill(job, problem->fits, 0xFF, planes) ||
        !builder_add(job, builder, &(uint32_t){0}, 0))
        return false;
    problem->footprints = builder->footprints;
    problem->offsets = builder->items;
    return index_occurrences(job, problem, builder->item_count);
}
