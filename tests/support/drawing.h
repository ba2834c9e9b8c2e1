/* Boards for tests, and a plain backtracking counter. None of it shares code with the extension. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { DRAWING_SIDE = 128 };

/* '.' is a cell of the board or piece, and '#' is not. */
typedef struct Drawing {
    int h, w;
    char cell[DRAWING_SIDE][DRAWING_SIDE];
} Drawing;

void drawing_fill(Drawing *drawing, int h, int w, char cell);
void drawing_paint(Drawing *drawing, int top, int left, int h, int w, char cell);
void drawing_read(Drawing *drawing, const char *rows_text);
int drawing_area(const Drawing *drawing);

/* Blocks about `percent` of the cells, then a few more until the area is a multiple of `unit`. */
void drawing_random(Drawing *drawing, int h, int w, int percent, int unit);

/* One of the 8 turns and flips. Those below 4 are turns. */
void drawing_orient(const Drawing *drawing, int orientation, Drawing *result);

/* rows_text that lasts until the next call. */
const char *drawing_text(const Drawing *drawing);

enum { REFERENCE_MOST_SHAPES = 160, REFERENCE_MOST_CELLS = 12 };

typedef struct ReferenceShape {
    int piece, size, row[REFERENCE_MOST_CELLS], column[REFERENCE_MOST_CELLS];
} ReferenceShape;

typedef struct ReferenceMove {
    int shape, row, column;
} ReferenceMove;

/* Starts as `{0}`. */
typedef struct Reference {
    ReferenceShape shapes[REFERENCE_MOST_SHAPES];
    int shape_count, piece_count;
    int supply[REFERENCE_MOST_SHAPES]; /* negative for unlimited */
    void (*on_tiling)(const struct Reference *reference);
    ReferenceMove moves[400];
    int move_count;
} Reference;

/* Adds a piece in its first 1, 4 or 8 orientations. False if it shares one with another and either is
 * limited. */
bool reference_add(Reference *reference, const Drawing *piece, int orientations, int supply);
void reference_add_l_tromino(Reference *reference);

/* Starts the reference afresh with a few random pieces, and gives the `pieces` text for them. With `limited`,
 * some have a supply. */
const char *reference_random(Reference *reference, bool limited);

/* The same with up to 10 pieces, none smaller than `least_size`, which is at most 4. */
const char *reference_random_many(Reference *reference, int least_size);

/* Scatters up to `tries` of the pieces on a blocked board, and frees the cells under them. */
void reference_scatter(Reference *reference, Drawing *board, int h, int w, int tries);

bool reference_fits(const Reference *reference, const Drawing *board, ReferenceMove move);
void reference_paint(const Reference *reference, Drawing *board, ReferenceMove move, char cell);
uint64_t reference_count(Reference *reference, Drawing *board);
