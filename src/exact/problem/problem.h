/* The exact cover problem, with multiplicities as in Knuth's "Dancing Links" (TAOCP 7.2.2.1): items, each
 * with a range, and options that use them. A solution is a set of options that keeps every item within its
 * range. Every question about tilings is asked of one of these. */
#pragma once

#include "base/numbers.h"
#include "base/text.h"

enum { UNLIMITED = -1 };

/* How often an item may be used. */
typedef struct Range {
    int32_t least, most; /* `most` may be UNLIMITED */
} Range;

static inline bool range_is_free(Range range) { return range.least == 0 && range.most == UNLIMITED; }
static inline bool ranges_equal(Range a, Range b) { return a.least == b.least && a.most == b.most; }

typedef enum RangeFault { RANGE_IS_SOUND, RANGE_BAD_NUMBER, RANGE_BAD_END, RANGE_RUNS_BACKWARDS } RangeFault;

/* Reads `3`, `0..1` or `2..`, with numbers up to `largest`. RANGE_BAD_END is a bad number beside the dots. */
RangeFault range_parse(Span text, int32_t largest, Range *range);

/* An option is a shape at an anchor, and its primary items lie at the shape's offsets from the anchor. A
 * board has few shapes and many anchors, so that an option takes one bit. An explicit problem has a shape for
 * each option, and the one anchor 0. */
typedef struct Option {
    uint32_t anchor, shape;
} Option;

static inline bool options_equal(Option a, Option b) { return a.anchor == b.anchor && a.shape == b.shape; }

/* Starts as `{0}`. */
typedef struct Options {
    Option *items;
    size_t count, capacity;
} Options;

/* Makes room for `more`. Room that is made before a job_mark outlasts the job_rewind. */
static inline bool options_reserve(Job *job, Options *list, size_t more) {
    return JOB_RESERVE(job, list->items, list->capacity, list->count + more);
}

bool options_add(Job *job, Options *list, Option option);
bool options_append(Job *job, Options *list, const Options *more);

/* Where a shape is in Problem.offsets: `size` rising offsets of primary items, at least one, and then its
 * other items, up to `items` in all. Those rise too, and one that is used twice stands twice. */
typedef struct Footprint {
    uint32_t first, size, items;
} Footprint;

/* One way for an item to be used: by `shape`, from the anchor that lies `offset` before it. */
typedef struct Occurrence {
    uint32_t offset, shape;
} Occurrence;

/* Where an item is pinned to break a symmetry, each of its options stands for several. */
typedef struct Pin {
    uint16_t *repeats; /* NULL if there is no pin; by anchor, and then by shape */
    uint64_t factor;   /* common to all the repeats, and taken out of them */
    uint32_t item;
} Pin;

enum { MOST_NEIGHBOURS = 6 };

typedef struct Problem Problem;
typedef struct Group Group;

/* What the maker of a problem may know of it beyond its options. It is optional, and only saves work. */
typedef struct Geometry {
    /* Lists the primary items beside one, and returns how many. Every option is connected by these. */
    size_t (*neighbours)(const Problem *problem, uint32_t item, uint32_t beside[MOST_NEIGHBOURS]);
    /* Finds the symmetries of the problem as it is now. */
    bool (*symmetries)(Job *job, const Problem *problem, Group *group);
} Geometry;

/* Items are numbered so that the simplest come first:
 *
 *     0                 primary_count        local_count         item_count
 *     | primary: exactly once | any range, local | any range, shared |
 *
 * A board's cells are primary. A local item matters only near its options, like a diagonal among queens. A
 * shared one matters everywhere, like the supply of a piece. */
struct Problem {
    uint32_t primary_count, local_count, item_count;
    uint8_t *is_open;  /* per item below local_count; a primary one closes once it is covered */
    size_t open_count; /* of the primary items */
    Range *ranges;     /* what is left of them, for the items from primary_count on */

    uint32_t anchor_count, shape_count;
    const Footprint *footprints; /* per shape, and one more, which is empty */
    const uint32_t *offsets;
    uint8_t *fits; /* a bit for each option that is still possible, in planes of 8 shapes */
    /* If the problem is explicit, those of item i start at first_occurrence[i]. Else each item has all. */
    const Occurrence *occurrences;
    const uint32_t *first_occurrence;
    size_t occurrence_count, most_occurrences; /* in all, and of any item */

    Options settled; /* part of every solution: those given, and those found to be forced */
    /* Per shape. If it is set, solutions are tallied by how many of these they use. */
    const uint8_t *is_counted;
    Pin pin;
    Geometry geometry;
    const struct Puzzle *puzzle; /* the board and pieces that the items stand for, if any; opaque here */
};

static inline bool problem_is_explicit(const Problem *problem) { return problem->first_occurrence != NULL; }

/* A copy that can change by itself. */
bool problem_duplicate(Job *job, const Problem *problem, Problem *copy);

/* Covers the option's primary items for good, and takes it off its other items' ranges. */
bool problem_settle(Job *job, Problem *problem, Option option);

/* Whether some shared item can still be used, and its range is not free. */
bool problem_has_limited_supply(const Problem *problem);

/* For an item that is not primary. */
static inline Range *item_range(const Problem *problem, uint32_t item) {
    return &problem->ranges[item - problem->primary_count];
}

/* How many primary items it has. */
static inline size_t option_size(const Problem *problem, Option option) {
    return problem->footprints[option.shape].size;
}

static inline uint32_t option_primary(const Problem *problem, Option option, size_t i) {
    return option.anchor + problem->offsets[problem->footprints[option.shape].first + i];
}

static inline size_t option_item_count(const Problem *problem, Option option) {
    return problem->footprints[option.shape].items;
}

/* The primary items come first. */
static inline uint32_t option_item(const Problem *problem, Option option, size_t i) {
    Footprint footprint = problem->footprints[option.shape];
    return problem->offsets[footprint.first + i] + (i < footprint.size ? option.anchor : 0);
}

static inline bool option_uses(const Problem *problem, Option option, uint32_t item) {
    size_t i = option_item_count(problem, option);
    while (i > 0 && option_item(problem, option, i - 1) > item) i--;
    return i > 0 && option_item(problem, option, i - 1) == item;
}

static inline uint8_t *option_fit_byte(const Problem *problem, Option option) {
    return &problem->fits[(size_t)(option.shape / 8) * problem->anchor_count + option.anchor];
}

static inline bool option_fits(const Problem *problem, Option option) {
    return *option_fit_byte(problem, option) >> option.shape % 8 & 1;
}

static inline void option_drop(Problem *problem, Option option) {
    *option_fit_byte(problem, option) &= (uint8_t) ~(1U << option.shape % 8);
}

/* Steps to the next option that fits, by anchors and then by shapes. False at the end, and on an error. */
#define BEFORE_FIRST_OPTION ((Option){0, UINT32_MAX})
static inline bool problem_next_option(Job *job, const Problem *problem, Option *at) {
    for (at->shape++; at->anchor < problem->anchor_count && job_ok(job); *at = (Option){at->anchor + 1, 0})
        for (; at->shape < problem->shape_count && job_spend(job, 2); at->shape++)
            if (option_fits(problem, *at)) return true;
    return false;
}

/* How many options this one stands for. */
static inline size_t option_repeats(const Problem *problem, Option option) {
    const uint16_t *repeats = problem->pin.repeats;
    return repeats ? repeats[(size_t)option.anchor * problem->shape_count + option.shape] : 1;
}

static inline bool option_is_counted(const Problem *problem, Option option) {
    return problem->is_counted && option.shape < problem->shape_count && problem->is_counted[option.shape];
}

/* Whether the ranges have room for it. */
bool option_is_affordable(const Problem *problem, Option option);

/* For a search that lays options and lifts them again. These leave `fits` and the ranges as they are. */
void option_set_open(const Problem *problem, Option option, bool is_open);
bool option_is_vacant(const Problem *problem, Option option);

/* These three are for an item below local_count. The first counts those that no longer fit too. */
static inline size_t item_occurrences(const Problem *problem, uint32_t item) {
    if (!problem_is_explicit(problem)) return problem->occurrence_count;
    return problem->first_occurrence[item + 1] - problem->first_occurrence[item];
}

uint32_t item_count_options(const Problem *problem, uint32_t item);

/* Goes through the options that fit and use an item: `for (at = item_options(...); options_next(&at);)`. */
typedef struct OptionCursor {
    const Problem *problem;
    uint32_t item;
    size_t next, end; /* in problem->occurrences */
    Option option;
} OptionCursor;

static inline OptionCursor item_options(const Problem *problem, uint32_t item) {
    size_t first = problem_is_explicit(problem) ? problem->first_occurrence[item] : 0;
    return (OptionCursor){problem, item, first, first + item_occurrences(problem, item)};
}

static inline bool options_next(OptionCursor *at) {
    while (at->next < at->end) {
        Occurrence occurrence = at->problem->occurrences[at->next++];
        at->option = (Option){at->item - occurrence.offset, occurrence.shape};
        if (occurrence.offset <= at->item && option_fits(at->problem, at->option)) return true;
    }
    return false;
}

/* Indexes a solution by the first primary item of each option. `shape_at` has room for all of those. */
bool solution_index(Job *job, const Problem *problem, const Options *solution, uint32_t *shape_at);

static inline bool solution_has(const Problem *problem, const uint32_t *shape_at, Option option) {
    return shape_at[option_primary(problem, option, 0)] == option.shape + 1;
}

/* Makes an explicit problem. Starts as `{problem}`, with the items, their ranges and is_open set. */
typedef struct ProblemBuilder {
    Problem *problem;
    Footprint *footprints;
    uint32_t *items;
    size_t count, capacity, item_count, item_capacity;
} ProblemBuilder;

/* Adds the next option. Its items come in any order: at least one that is primary and open, and none twice
 * unless it is shared. With no items, the option's number stays unused. */
bool builder_add(Job *job, ProblemBuilder *builder, const uint32_t *items, size_t count);

bool builder_finish(Job *job, ProblemBuilder *builder);

/* A problem as users write it. The first shapes are their options, in order; any others stand for leaving an
 * option out. */
typedef struct ExactCover {
    Problem problem;
    size_t option_count;
} ExactCover;

/* Reads and checks the arguments items_json and options_json. If an item is named, the options that use it
 * are counted. */
bool exact_cover_parse(Job *job, Span items_json, Span options_json, const Span *counted, ExactCover *cover);

/* A primary item that nothing can cover. */
typedef struct DeadItem {
    bool is_found, is_after_forcing;
    uint32_t item;
} DeadItem;

/* Unit propagation: settles each option that is the only one left for a primary item, until none is. */
bool forced_settle(Job *job, Problem *problem, DeadItem *dead);

/* Frees each range that every cover of the open primary items keeps by itself. */
bool ranges_free_implied(Job *job, Problem *problem);

/* The connected components of the open items below local_count, which options link. They are independent,
 * unless they share a limited supply. They come in the order of their first items, and never change. */
typedef struct Components {
    const uint32_t *items;    /* component after component, each in rising order */
    const uint32_t *index_of; /* per item: where it is in `items`, or UINT32_MAX */
    const uint32_t *starts;   /* count + 1 places in `items` */
    size_t count;
} Components;

/* One of them, or several after each other. An item's position is its place in these `items`. */
typedef struct Component {
    const uint32_t *items, *index_of;
    uint32_t first_index, count;
} Component;

bool components_find(Job *job, const Problem *problem, Components *components);

static inline Components components_only(const Components *all, size_t index) {
    return (Components){all->items, all->index_of, all->starts + index, 1};
}

static inline Component components_union(const Components *all) {
    uint32_t first = all->starts[0];
    return (Component){all->items + first, all->index_of, first, all->starts[all->count] - first};
}

/* component.count for an item outside it. */
static inline size_t component_position(Component component, uint32_t item) {
    return MIN(component.index_of[item] - component.first_index, component.count);
}
