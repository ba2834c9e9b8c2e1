/* Finds one tiling of a board of any size, patch by patch, in memory linear in the board. Where a patch
 * cannot be covered, the pieces around it are lifted and a larger one is tried. */
#ifndef TILING_SQUARES_FIND_FINDER_H
#define TILING_SQUARES_FIND_FINDER_H

#include "squares/find/patch.h"

/* Gives up once it has spent about `work` nanoseconds on patches that failed. OUTCOME_NONE is a proof. With
 * OUTCOME_FOUND, the pieces that cover the open cells are added to `laid`. The result depends only on the
 * field, `work` and `stream`. */
bool finder_run(Job *job, const Field *field, uint64_t work, uint64_t stream, Placements *laid,
                Outcome *outcome);

#endif
