/* A packing with few gaps is a tiling with as many extra monominoes, which the finder seeks on any board. */
#ifndef TILING_SQUARES_PACK_FILLER_H
#define TILING_SQUARES_PACK_FILLER_H

#include "squares/pack/search.h"

/* Spends about `work` nanoseconds on a packing that meets the standing's bound. */
bool filler_run(Job *job, const Field *field, uint64_t work, uint64_t stream, Standing *standing);

#endif
