/* A task's cells as a chessboard, read line by line. Each white cell is an unknown, and each black cell an
 * equation among its neighbours. */
#ifndef TILING_SQUARES_DETERMINANT_RULING_H
#define TILING_SQUARES_DETERMINANT_RULING_H

#include "grid/scene/engine.h"

typedef struct Ruling {
    const Task *task;
    bool is_transposed; /* the lines are columns */
} Ruling;

/* A cell. The weight of its edge to each neighbour is 1 or -1, or 0 where it has none. */
typedef struct Vertex {
    uint32_t line, place;
    int8_t back, ahead, left, right;
    bool is_black;
} Vertex;

static inline uint32_t ruling_lines(Ruling ruling) {
    return ruling.is_transposed ? ruling.task->bounds.size.width : ruling.task->bounds.size.height;
}

static inline uint32_t ruling_places(Ruling ruling) {
    return ruling.is_transposed ? ruling.task->bounds.size.height : ruling.task->bounds.size.width;
}

static inline Vertex site_transposed(Vertex site) {
    return (Vertex){site.place, site.line, site.left, site.right, site.back, site.ahead, site.is_black};
}

/* The sign of an upright edge alternates along the task's own cells in its upper row. Every tiling then has
 * the same sign in the determinant, whatever the holes. */
static inline Vertex ruling_site(Ruling ruling, size_t position) {
    Part part = ruling.task->part;
    Grid grid = ruling.task->grid;
    uint32_t cell = part.items[position], width = grid.width, row = cell / width, column = cell % width;
    size_t above = part_above(grid, part, position);
    Vertex site = {row - ruling.task->bounds.top, column - ruling.task->bounds.left};
    site.is_black = (row + column) % 2 == 0;
    if (above < part.count) site.back = above % 2 ? -1 : 1;
    if (row + 1 < grid.height && part_position(part, cell + width) < part.count)
        site.ahead = position % 2 ? -1 : 1;
    if (part_left(grid, part, position) < part.count) site.left = 1;
    if (column + 1 < width && part_position(part, cell + 1) < part.count) site.right = 1;
    return ruling.is_transposed ? site_transposed(site) : site;
}

/* A black cell's equation gives the unknown ahead of it. Sources are the unknowns that none gives, and sinks
 * the equations that give none. */
static inline bool site_is_source(Vertex site) { return !site.is_black && !site.back; }
static inline bool site_is_sink(Vertex site) { return site.is_black && !site.ahead; }

#endif
