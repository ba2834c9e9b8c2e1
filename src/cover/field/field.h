/* A puzzle while it is being solved: the cells still open, the supply left, and every placement that fits. */
#ifndef TILING_COVER_FIELD_FIELD_H
#define TILING_COVER_FIELD_FIELD_H

#include "cover/model/board.h"
#include "cover/model/pieces.h"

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

typedef struct Field {
    Grid grid;
    const PieceSet *pieces;
    uint8_t *is_open;
    size_t open_cells;
    int32_t *supply; /* per piece */
    uint8_t *fits;   /* a bit per shape and anchor, in planes of 8 shapes */
    Option *options;
    size_t most_options;
    Placements settled; /* the pieces played and those found to be forced */
    uint32_t *marks;    /* a number per cell, for whichever step runs now */
} Field;

/* Lays the played pieces. No placement fits until field_fit has run. */
bool field_open(Job *job, const Puzzle *puzzle, Field *field);
bool field_fit(Job *job, Field *field);

/* Covers the placement's cells for good and takes its piece from the supply. */
bool field_settle(Job *job, Field *field, Placement placement);

/* For a search that lays pieces and lifts them again. These leave `fits` and the supply as they are. */
void field_set_open(Field *field, Placement placement, bool is_open);
bool field_is_vacant(const Field *field, Placement placement);

/* The vacant placements that cover the cell, counted up to `most`. Adds its cost to *work. */
size_t field_count_vacant(const Field *field, uint32_t cell, size_t most, size_t *work);

bool field_has_limited_supply(const Field *field);

static inline uint8_t *field_fit_byte(const Field *field, Placement placement) {
    return &field->fits[placement.shape / 8 * grid_cells(field->grid) + placement.anchor];
}

static inline bool field_fits(const Field *field, Placement placement) {
    return *field_fit_byte(field, placement) >> placement.shape % 8 & 1;
}

/* Trying every option below most_options gives each placement that covers the cell, once. */
static inline bool field_option(const Field *field, uint32_t cell, size_t option, Placement *placement) {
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
    return placement_cell(field->pieces, field->grid, placement, i);
}

static inline size_t field_size(const Field *field, Placement placement) {
    return placement_size(field->pieces, placement);
}

static inline int32_t *field_supply(const Field *field, Placement placement) {
    return &field->supply[field->pieces->shapes[placement.shape].piece];
}

#endif
