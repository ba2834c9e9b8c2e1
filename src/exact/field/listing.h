/* Placements given one by one, for problems whose placements are not just shapes at an offset. */
#ifndef TILING_EXACT_FIELD_LISTING_H
#define TILING_EXACT_FIELD_LISTING_H

#include "exact/field/field.h"

/* Starts as `{field}`, with the field's items, their ranges and its open cells set. */
typedef struct Listing {
    Field *field;
    Footprint *footprints;
    uint32_t *items;
    size_t count, capacity, item_count, item_capacity;
} Listing;

/* Adds the next shape. Its items come in any order: at least one open cell, and no local item twice. */
bool listing_add(Job *job, Listing *listing, const uint32_t *items, size_t count);

/* Leaves the next shape's number unused: it fits nowhere. */
bool listing_skip(Job *job, Listing *listing);

/* Makes those the field's placements. */
bool listing_finish(Job *job, Listing *listing);

#endif
