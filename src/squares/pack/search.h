/* A depth-first search for a packing within a budget of gaps. What one run learns serves all later ones. */
#ifndef TILING_SQUARES_PACK_SEARCH_H
#define TILING_SQUARES_PACK_SEARCH_H

#include "exact/sweep/layer.h"
#include "squares/pack/front.h"

/* What is known of a field's best packing. It is proved once the two numbers meet. */
typedef struct Standing {
    uint32_t bound, gaps; /* gaps is GAPS_IMPOSSIBLE until a packing is found */
    Placements laid;
} Standing;

typedef struct Visit Visit;

typedef struct PackSearch {
    Front front;
    Layer memo; /* the states met, each with the fewest gaps known to lie ahead of it */
    uint64_t *state;
    Visit *path;
    size_t depth, capacity;
} PackSearch;

bool search_start(Job *job, const Field *field, PackSearch *search);

/* Frees what it has learnt. It can still run. */
void search_forget(Job *job, PackSearch *search);

/* Finds a packing with at most `budget` gaps, or raises the bound above that, or gives up after about `work`
 * nanoseconds. */
bool search_run(Job *job, PackSearch *search, uint32_t budget, uint64_t work, Standing *standing);

#endif
