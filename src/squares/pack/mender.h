/* Improves a packing a window at a time: lifts the pieces near a gap, and packs their cells again exactly.
 * Gaps can only be filled once enough of them are in one window. So where none is filled, they are carried
 * towards another. */
#ifndef TILING_SQUARES_PACK_MENDER_H
#define TILING_SQUARES_PACK_MENDER_H

#include "squares/pack/search.h"

/* Spends about `work` nanoseconds, or less if it meets the standing's bound. The result depends only on the
 * arguments. */
bool mender_run(Job *job, const Field *field, uint64_t work, uint64_t stream, Standing *standing);

#endif
