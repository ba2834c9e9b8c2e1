/* One orientation of a piece, and its drawing. */
#ifndef TILING_COVER_MODEL_SHAPE_H
#define TILING_COVER_MODEL_SHAPE_H

#include "base/orientation.h"
#include "base/text.h"

enum { PIECE_MOST_CELLS = 64 };

typedef struct Offset {
    int8_t row, column;
} Offset;

/* The cells are in reading order and relative to the first, the anchor. */
typedef struct Shape {
    uint16_t piece;
    uint8_t size;
    Offset cell[PIECE_MOST_CELLS];
} Shape;

/* How far a shape reaches from its anchor. */
typedef struct Extent {
    uint32_t left, right, down;
} Extent;

Extent shape_extent(const Shape *shape);
bool shape_is_connected(const Shape *shape);

static inline bool shapes_equal(const Shape *a, const Shape *b) {
    return a->size == b->size && memcmp(a->cell, b->cell, a->size * sizeof(Offset)) == 0;
}

Shape shape_oriented(const Shape *shape, unsigned orientation);

/* Whether turning alone, with no flip, makes one shape the other. */
bool shape_turns_into(const Shape *shape, const Shape *other);

/* Reads a drawing such as `###/.#.`. Returns NULL, or what is wrong with it, as the end of a sentence. */
const char *shape_parse(Span drawing, bool may_be_split, Shape *shape);

void shape_print(Text *text, const Shape *shape);

#endif
