/* A puzzle while it is being solved: the cells still open, the supply left, and every placement that fits. */
#ifndef TILING_EXACT_FIELD_FIELD_H
#define TILING_EXACT_FIELD_FIELD_H

#include "exact/field/listing.h"
#include "grid/model/board.h"
#include "grid/model/pieces.h"

typedef struct Puzzle {
    Board board;
    const PieceSet *pieces;
    Placements placed; /* already played: on free cells, apart, and within the supply */
} Puzzle;

/* One way for a cell to be covered: by the cell of `shape` that lies `offset` cells after the anchor. */
typedef struct Option {
    uint32_t offset;
    uint16_t shape;
    uint8_t joins; /* the sides of that cell on which the shape goes on */
} Option;
enum { JOINS_LEFT = 1, JOINS_ABOVE = 2 };

/* The placements come in one of two forms. Usually they are every shape at every anchor where it fits, which
 * takes a bit each. With a Listing, a Placement's anchor is the number of its item, and it has no shape. Code
 * that goes by field_option, field_cell, field_size and field_piece serves both. */
typedef struct Field {
    Grid grid;
    const PieceSet *pieces;
    uint8_t *is_open;
    size_t open_cells;
    int32_t *supply; /* per piece: the most copies still to be laid, or SUPPLY_UNLIMITED */
    int32_t *least;  /* and the fewest; 0 where the supply is unlimited */
    uint8_t *fits;   /* a bit per shape and anchor, in planes of 8 shapes */
    Option *options;
    const Listing *listing;
    size_t most_options; /* of any cell */
    Placements settled;  /* the pieces played and those found to be forced */
    /* If not NULL, each placement of one piece stands for so many tilings; see field_repeats. */
    uint8_t *repeats;
    size_t repeated_piece;
} Field;

/* Lays the played pieces. No placement fits until field_fit or field_list has run. */
bool field_open(Job *job, const Puzzle *puzzle, Field *field);
bool field_fit(Job *job, Field *field);

/* The items must lie on open cells. */
bool field_list(Job *job, Field *field, Listing *listing);

/* Covers the placement's cells for good and takes its piece from the supply. */
bool field_settle(Job *job, Field *field, Placement placement);

/* For a search that lays pieces and lifts them again. These leave `fits` and the supply as they are. */
void field_set_open(Field *field, Placement placement, bool is_open);
bool field_is_vacant(const Field *field, Placement placement);

/* The vacant placements that cover the cell, counted up to `most`. Adds its cost to *work. */
size_t field_count_vacant(const Field *field, uint32_t cell, size_t most, size_t *work);

bool field_has_limited_supply(const Field *field);

static inline uint8_t *field_fit_byte(const Field *field, Placement placement) {
    ASSERT(!field->listing);
    return &field->fits[placement.shape / 8 * grid_cells(field->grid) + placement.anchor];
}

static inline bool field_fits(const Field *field, Placement placement) {
    return *field_fit_byte(field, placement) >> placement.shape % 8 & 1;
}

static inline void field_drop(Field *field, Placement placement) {
    *field_fit_byte(field, placement) &= (uint8_t) ~(1U << placement.shape % 8);
}

/* A piece has at most 8 shapes, and they stand together. */
static inline uint8_t *field_repeats(const Field *field, Placement placement) {
    return &field->repeats[(size_t)placement.anchor * TURNS_AND_FLIPS + placement.shape % TURNS_AND_FLIPS];
}

/* Trying every option below most_options gives each placement that covers the cell, once. */
static inline bool field_option(const Field *field, uint32_t cell, size_t option, Placement *placement) {
    if (field->listing) {
        const uint32_t *first = &field->listing->first_option[cell];
        bool exists = option < first[1] - first[0];
        *placement = (Placement){exists ? field->listing->options[first[0] + option] : 0, 0};
        return exists;
    }
    *placement = (Placement){cell - field->options[option].offset, field->options[option].shape};
    return placement->anchor <= cell && field_fits(field, *placement);
}

/* How many placements cover the cell. */
static inline uint32_t field_count_options(const Field *field, uint32_t cell) {
    uint32_t options = 0;
    Placement placement;
    for (size_t option = 0; option < field->most_options; option++)
        options += field_option(field, cell, option, &placement);
    return options;
}

static inline uint32_t field_cell(const Field *field, Placement placement, size_t i) {
    const Listing *listing = field->listing;
    return listing ? listing->cells[listing->items[placement.anchor].first_cell + i]
                   : placement_cell(field->pieces, field->grid, placement, i);
}

static inline size_t field_size(const Field *field, Placement placement) {
    return field->listing ? field->listing->items[placement.anchor].size
                          : placement_size(field->pieces, placement);
}

static inline size_t field_piece(const Field *field, Placement placement) {
    return field->listing ? field->listing->items[placement.anchor].piece
                          : field->pieces->shapes[placement.shape].piece;
}

/* How many of that piece it takes. */
static inline int32_t field_copies(const Field *field, Placement placement) {
    return field->listing ? field->listing->items[placement.anchor].copies : 1;
}

static inline int32_t *field_supply(const Field *field, Placement placement) {
    return &field->supply[field_piece(field, placement)];
}

#endif
