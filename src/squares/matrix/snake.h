/* The route of the matrix sweep: along each line of the board in turn, there and back like a snake.
 *
 * The lines are cut into windows, and a pass sweeps one window of one line. At the board's edge it sweeps
 * that window of two lines, and turns round. With three windows, the passes are
 *
 *     0 0 0 1 1 1 2 2 2
 *     4 4 4 3 3 3 2 2 2
 *     4 4 4 5 5 5 6 6 6
 */
#ifndef TILING_SQUARES_MATRIX_SNAKE_H
#define TILING_SQUARES_MATRIX_SNAKE_H

#include "exact/sweep/plan.h"
#include "grid/scene/engine.h"

/* A line crosses the box, straight or at a slant of one row a column. Slanted lines make a wider frontier for
 * most pieces, but on a square only the middle ones are long. */
typedef struct Route {
    bool is_transposed; /* the lines cross the rows instead of the columns */
    int slant;          /* -1, 0 or 1 */
    uint32_t windows;   /* at least 2 */
    uint32_t
        end_cells; /* in the first window and, if there are more than 2, in the last; the rest are even */
} Route;

/* How many lines there are, and how long they are with their blocked cells. */
static inline Grid route_size(Route route, Box bounds) {
    Grid size = grid_oriented(bounds.size, route.is_transposed);
    return (Grid){size.height + (route.slant ? size.width - 1 : 0), size.width};
}

/* The line on which a cell lies, and its place along that. */
Point route_place(Route route, Box bounds, Point cell);

typedef struct Snake {
    Plan plan;
    size_t windows, passes;
    uint32_t *first_step; /* per pass, and one more */
    uint64_t *touched;    /* per pass: the bits of the key that it can look at or change */
} Snake;

/* The sweep can follow it only if plan.key_words is 1. */
bool snake_make(Job *job, const Task *task, Route route, Snake *snake);

static inline bool snake_turns(const Snake *snake, size_t pass) { return pass % (snake->windows - 1) == 0; }

/* The bits that no pass after this one touches, until the snake is back in this window. */
uint64_t snake_left_behind(const Snake *snake, size_t pass);

#endif
