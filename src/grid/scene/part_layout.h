/* How a part's cells lie on the board. */
#ifndef TILING_GRID_SCENE_PART_LAYOUT_H
#define TILING_GRID_SCENE_PART_LAYOUT_H

#include "exact/field/parts.h"
#include "grid/scene/scene.h"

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
