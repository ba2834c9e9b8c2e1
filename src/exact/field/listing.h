/* Placements given one by one, for puzzles whose moves are not just shapes at an offset. */
#ifndef TILING_EXACT_FIELD_LISTING_H
#define TILING_EXACT_FIELD_LISTING_H

#include "base/grid.h"
#include "base/job.h"

/* It covers any 1 to PIECE_MOST_CELLS different cells, and takes that many copies from a piece's supply. */
typedef struct Listed {
    uint32_t first_cell; /* in Listing.cells */
    uint16_t piece, size;
    uint8_t copies;
} Listed;

/* Starts as `{0}`. */
typedef struct Listing {
    Listed *items;
    uint32_t *cells;
    size_t count, capacity, cell_count, cell_capacity;
    /* The items that cover cell c are options[first_option[c]] up to options[first_option[c + 1]]. */
    uint32_t *first_option, *options;
    size_t most_options;
} Listing;

bool listing_add(Job *job, Listing *listing, const uint32_t *cells, size_t size, size_t piece, size_t copies);

/* Fills in the options, once all items are added. */
bool listing_index(Job *job, Listing *listing, Grid grid);

#endif
