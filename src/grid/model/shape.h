/* One orientation of a piece. */
#ifndef TILING_GRID_MODEL_SHAPE_H
#define TILING_GRID_MODEL_SHAPE_H

#include "base/job.h"
#include "base/orientation.h"
#include "base/span.h"

enum { PIECE_MOST_CELLS = 256 };

typedef struct Offset {
    int16_t row, column;
} Offset;

/* The cells are in reading order and relative to the first, the anchor. */
typedef struct Shape {
    uint16_t piece, size;
    const Offset *cell;
} Shape;

/* Holds the cells of a shape that is only needed for a moment. */
typedef struct ShapeRoom {
    Offset cell[PIECE_MOST_CELLS];
} ShapeRoom;

/* How far a shape reaches from its anchor. */
typedef struct Extent {
    uint32_t left, right, down;
} Extent;

Extent shape_extent(const Shape *shape);
bool shape_is_connected(const Shape *shape);

/* How many cells after its anchor cell i lies, on a board that has room for the shape. */
static inline uint32_t shape_offset(const Shape *shape, Grid grid, size_t i) {
    return (uint32_t)shape->cell[i].row * grid.width + (uint32_t)shape->cell[i].column;
}

static inline bool shapes_equal(const Shape *a, const Shape *b) {
    return a->size == b->size && memcmp(a->cell, b->cell, a->size * sizeof(Offset)) == 0;
}

/* An order among shapes of one size that is the same on every machine. Listed tilings follow it. */
int shapes_compare(const Shape *a, const Shape *b);

/* The shape's cells may come in any order and lie anywhere, but not in the room. */
Shape shape_oriented(const Shape *shape, unsigned orientation, ShapeRoom *room);

/* Whether turning alone, with no flip, makes one shape the other. */
bool shape_turns_into(const Shape *shape, const Shape *other);

/* Moves the shape's cells into the Job's memory. */
bool shape_keep(Job *job, Shape *shape);

#endif
