/* What a sweep is expected to take, on one core of a common machine. */
#ifndef TILING_BASE_COST_H
#define TILING_BASE_COST_H

#include "base/compiler.h"

typedef struct Cost {
    double nanoseconds, bytes;
} Cost;

/* One step of a sparse sweep with L-trominoes, which reach 29% of the patterns of a frontier's `width` cells.
 */
static inline Cost sparse_step_cost(size_t width, double count_bits) {
    double frontiers = 1 + 0.29 * power_of_two(width), limbs = 1 + count_bits / 64;
    return (Cost){60 + frontiers * (7 + limbs), frontiers * 16 * (1 + limbs)};
}

#endif
