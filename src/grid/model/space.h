/* Where a board lies: its grid and its size. Cells are numbered in reading order, layer after layer. */
#ifndef TILING_GRID_MODEL_SPACE_H
#define TILING_GRID_MODEL_SPACE_H

#include "base/grid.h"
#include "grid/model/lattice.h"

typedef struct Space {
    const GridKind *kind;
    uint32_t rows, columns, layers;
} Space;

static inline Space space_flat(Grid grid) { return (Space){GRID_KINDS, grid.height, grid.width, 1}; }
static inline bool space_is_flat_squares(Space space) { return space.kind == GRID_KINDS; }
static inline bool space_wraps(Space space) { return space.kind->joins_columns; }

/* The layers one below the other, as in the board's text. */
static inline Grid space_stacked(Space space) { return (Grid){space.rows * space.layers, space.columns}; }

static inline Place space_place(Space space, uint32_t cell) {
    uint32_t row = cell / space.columns, layer = space.layers > 1 ? row / space.rows : 0;
    return (Place){(int32_t)(row - layer * space.rows), (int32_t)(cell % space.columns), (int32_t)layer};
}

/* Whether the rows are upside down at this place, which may lie beyond a seam. */
static inline bool space_is_upside_down(Space space, Place place) {
    return space.kind->is_twisted && divide_down(place.column, (int32_t)space.columns) % 2 != 0;
}

/* Finds the cell at a place, which may lie beyond a seam. False if it is off the board. */
bool space_cell(Space space, Place place, uint32_t *cell);

/* Lists the cells that share a side with this one, and returns how many. Across a short way round, one may
 * come twice. */
size_t space_neighbours(Space space, uint32_t cell, uint32_t beside[MOST_SIDES]);

/* Whether neighbours differ in the parity of row + column + layer, across the seams too. */
bool space_is_chequered(Space space);

/* For a message, such as "row 2, column 3". */
typedef struct CellName {
    char text[56];
} CellName;
CellName space_name_cell(Space space, uint32_t cell);

#endif
