/* A shape as text: a drawing such as `###/.#.`, whose layers are joined by `|`, or the size of a box. */
#ifndef TILING_GRID_MODEL_SHAPE_TEXT_H
#define TILING_GRID_MODEL_SHAPE_TEXT_H

#include "base/text.h"
#include "grid/model/shape.h"

/* The character that marks the cells of a drawing: '#', or the one letter of several rows. 0 if the trimmed
 * text is no drawing. */
char shape_ink(Job *job, Span text);

/* These two return NULL, or what is wrong, as the end of a sentence. */
const char *shape_parse(const Lattice *lattice, Span drawing, char ink, bool may_be_split, ShapeRoom *room,
                        Shape *shape);
const char *shape_box(int64_t rows, int64_t columns, int64_t layers, ShapeRoom *room, Shape *shape);

void shape_print(Text *text, const Lattice *lattice, const Shape *shape);

#endif
