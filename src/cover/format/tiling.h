/* A whole or partial tiling as users see it: pieces that are lists of cells. */
#ifndef TILING_COVER_FORMAT_TILING_H
#define TILING_COVER_FORMAT_TILING_H

#include "cover/field/field.h"

typedef struct Tiling {
    Grid grid;
    uint32_t *piece_at; /* per cell: the piece's number, from 1, or 0 */
    uint32_t *cells;    /* piece after piece, each in reading order */
    uint32_t *ends;     /* piece n has the cells from ends[n - 1] to ends[n] */
    uint32_t pieces;
} Tiling;

/* Reads JSON such as [[[1,1],[1,2]]]. The pieces must be connected, on free cells and apart. Blank text has
 * none. */
bool tiling_parse(Job *job, const char *name, Span text, const Board *board, Tiling *tiling);

/* Finds each piece of the tiling in the puzzle's set, and makes them the puzzle's placed pieces. */
bool tiling_play(Job *job, const Tiling *tiling, Puzzle *puzzle);

/* The field's settled pieces and these, in the order of their first cells. */
bool tiling_of(Job *job, const Field *field, const Placements *more, Tiling *tiling);

void tiling_print_piece(Text *json, Grid grid, const uint32_t *cells, size_t count);
void tiling_print(Text *json, const Tiling *tiling);

/* A colour for each piece's number. Pieces that touch, even at a corner, differ. The first `palette` colours
 * are used in turn, and one beyond them only where all those are taken. */
uint8_t *tiling_colours(Job *job, const Tiling *tiling, unsigned palette);

/* The board in letters, one row a line. The tiling must be whole. */
void tiling_print_letters(Text *text, const Tiling *tiling);

bool tiling_print_svg(Text *svg, const Board *board, const Tiling *tiling);

/* Room for a tiling of up to that many cells. */
bool tiling_start(Job *job, Grid grid, size_t cells, Tiling *tiling);

#endif
