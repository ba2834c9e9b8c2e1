/* How a part's cells lie on the board. */
#ifndef TILING_GRID_SCENE_PART_LAYOUT_H
#define TILING_GRID_SCENE_PART_LAYOUT_H

#include "exact/field/parts.h"
#include "grid/scene/scene.h"

static inline Box box_around(Grid grid, uint32_t centre, uint32_t radius) {
    uint32_t row = centre / grid.width, column = centre % grid.width;
    Box box = {row - MIN(row, radius), column - MIN(column, radius), {0, 0}};
    box.size =
        (Grid){MIN(row + radius + 1, grid.height) - box.top, MIN(column + radius + 1, grid.width) - box.left};
    return box;
}

static inline bool box_has(Box box, uint32_t row, uint32_t column) {
    return row - box.top < box.size.height && column - box.left < box.size.width;
}

/* The board's number for a cell that is numbered within the box. */
static inline uint32_t box_cell(Box box, Grid grid, uint32_t cell) {
    return (box.top + cell / box.size.width) * grid.width + box.left + cell % box.size.width;
}

bool part_bounds(Job *job, Grid grid, Part part, Box *box);

/* The position of the cell above or left of that at `position`; part.count outside the part. */
static inline size_t part_above(Grid grid, Part part, size_t position) {
    uint32_t cell = part.items[position];
    return cell < grid.width ? part.count : part_position(part, cell - grid.width);
}

static inline size_t part_left(Grid grid, Part part, size_t position) {
    uint32_t cell = part.items[position];
    return cell % grid.width == 0 ? part.count : part_position(part, cell - 1);
}

/* For each position, the side (up to 255) of the largest square with its lower right corner there. One more
 * entry, a 0, follows. A square that spans several parts may count for less. */
uint8_t *part_squares(Job *job, Grid grid, Part part);

/* The greatest of those sides, or 0 on failure. */
size_t part_largest_square(Job *job, Grid grid, Part part);

#endif
