/* Pieces that tile only in rigid patterns defeat the finder's local repair. So most of a large flat board is
 * laid in bricks, and only the rest is searched. */
#pragma once

#include "exact/find/find.h"
#include "squares/squares.h"

/* A brick is a small rectangle that the pieces in unlimited supply can tile. */

enum { BRICK_MOST_SIDE = 48 };

/* Either it has a tiling of its own, or it is two bricks, of which the first has the size `first`. */
typedef struct Brick {
    bool is_known;
    Rect first;
    Options tiling; /* on a board of its own size */
} Brick;

typedef struct Bricks {
    Brick of[BRICK_MOST_SIDE + 1][BRICK_MOST_SIDE + 1]; /* by height and width */
} Bricks;

/* Searches for about `work` nanoseconds. The result depends only on the problem's pieces and on `work`. */
const Bricks *bricks_find(Job *job, const Problem *problem, uint64_t work);

/* A rectangle with no cells counts as a brick. */
static inline bool bricks_have(const Bricks *bricks, Rect size) {
    return rect_cells(size) == 0 || bricks->of[size.height][size.width].is_known;
}

/* Settles the pieces of a brick on the problem, where its cells are open. */
bool bricks_lay(Job *job, const Bricks *bricks, Box box, Problem *problem);

/* Opens `rest` on the open cells of `whole`, which are those of the component, and settles a grid of bricks
 * on it; none if no brick finds room. Each later attempt leaves a wider margin around the holes. */
bool bricks_lay_grid(Job *job, const Bricks *bricks, const Problem *whole, Component component,
                     uint32_t attempt, Problem *rest);
