/* A brick is a small rectangle that the pieces in unlimited supply can tile. Pieces that tile only in rigid
 * patterns are easy to lay a brick at a time. */
#ifndef TILING_SQUARES_FIND_BRICKS_H
#define TILING_SQUARES_FIND_BRICKS_H

#include "grid/scene/part_layout.h"

enum { BRICK_MOST_SIDE = 48 };

/* Either it has a tiling of its own, or it is two bricks, of which the first has the size `first`. */
typedef struct Brick {
    bool is_known;
    Grid first;
    Placements tiling; /* on a board of its own size */
} Brick;

typedef struct Bricks {
    Brick of[BRICK_MOST_SIDE + 1][BRICK_MOST_SIDE + 1]; /* by height and width */
} Bricks;

/* Searches the smallest rectangles first, for about `work` nanoseconds. The result depends only on the
 * field's pieces and on `work`. */
const Bricks *bricks_find(Job *job, const Field *field, uint64_t work);

/* A rectangle with no cells counts as a brick. */
static inline bool bricks_have(const Bricks *bricks, Grid size) {
    return grid_cells(size) == 0 || bricks->of[size.height][size.width].is_known;
}

/* Settles the pieces of a brick on the field, where its cells are open. */
bool bricks_lay(Job *job, const Bricks *bricks, Box box, Field *field);

#endif
