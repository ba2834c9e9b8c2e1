/* One orientation of a piece. */
#ifndef TILING_GRID_MODEL_SHAPE_H
#define TILING_GRID_MODEL_SHAPE_H

#include "base/job.h"
#include "base/orientation.h"
#include "grid/model/lattice.h"

enum { PIECE_MOST_CELLS = 256 };

typedef struct Offset {
    int16_t row, column, layer;
} Offset;

/* The cells are in reading order and relative to the first, the anchor. */
typedef struct Shape { /* NOLINT(clang-analyzer-optin.performance.Padding): the phase is last, as most shapes
                          leave it out */
    uint16_t piece, size;
    const Offset *cell;
    uint8_t phase; /* of the anchor; see Phase */
} Shape;

/* Holds the cells of a shape that is only needed for a moment. */
typedef struct ShapeRoom {
    Offset cell[PIECE_MOST_CELLS];
} ShapeRoom;

/* How far a shape reaches from its anchor. */
typedef struct Extent {
    uint32_t left, right, down, up, deep; /* only in later layers can it reach up */
} Extent;

Extent shape_extent(const Shape *shape);
bool shape_is_connected(const Lattice *lattice, const Shape *shape);

static inline Place offset_place(Offset offset) { return (Place){offset.row, offset.column, offset.layer}; }

static inline Offset offset_of_place(Place place) {
    return (Offset){(int16_t)place.row, (int16_t)place.column, (int16_t)place.layer};
}

/* How many cells after its anchor cell i lies, on a board with layers of that size that has room for the
 * shape. */
static inline uint32_t shape_offset(const Shape *shape, Grid layer, size_t i) {
    Offset cell = shape->cell[i];
    return ((uint32_t)cell.layer * layer.height + (uint32_t)cell.row) * layer.width + (uint32_t)cell.column;
}

static inline bool shapes_equal(const Shape *a, const Shape *b) {
    return a->size == b->size && a->phase == b->phase &&
           memcmp(a->cell, b->cell, a->size * sizeof(Offset)) == 0;
}

/* An order among shapes of one size that is the same on every machine. Listed tilings follow it. */
int shapes_compare(const Shape *a, const Shape *b);

/* The shape's cells may come in any order and lie anywhere, but not in the room. Its phase is that of offset
 * 0. */
Shape shape_oriented(const Lattice *lattice, const Shape *shape, unsigned orientation, ShapeRoom *room);

/* Whether turning alone, with no flip, makes one shape the other. */
bool shape_turns_into(const Lattice *lattice, const Shape *shape, const Shape *other);

/* Moves the shape's cells into the Job's memory. */
bool shape_keep(Job *job, Shape *shape);

#endif
