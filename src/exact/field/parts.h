/* A Part is a largest set of open cells that placements link. Parts are tiled independently, unless they
 * share a limited supply. */
#ifndef TILING_EXACT_FIELD_PARTS_H
#define TILING_EXACT_FIELD_PARTS_H

#include "exact/field/field.h"

/* In the order of their first cells. Nothing here changes after parts_find. */
typedef struct Parts {
    Grid grid;
    const uint32_t *cells;    /* all open cells, part after part, each in reading order */
    const uint32_t *index_of; /* per cell: where it is in `cells`, or UINT32_MAX */
    const uint32_t *starts;   /* count + 1 places in `cells` */
    size_t count;
} Parts;

/* One part, or several after each other. A cell's `position` is its place in these `cells`. */
typedef struct Part {
    Grid grid;
    const uint32_t *cells, *index_of;
    uint32_t first_index, count;
} Part;

bool parts_find(Job *job, const Field *field, Parts *parts);

static inline Parts parts_only(const Parts *parts, size_t index) {
    return (Parts){parts->grid, parts->cells, parts->index_of, parts->starts + index, 1};
}

static inline Part parts_whole(const Parts *parts) {
    uint32_t first = parts->starts[0];
    return (Part){parts->grid, parts->cells + first, parts->index_of, first,
                  parts->starts[parts->count] - first};
}

static inline Part parts_at(const Parts *parts, size_t index) {
    Parts only = parts_only(parts, index);
    return parts_whole(&only);
}

bool part_bounds(Job *job, Part part, Box *box);

/* The position of a cell, or of the one above or left of that at `position`; part.count outside the part. */
static inline size_t part_position(Part part, uint32_t cell) {
    return MIN(part.index_of[cell] - part.first_index, part.count);
}

static inline size_t part_above(Part part, size_t position) {
    uint32_t cell = part.cells[position];
    return cell < part.grid.width ? part.count : part_position(part, cell - part.grid.width);
}

static inline size_t part_left(Part part, size_t position) {
    uint32_t cell = part.cells[position];
    return cell % part.grid.width == 0 ? part.count : part_position(part, cell - 1);
}

/* For each position, the side (up to 255) of the largest square with its lower right corner there. One more
 * entry, a 0, follows. A square that spans several parts may count for less. */
uint8_t *part_squares(Job *job, Part part);

/* The greatest of those sides, or 0 on failure. */
size_t part_largest_square(Job *job, Part part);

#endif
