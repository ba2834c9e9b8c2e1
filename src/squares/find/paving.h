/* Lays bricks over a board's open stretches, in a grid. What is left lies around the holes and along the rim,
 * and is narrow enough to be searched. */
#ifndef TILING_SQUARES_FIND_PAVING_H
#define TILING_SQUARES_FIND_PAVING_H

#include "squares/find/bricks.h"

/* Opens a new field on the open cells of `whole`, which are those of the part, and settles the bricks' pieces
 * on it; none if no brick finds room. Each later attempt leaves a wider margin. */
bool paving_lay(Job *job, const Bricks *bricks, const Field *whole, Part part, uint32_t attempt,
                Field *field);

#endif
