/* The rows of boardcover_tilings. The first comes from the finder, and the walk goes on from there. */
#ifndef TILING_COVER_LISTER_H
#define TILING_COVER_LISTER_H

#include "exact/solutions/walk.h"
#include "exact/symmetry/group.h"

typedef struct Lister {
    PieceSet sorted;       /* the pieces in an order that does not depend on their spelling */
    uint16_t *given_shape; /* per shape of those: its number in the puzzle's own set */
    Walk walk;
    bool is_walking, has_begun;
    Placements found;
    /* Where a piece is pinned (see orbits.h), each tiling found is followed by its images. */
    bool is_pinned;
    Group group;
    unsigned images_left; /* a bit for each member of the group */
    Placements tiling;    /* after lister_next: all its pieces, from the puzzle's own set */
} Lister;

/* A Lister must not be moved. */
bool lister_start(Job *job, const Puzzle *puzzle, Lister *lister);

/* False at the end, and on an error. */
bool lister_next(Job *job, Lister *lister);

#endif
