/* Where a board's cells lie in its picture, and all that is drawn but the pieces. Layers stand side by side,
 * a few to a row. */
#ifndef TILING_GRID_FORMAT_CANVAS_H
#define TILING_GRID_FORMAT_CANVAS_H

#include "base/svg.h"
#include "grid/model/board.h"

typedef struct Canvas {
    Space space;
    Spot margin, layer_step; /* before the first cell of a layer, and from one layer to the next */
    uint32_t layers_across;
    Spot size;
} Canvas;

Canvas canvas_of(Space space);

/* A corner of a cell, and its centre. */
Spot canvas_corner(const Canvas *canvas, uint32_t cell, unsigned corner);
Spot canvas_centre(const Canvas *canvas, uint32_t cell);

/* Opens the picture. It names the layers, and shows by arrows which edges are joined. */
void canvas_start(Text *svg, const Canvas *canvas);

/* Appends the pattern, with the spot in place of its first two '@'. */
static inline void canvas_spot(Text *svg, const char *pattern, Spot spot) {
    svg_fill_in(svg, pattern, (size_t[]){(size_t)spot.x, (size_t)spot.y});
}

#endif
