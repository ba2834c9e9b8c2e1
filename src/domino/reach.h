/* The positions that sliding can reach.
 *
 * A slide moves the hole two cells, over a domino that points at it. That domino lies on the hole's new cell
 * and points back to its old one, so every cell can be entered from one cell only: the positions form a
 * tree, the hole's cell names a position, and the search needs no record of where it has been. */
#ifndef TILING_DOMINO_REACH_H
#define TILING_DOMINO_REACH_H

#include "domino/layout.h"

typedef struct Reach {
    uint32_t *holes; /* the hole's cell in each position, nearest first, beginning with the start */
    size_t positions, most_slides;
} Reach;

bool reach_find(Job *job, const Layout *layout, Reach *reach);

#endif
