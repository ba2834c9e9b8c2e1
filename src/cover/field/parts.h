/* A Part is a largest set of open cells that placements link. Parts are tiled independently, unless they
 * share a limited supply: then the whole board is swept as one Part. */
#ifndef TILING_COVER_FIELD_PARTS_H
#define TILING_COVER_FIELD_PARTS_H

#include "cover/field/field.h"

typedef struct Part {
    uint32_t *cells; /* in reading order, until order_part arranges them for a sweep */
    size_t count;
} Part;

/* In the order of their first cells. */
typedef struct Parts {
    uint32_t *cells;  /* all open cells, part after part */
    uint32_t *starts; /* count + 1 positions in `cells` */
    size_t count;
} Parts;

bool parts_find(Job *job, Field *field, Parts *parts);

static inline Part parts_at(const Parts *parts, size_t index) {
    return (Part){parts->cells + parts->starts[index], parts->starts[index + 1] - parts->starts[index]};
}

static inline Part parts_whole(const Parts *parts) {
    return (Part){parts->cells, parts->starts[parts->count]};
}

/* The part's cells must be in reading order. */
bool part_bounds(Job *job, const Field *field, Part part, Box *box);

/* Sets the mark of each of the part's cells to its position in the part. */
bool part_number(Job *job, Field *field, Part part);

/* After part_number: the position of a cell, or of the one above or left of that at `position`. It is
 * part.count for a cell outside the part. */
size_t part_position(const Field *field, Part part, uint32_t cell);
size_t part_above(const Field *field, Part part, size_t position);
size_t part_left(const Field *field, Part part, size_t position);

/* For each position, the side (up to 255) of the part's largest square with its lower right corner there. One
 * more entry, a 0, follows. The cells must be in reading order, and are numbered on the way. */
uint8_t *part_squares(Job *job, Field *field, Part part);

/* The greatest of those sides, or 0 on failure. */
size_t part_largest_square(Job *job, Field *field, Part part);

#endif
