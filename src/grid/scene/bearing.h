/* Orders by straight lines, on any grid. */
#ifndef TILING_GRID_SCENE_BEARING_H
#define TILING_GRID_SCENE_BEARING_H

#include "exact/order/order.h"
#include "grid/scene/scene.h"

/* A way to read a box of cells: along its longest side first, so that the cuts across it are small. */
typedef struct Bearing {
    Space space;
    Place corner, weights;
} Bearing;

bool bearing_of_open_cells(Job *job, const Field *field, Bearing *bearing);

/* The cell's number in that reading. */
uint32_t bearing_rank(const Bearing *bearing, uint32_t cell);

/* An OrderStrategy for a field with a scene: the bearing, the lines of the lattice in each direction, and
 * then the graph. */
bool order_on_grid(OrderSearch *search);

#endif
