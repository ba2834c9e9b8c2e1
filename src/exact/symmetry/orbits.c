/* Makes a problem smaller by its orbits: folds it by one symmetry, or pins one item by the whole group. */
#include "exact/symmetry/symmetry.h"

typedef struct Folding {
    Job *job;
    const Problem *problem;
    const Group *group;
    size_t member;
    ProblemBuilder builder;
    uint32_t *items; /* of the current orbit */
    size_t count, capacity;
} Folding;

static uint32_t rank_of(const Group *group, uint32_t cell) { return group->rank(group->context, cell); }

/* One item stands for each orbit of items, its representative: the cell that a sweep comes to first, or the
 * lowest of the other items. */
static bool represents_better(const Folding *folding, uint32_t item, uint32_t other) {
    if (item >= folding->problem->primary_count) return item < other;
    return rank_of(folding->group, item) < rank_of(folding->group, other);
}

/* Whether the item limits the solutions. */
static bool is_constrained(const Problem *problem, uint32_t item) {
    if (item < problem->primary_count) return problem->is_open[item];
    return !range_is_free(*item_range(problem, item));
}

static void drop_item(Problem *problem, uint32_t item) {
    if (item >= problem->primary_count) {
        *item_range(problem, item) = (Range){0, 0};
        return;
    }
    problem->is_open[item] = false;
    problem->open_count--;
}

/* Drops all but the representatives. */
static bool fold_items(Folding *folding, Problem *folded) {
    Job *job = folding->job;
    uint8_t *is_seen = job_zalloc(job, folded->item_count, 1);
    for (uint32_t item = 0; is_seen && item < folded->item_count && job_spend(job, 10); item++) {
        if (is_seen[item] || !is_constrained(folded, item)) continue;
        uint32_t kept = item;
        uint32_t image = group_item(folding->problem, folding->group, folding->member, item);
        while (image != item && job_spend(job, 60)) {
            bool is_better = represents_better(folding, image, kept);
            is_seen[image] = true;
            drop_item(folded, is_better ? kept : image);
            if (is_better) kept = image;
            image = group_item(folding->problem, folding->group, folding->member, image);
        }
    }
    job_free(job, is_seen);
    return job_ok(job);
}

static bool add_representatives(Folding *folding, Option option) {
    const Problem *problem = folding->problem, *folded = folding->builder.problem;
    size_t count = option_item_count(problem, option);
    if (!JOB_RESERVE(folding->job, folding->items, folding->capacity, folding->count + count)) return false;
    for (size_t i = 0; i < count; i++) {
        uint32_t item = option_item(problem, option, i);
        bool is_kept =
            item < problem->primary_count ? folded->is_open[item] : item_range(folded, item)->most > 0;
        if (is_kept) folding->items[folding->count++] = item;
    }
    return job_spend(folding->job, 50 * count);
}

static bool option_precedes(Option a, Option b) {
    return a.anchor != b.anchor ? a.anchor < b.anchor : a.shape < b.shape;
}

/* An orbit is added at the first of its options. Where images overlap, they do so on a representative too. */
static bool add_orbit(Folding *folding, Option own) {
    Option image = own;
    folding->count = 0;
    do {
        if (option_precedes(image, own)) return true;
        if (!add_representatives(folding, image)) return false;
        image = group_option(folding->problem, folding->group, folding->member, image);
    } while (!options_equal(image, own));
    sort_numbers(folding->items, folding->count);
    for (size_t i = 1; i < folding->count && folding->items[i] < folding->problem->primary_count; i++)
        if (folding->items[i] == folding->items[i - 1]) return true;
    return builder_add(folding->job, &folding->builder, folding->items, folding->count);
}

bool orbits_fold(Job *job, const Problem *problem, const Group *group, size_t member, Problem *folded) {
    Folding folding = {job, problem, group, member, .builder = {folded}};
    ASSERT(problem->local_count == problem->primary_count);
    if (!problem_duplicate(job, problem, folded) || !fold_items(&folding, folded)) return false;
    job_free(job, folded->fits);
    folded->geometry = (Geometry){0};
    folded->settled.count = 0;
    for (Option at = BEFORE_FIRST_OPTION; problem_next_option(job, problem, &at);)
        if (option_is_affordable(problem, at) && !add_orbit(&folding, at)) return false;
    return job_ok(job) && builder_finish(job, &folding.builder);
}

/* Of the shared items that are used once, takes the one with the fewest options. False if there is none. */
static bool choose_shared_pin(Job *job, const Problem *problem, Pin *pin) {
    size_t fewest = SIZE_MAX;
    for (uint32_t item = problem->local_count; item < problem->item_count; item++) {
        size_t options = 0;
        if (!ranges_equal(*item_range(problem, item), (Range){1, 1})) continue;
        for (Option at = {0, 0}; at.shape < problem->shape_count && job_spend(job, 5); at.shape++) {
            if (!option_uses(problem, at, item) || !job_spend(job, problem->anchor_count)) continue;
            for (uint32_t anchor = 0; anchor < problem->anchor_count; anchor++)
                options += option_fits(problem, (Option){anchor, at.shape});
        }
        if (options < fewest) pin->item = item;
        fewest = MIN(fewest, options);
    }
    return fewest > 0 && fewest < SIZE_MAX && job_ok(job);
}

/* How many members leave the item where it is. */
static size_t stabiliser_size(const Problem *problem, const Group *group, uint32_t item) {
    size_t members = 0;
    for (size_t member = 0; member < group->count; member++)
        if (group_item(problem, group, member, item) == item) members++;
    return members;
}

/* Of the cells with the largest stabiliser, takes the one that a sweep comes to first. False if only the
 * identity leaves any cell where it is. */
static bool choose_cell_pin(Job *job, const Problem *problem, const Group *group, Pin *pin) {
    size_t largest = 0;
    for (uint32_t cell = 0; cell < problem->primary_count && job_spend(job, 20 * group->count); cell++) {
        if (!problem->is_open[cell]) continue;
        size_t size = stabiliser_size(problem, group, cell);
        if (size < largest || (size == largest && rank_of(group, cell) > rank_of(group, pin->item))) continue;
        largest = size;
        pin->item = cell;
    }
    return largest > 1 && job_ok(job);
}

/* The size of the option's orbit under the item's stabiliser; or 0 if it is not the first of that orbit. */
static size_t orbit_size(const Problem *problem, const Group *group, uint32_t item, Option own) {
    size_t members = 0, keeping = 0;
    for (size_t member = 0; member < group->count; member++) {
        if (group_item(problem, group, member, item) != item) continue;
        Option image = group_option(problem, group, member, own);
        if (option_precedes(image, own)) return 0;
        members++;
        if (options_equal(image, own)) keeping++;
    }
    return members / MAX(keeping, 1);
}

/* False if nothing is worth pinning, and on an error. */
static bool choose_pin(Job *job, const Problem *problem, bool may_pin_cell, Group *group, Pin *pin) {
    /* Guesses. Symmetry cannot bring a larger problem within reach, and a torus has many members for each
     * cell. */
    enum { MOST_CELLS_TO_PIN_ONE = 1024, MOST_IMAGES = 1 << 21, MOST_OPTIONS = 1 << 22 };
    if (!problem->geometry.symmetries ||
        size_product(problem->anchor_count, problem->shape_count) > MOST_OPTIONS)
        return false;
    bool is_shared = choose_shared_pin(job, problem, pin);
    if (!is_shared && (!may_pin_cell || problem->primary_count > MOST_CELLS_TO_PIN_ONE)) return false;
    if (!problem->geometry.symmetries(job, problem, group) || group->count == 1) return false;
    if (group->count > UINT16_MAX || size_product(group->count, problem->open_count) > MOST_IMAGES)
        return false;
    return is_shared || choose_cell_pin(job, problem, group, pin);
}

bool orbits_pin(Job *job, Problem *problem, bool may_pin_cell, Group *group) {
    Pin pin = {0};
    if (!choose_pin(job, problem, may_pin_cell, group, &pin)) return job_ok(job);
    size_t shapes = problem->shape_count;
    pin.repeats = job_zalloc(job, problem->anchor_count * shapes, sizeof *pin.repeats);
    for (Option at = BEFORE_FIRST_OPTION; problem_next_option(job, problem, &at);) {
        if (!option_uses(problem, at, pin.item) || !option_is_affordable(problem, at)) continue;
        job_spend(job, 60 * group->count);
        size_t repeats = orbit_size(problem, group, pin.item, at);
        if (repeats == 0) option_drop(problem, at);
        pin.repeats[at.anchor * shapes + at.shape] = (uint16_t)repeats;
        pin.factor = greatest_common_divisor(pin.factor, repeats);
    }
    pin.factor = MAX(pin.factor, 1);
    for (size_t i = 0; i < problem->anchor_count * shapes && job_spend(job, 5); i++)
        pin.repeats[i] = (uint16_t)MAX(pin.repeats[i] / pin.factor, 1);
    problem->pin = pin;
    return job_ok(job);
}
