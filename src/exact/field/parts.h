/* A Part is a largest set of open local items that placements link. Parts are solved independently, unless
 * they share a limited supply. */
#ifndef TILING_EXACT_FIELD_PARTS_H
#define TILING_EXACT_FIELD_PARTS_H

#include "exact/field/field.h"

/* In the order of their first items. Nothing here changes after parts_find. */
typedef struct Parts {
    const uint32_t *items;    /* part after part, each in rising order */
    const uint32_t *index_of; /* per local item: where it is in `items`, or UINT32_MAX */
    const uint32_t *starts;   /* count + 1 places in `items` */
    size_t count;
} Parts;

/* One part, or several after each other. An item's `position` is its place in these `items`. */
typedef struct Part {
    const uint32_t *items, *index_of;
    uint32_t first_index, count;
} Part;

bool parts_find(Job *job, const Field *field, Parts *parts);

static inline Parts parts_only(const Parts *parts, size_t index) {
    return (Parts){parts->items, parts->index_of, parts->starts + index, 1};
}

static inline Part parts_whole(const Parts *parts) {
    uint32_t first = parts->starts[0];
    return (Part){parts->items + first, parts->index_of, first, parts->starts[parts->count] - first};
}

static inline Part parts_at(const Parts *parts, size_t index) {
    Parts only = parts_only(parts, index);
    return parts_whole(&only);
}

/* part.count for an item outside the part. */
static inline size_t part_position(Part part, uint32_t item) {
    return MIN(part.index_of[item] - part.first_index, part.count);
}

#endif
