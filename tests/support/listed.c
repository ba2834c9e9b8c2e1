#include "support/listed.h"

#include "base/numbers.h"
#include "exact/problem/problem.h"
#include "exact/symmetry/symmetry.h"

static Rect rect;

static size_t neighbours(const Problem *problem, uint32_t cell, uint32_t beside[MOST_NEIGHBOURS]) {
    (void)problem;
    return rect_neighbours(rect, cell, beside);
}

/* Only a square board can be turned by a quarter. The pieces stay as they are. */
static uint32_t image(const void *context, uint32_t orientation, uint32_t item) {
    (void)context;
    if (item >= rect_cells(rect)) return item;
    uint32_t row = item / rect.width, column = item % rect.width;
    if (orientation & 1) row = rect.height - 1 - row;
    if (orientation & 2) column = rect.width - 1 - column;
    return orientation & 4 ? column * rect.width + row : row * rect.width + column;
}

static bool is_live(const Problem *problem, uint32_t item) {
    return item >= problem->primary_count || problem->is_open[item];
}

static bool keeps_items(Job *job, const Problem *problem, const Group *group, Symmetry *symmetry) {
    for (uint32_t item = 0; item < problem->item_count && job_spend(job, 10); item++) {
        if (!is_live(problem, item)) continue;
        uint32_t image = group->image(group->context, symmetry->number, item);
        if (!is_live(problem, image) || (item < problem->primary_count) != (image < problem->primary_count))
            return false;
        if (item < problem->primary_count) continue;
        if (!ranges_equal(*item_range(problem, item), *item_range(problem, image))) return false;
        symmetry->ranged[item - problem->primary_count] = image - problem->primary_count;
    }
    return job_ok(job);
}

/* Equal options pair off in their order, so that images compose as the permutations do. */
static bool find_image(Job *job, const Problem *problem, const uint32_t *items, size_t count,
                       uint8_t *is_taken, uint32_t *shape) {
    for (OptionCursor at = item_options(problem, items[0]); options_next(&at) && job_spend(job, 6);) {
        Option image = at.option;
        if (is_taken[image.shape] || option_item_count(problem, image) != count ||
            memcmp(problem->offsets + problem->footprints[image.shape].first, items, count * sizeof *items) !=
                0)
            continue;
        is_taken[image.shape] = true;
        *shape = image.shape;
        return true;
    }
    return false;
}

static bool keeps_options(Job *job, const Problem *problem, const Group *group, Symmetry *symmetry) {
    JobMark mark = job_mark(job);
    uint8_t *is_taken = job_zalloc(job, problem->shape_count, 1);
    uint32_t *items = NULL;
    size_t capacity = 0;
    bool is_kept = is_taken != NULL;
    for (Option at = {0, 0}; is_kept && at.shape < problem->shape_count; at.shape++) {
        if (!option_fits(problem, at)) continue;
        size_t count = option_item_count(problem, at);
        JOB_RESERVE(job, items, capacity, count);
        if (!items) return false;
        for (size_t i = 0; i < count; i++)
            items[i] = group->image(group->context, symmetry->number, option_item(problem, at, i));
        sort_numbers(items, count);
        is_kept = find_image(job, problem, items, count, is_taken, &symmetry->shapes[at.shape]);
    }
    job_rewind(job, mark);
    return is_kept;
}

/* Sets the members to those of the permutations numbered 0 to count - 1 that are symmetries. */
static bool group_of_permutations(Job *job, const Problem *problem, uint32_t count, Group *group) {
    ASSERT(problem_is_explicit(problem));
    group->members = job_alloc(job, count, sizeof(Symmetry));
    group->count = 0;
    for (uint32_t number = 0; number < count && job_ok(job); number++) {
        JobMark mark = job_mark(job);
        Symmetry symmetry = {
            number, .shapes = job_alloc(job, problem->shape_count, sizeof(uint32_t)),
            .ranged = job_alloc(job, problem->item_count - problem->primary_count, sizeof(uint32_t))};
        if (job_ok(job) && keeps_items(job, problem, group, &symmetry) &&
            keeps_options(job, problem, group, &symmetry)) {
            group->members[group->count++] = symmetry;
        } else {
            job_rewind(job, mark);
        }
    }
    return job_ok(job);
}

static uint32_t rank(const void *context UNUSED, uint32_t cell) { return cell; }

static bool symmetries(Job *job, const Problem *problem, Group *group) {
    *group = (Group){.image = image, .rank = rank};
    return group_of_permutations(job, problem, rect.height == rect.width ? 8 : 4, group);
}

bool listed_replace(Job *job, Problem *problem) {
    const Problem plain = *problem;
    ProblemBuilder builder = {problem};
    rect = rect_of(&plain);
    problem->puzzle = NULL;
    problem->geometry = (Geometry){neighbours, symmetries};
    for (Option at = {0, 0}; at.anchor < plain.anchor_count; at.anchor++) {
        for (at.shape = 0; at.shape < plain.shape_count; at.shape++) {
            uint32_t items[PIECE_MOST_CELLS + 1];
            size_t count = option_item_count(&plain, at);
            for (size_t i = 0; i < count; i++) items[i] = option_item(&plain, at, count - 1 - i);
            if (option_fits(&plain, at) && !builder_add(job, &builder, items, count)) return false;
        }
    }
    return builder_finish(job, &builder);
}
