/* The size of a board, of either kind. Cell number r * width + c is row r, column c, counted from 0. */
#ifndef TILING_BASE_GRID_H
#define TILING_BASE_GRID_H

#include <stdbool.h>

#include "base/compiler.h"

enum { GRID_MOST_CELLS = 1 << 24 };

typedef struct Grid {
    uint32_t height, width;
} Grid;

static inline size_t grid_cells(Grid grid) { return (size_t)grid.height * grid.width; }

/* Whether these sides make a board of 1 to GRID_MOST_CELLS cells. */
static inline bool grid_allows(int64_t height, int64_t width) {
    return height >= 1 && width >= 1 && height <= GRID_MOST_CELLS / width;
}

/* Lists the cells that share an edge with this one, and returns how many. */
static inline size_t grid_neighbours(Grid grid, uint32_t cell, uint32_t beside[4]) {
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a grid has at least one column */
    size_t count = 0, column = cell % grid.width;
    if (cell >= grid.width) beside[count++] = cell - grid.width;
    if (column > 0) beside[count++] = cell - 1;
    if (column + 1 < grid.width) beside[count++] = cell + 1;
    if (cell + grid.width < grid_cells(grid)) beside[count++] = cell + grid.width;
    return count;
}

/* A cell in a message: `JOB_REJECT(job, "... at " CELL_FORMAT, CELL_ARGUMENTS(grid, cell))`. */
#define CELL_FORMAT "row %u, column %u"
#define CELL_ARGUMENTS(grid, cell)                                                                           \
    (unsigned)((cell) / (grid).width + 1), (unsigned)((cell) % (grid).width + 1)

#endif
