/* A board of free and blocked cells, and its text form. */
#ifndef TILING_GRID_MODEL_BOARD_H
#define TILING_GRID_MODEL_BOARD_H

#include "base/grid.h"
#include "base/text.h"

typedef struct Board {
    Grid grid;
    uint8_t *is_free; /* 1 or 0 per cell */
} Board;

/* A rectangle within a board. */
typedef struct Box {
    uint32_t top, left;
    Grid size;
} Box;

/* A board with every cell free, or every cell blocked. */
bool board_filled(Job *job, Grid grid, bool is_free, Board *board);

/* Reads and checks rows_text. */
bool board_parse(Job *job, Grid grid, Span rows_text, Board *board);

/* Whether the character ends a row of rows_text. */
bool board_is_separator(uint32_t character);

/* Writes rows_text, with the rows joined by '/'. */
void board_print(Text *text, const Board *board);

/* The smallest box around the free cells; of size 0 if there is none. */
Box board_bounds(const Board *board);

#endif
