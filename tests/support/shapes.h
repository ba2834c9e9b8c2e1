/* Thin shapes in large boxes, with corridors `side` cells wide. Each has an area that is a multiple of 3. */
#pragma once

#include "support/drawing.h"

typedef enum ShapeKind { FRAME, CROSS, BAND, COMB, SNAKE, SPIRAL, ROOMS, SHAPE_KINDS } ShapeKind;

const char *shape_name(ShapeKind kind);
void shape_draw(Drawing *drawing, ShapeKind kind, int size, int side);
