/* How many cells every packing must leave uncovered, by area and by colours. */
#ifndef TILING_SQUARES_PACK_BOUND_H
#define TILING_SQUARES_PACK_BOUND_H

#include "grid/scene/scene.h"

bool bound_gaps(Job *job, const Field *field, uint32_t *gaps);

#endif
