/* A cover problem while it is being solved: items, each with a range, and the placements that use them. A
 * solution is a set of placements that keeps every item within its range.
 *
 * Items are numbered so that the simplest come first:
 *
 *     0            cell_count           local_count         item_count
 *     | cells: once | any range, local   | any range, shared |
 *
 * A local item matters only near its placements, like a diagonal among queens. A shared one matters
 * everywhere, like the supply of a piece. Every placement has at least one cell. */
#ifndef TILING_EXACT_FIELD_FIELD_H
#define TILING_EXACT_FIELD_FIELD_H

#include "base/job.h"
#include "exact/field/range.h"

/* A shape at an anchor. Its cells lie at the shape's offsets from the anchor. A board has few shapes and many
 * anchors, so that a placement takes one bit. A list has a shape for each placement, and the one anchor 0. */
typedef struct Placement {
    uint32_t anchor, shape;
} Placement;

/* Starts as `{0}`. */
typedef struct Placements {
    Placement *items;
    size_t count, capacity;
} Placements;

/* Where a shape is in Field.offsets: `size` rising offsets of cells, and then its other items, up to `items`
 * in all. Those rise too, and one that is used twice stands twice. */
typedef struct Footprint {
    uint32_t first, size, items;
} Footprint;

/* One way for an item to be used: by `shape`, from the anchor that lies `offset` before it. */
typedef struct Option {
    uint32_t offset, shape;
} Option;

/* Where a piece is pinned by symmetry, each of its placements stands for several; see orbits.h. */
typedef struct Pin {
    uint16_t *repeats; /* NULL if there is no pin; by anchor, and then by shape */
    uint32_t item, first_shape, shape_count;
} Pin;

enum { MOST_NEIGHBOURS = 6, MOST_STRIDES = 3 };

typedef struct Field Field;
typedef struct Group Group;

/* What the maker of a field may know of it beyond its placements. All of it is optional, and only saves
 * work. */
typedef struct Geometry {
    /* Lists the cells beside a cell, and returns how many. Every placement is connected by these. */
    size_t (*neighbours)(const Field *field, uint32_t cell, uint32_t beside[MOST_NEIGHBOURS]);
    /* Finds the symmetries of the field as it is now. */
    bool (*symmetries)(Job *job, const Field *field, Group *group);
} Geometry;

struct Field {
    uint32_t cell_count, local_count, item_count;
    uint8_t *is_open; /* per local item; a cell closes once it is covered */
    size_t open_cells;
    Range *ranges; /* what is left of them, for the items from cell_count on */

    uint32_t anchor_count, shape_count;
    const Footprint *footprints; /* and one more, which is empty */
    const uint32_t *offsets;
    uint8_t *fits; /* a bit per shape and anchor, in planes of 8 shapes */
    /* On a board, every cell has all the options. In a list, those of item i start at first_option[i]. */
    const Option *options;
    const uint32_t *first_option;
    size_t option_count, most_options; /* in all, and of any item */
    /* On a board, every shape's cells are linked by steps of these lengths. The first is 1. */
    uint32_t strides[MOST_STRIDES], stride_count;

    Placements settled; /* those played, and those found to be forced */
    Pin pin;
    Geometry geometry;
    const struct Scene *scene; /* the board and pieces that the items stand for, if any; opaque here */
};

bool placements_add(Job *job, Placements *list, Placement placement);
static inline bool placements_equal(Placement a, Placement b) {
    return a.anchor == b.anchor && a.shape == b.shape;
}

/* A copy that can change by itself. */
bool field_duplicate(Job *job, const Field *field, Field *copy);

/* Covers the placement's cells for good, and takes it off its other items' ranges. */
bool field_settle(Job *job, Field *field, Placement placement);

/* Whether the ranges have room for it. */
bool field_can_afford(const Field *field, Placement placement);

/* For a search that lays placements and lifts them again. These leave `fits` and the ranges as they are. */
void field_set_open(Field *field, Placement placement, bool is_open);
bool field_is_vacant(const Field *field, Placement placement);

/* The vacant placements that cover the cell, counted up to `most`. Adds its cost to *work. */
size_t field_count_vacant(const Field *field, uint32_t cell, size_t most, size_t *work);

/* Whether some shared item can still be used, and its range is not free. */
bool field_has_limited_supply(const Field *field);

static inline bool field_is_listed(const Field *field) { return field->first_option != NULL; }

/* For an item that is no cell. */
static inline Range *field_range(const Field *field, uint32_t item) {
    return &field->ranges[item - field->cell_count];
}

static inline size_t field_size(const Field *field, Placement placement) {
    return field->footprints[placement.shape].size;
}

static inline uint32_t field_cell(const Field *field, Placement placement, size_t i) {
    return placement.anchor + field->offsets[field->footprints[placement.shape].first + i];
}

/* A placement's items are its cells, and then the others. */
static inline size_t field_item_count(const Field *field, Placement placement) {
    return field->footprints[placement.shape].items;
}

static inline uint32_t field_item(const Field *field, Placement placement, size_t i) {
    Footprint footprint = field->footprints[placement.shape];
    return field->offsets[footprint.first + i] + (i < footprint.size ? placement.anchor : 0);
}

static inline bool field_uses(const Field *field, Placement placement, uint32_t item) {
    size_t i = field_item_count(field, placement);
    while (i > 0 && field_item(field, placement, i - 1) > item) i--;
    return i > 0 && field_item(field, placement, i - 1) == item;
}

static inline uint8_t *field_fit_byte(const Field *field, Placement placement) {
    return &field->fits[(size_t)(placement.shape / 8) * field->anchor_count + placement.anchor];
}

static inline bool field_fits(const Field *field, Placement placement) {
    return *field_fit_byte(field, placement) >> placement.shape % 8 & 1;
}

static inline void field_drop(Field *field, Placement placement) {
    *field_fit_byte(field, placement) &= (uint8_t) ~(1U << placement.shape % 8);
}

static inline size_t field_option_count(const Field *field, uint32_t item) {
    return field_is_listed(field) ? field->first_option[item + 1] - field->first_option[item]
                                  : field->option_count;
}

/* Trying each of a local item's options gives each placement that fits and uses it, once. */
static inline bool field_option(const Field *field, uint32_t item, size_t option, Placement *placement) {
    Option way = field->options[(field_is_listed(field) ? field->first_option[item] : 0) + option];
    *placement = (Placement){item - way.offset, way.shape};
    return placement->anchor <= item && field_fits(field, *placement);
}

/* How many placements that fit use the item. */
static inline uint32_t field_count_options(const Field *field, uint32_t item) {
    uint32_t options = 0;
    Placement placement;
    for (size_t option = 0; option < field_option_count(field, item); option++)
        options += field_option(field, item, option, &placement);
    return options;
}

/* How many placements this one stands for. */
static inline size_t field_repeats(const Field *field, Placement placement) {
    uint32_t shape = placement.shape - field->pin.first_shape;
    bool is_pinned = field->pin.repeats && shape < field->pin.shape_count;
    return is_pinned ? field->pin.repeats[(size_t)placement.anchor * field->pin.shape_count + shape] : 1;
}

#endif
