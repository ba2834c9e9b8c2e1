/* Lays the placements that are the only way to cover some cell, and those that they force in turn. */
#ifndef TILING_EXACT_FIELD_FORCED_H
#define TILING_EXACT_FIELD_FORCED_H

#include "exact/field/field.h"

/* A cell that nothing can cover. */
typedef struct DeadCell {
    bool is_found, is_after_forcing;
    uint32_t cell;
} DeadCell;

bool forced_settle(Job *job, Field *field, DeadCell *dead);

#endif
