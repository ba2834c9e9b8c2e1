/* Thin shapes in large boxes, with corridors `side` cells wide. Each has an area that is a multiple of 3. */
#ifndef TILING_TESTS_SHAPES_H
#define TILING_TESTS_SHAPES_H

#include "support/drawing.h"

typedef enum ShapeKind { FRAME, CROSS, BAND, COMB, SNAKE, SPIRAL, ROOMS, SHAPE_KINDS } ShapeKind;

const char *shape_name(ShapeKind kind);
void shape_draw(Drawing *drawing, ShapeKind kind, int size, int side);

#endif
