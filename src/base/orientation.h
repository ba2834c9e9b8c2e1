/* The eight turns and flips of the plane. 0 to 3 are quarter turns clockwise, and 4 to 7 the same turns after
 * a flip from left to right. */
#ifndef TILING_BASE_ORIENTATION_H
#define TILING_BASE_ORIENTATION_H

#include "base/grid.h"

enum { TURNS = 4, TURNS_AND_FLIPS = 8 };

typedef struct Point {
    int32_t row, column;
} Point;

static inline Grid grid_oriented(Grid grid, unsigned orientation) {
    return orientation % 2 ? (Grid){grid.width, grid.height} : grid;
}

/* Where a point of the grid lies in the oriented grid. A grid of one cell turns points about the origin. */
static inline Point point_oriented(Point point, Grid grid, unsigned orientation) {
    Point opposite = {(int32_t)grid.height - 1 - point.row, (int32_t)grid.width - 1 - point.column};
    if (orientation >= TURNS) {
        int32_t column = point.column;
        point.column = opposite.column;
        opposite.column = column;
    }
    switch (orientation % TURNS) {
    case 0: return point;
    case 1: return (Point){point.column, opposite.row};
    case 2: return opposite;
    default: return (Point){opposite.column, point.row};
    }
}

static inline Point point_of(Grid grid, uint32_t cell) {
    return (Point){(int32_t)(cell / grid.width), (int32_t)(cell % grid.width)};
}

static inline uint32_t point_cell(Grid grid, Point point) {
    return (uint32_t)point.row * grid.width + (uint32_t)point.column;
}

/* The number, in the oriented grid, of a point of the grid. */
static inline uint32_t cell_oriented(Point point, Grid grid, unsigned orientation) {
    return point_cell(grid_oriented(grid, orientation), point_oriented(point, grid, orientation));
}

#endif
