/* Every solution in turn. The search, the finder and the walk take turns to find the first. The search then
 * goes on by itself, and the walk from where either of the others has come. */
#ifndef TILING_COVER_LISTER_H
#define TILING_COVER_LISTER_H

#include "cover/planned.h"
#include "exact/search/search.h"
#include "exact/solutions/walk.h"
#include "exact/symmetry/group.h"
#include "grid/scene/scene.h"

typedef struct Lister {
    Planned planned;
    Walk walk;
    Incidence incidence;
    Search search;
    bool has_begun, is_searching; /* the search found the first */
    Placements found;             /* by the search or the finder */
    /* Where a piece is pinned (see orbits.h), each solution found is followed by its images. */
    bool is_pinned;
    Group group;
    Placement *pin_images; /* per member */
    size_t next_member;    /* 0 between solutions */
    PieceSet sorted;       /* for a puzzle: its pieces in an order that does not depend on their spelling */
    uint16_t *given_shape; /* and per shape of those, its number in the puzzle's own set */
    Placements solution;   /* after lister_next: all its placements */
} Lister;

/* The first takes the field over. A Lister must not be moved. */
bool lister_start(Job *job, const Field *field, Lister *lister);
bool lister_start_puzzle(Job *job, const Puzzle *puzzle, Lister *lister);

/* False at the end, and on an error. */
bool lister_next(Job *job, Lister *lister);

#endif
