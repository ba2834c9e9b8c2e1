/* The forms in which users give and get boards and tilings: contest files, JSON, pictures and SVG. */
#pragma once

#include "base/contest.h"
#include "grid/puzzle/puzzle.h"

/* BOARDCOVER's input: a count, then `h w` and the rows of each board.
 *
 * The count may be missing, and lines of other text may stand between boards. What must never pass for such a
 * note is a row: a row outside a board means that some size is wrong. */

/* Appends the next board's rows_text. False at the end of the file, and on an error. */
bool board_file_next(Contest *contest, Rect *rect, Text *rows_text);

/* For a file that fails to read: sure if a line 'h w' stands above a row, and alike on weaker signs. */
typedef enum Likeness { UNLIKE_BOARDS, LIKE_BOARDS, SURELY_BOARDS } Likeness;
Likeness board_file_likeness(Job *job, Span text);

/* A whole or partial tiling as users see it: pieces that are lists of cells. */

typedef struct Tiling {
    Space space;
    uint32_t *piece_at; /* per cell: the piece's number, from 1, or 0 */
    uint32_t *cells;    /* piece after piece, each in reading order */
    uint32_t *ends;     /* piece n has the cells from ends[n - 1] to ends[n] */
    uint32_t pieces;
    Point *point_at;        /* per cell, on a wrapped board: where its piece has it, maybe beyond a seam */
    const char *marks;      /* per cell, if it was read from a picture */
    const PieceSet *set;    /* NULL until it is known which piece is which */
    const uint16_t *shapes; /* piece n is the set's shape shapes[n - 1] */
    const uint8_t *is_open; /* optional: per cell, whether it is a gap if no piece lies there */
} Tiling;

static inline Point tiling_point(const Tiling *tiling, uint32_t cell) {
    return tiling->point_at ? tiling->point_at[cell] : space_point(tiling->space, cell);
}

/* What may stand for a piece, in the order of handing out. Those that look like another come last. */
#define TILING_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabdefghnqrt23456789ijkmuycpsvwxzlo01"

/* Reads JSON such as [[[1,1],[1,2]]], or a picture such as AA./#BB. The pieces must be connected, on free
 * cells and apart. Blank text has none. */
bool tiling_parse(Job *job, const char *name, Span text, const Board *board, Tiling *tiling);

/* Finds out which piece of the set each is, whatever the supplies. */
bool tiling_identify(Job *job, const char *name, const PieceSet *set, Tiling *tiling);

static inline size_t tiling_kind(const Tiling *tiling, uint32_t piece) {
    return tiling->set->shapes[tiling->shapes[piece - 1]].piece;
}

/* Finds each piece of the tiling in the puzzle's set, and makes them the puzzle's placed pieces. */
bool tiling_play(Job *job, Tiling *tiling, Puzzle *puzzle);

/* The pieces of a problem's options, in the order of their first cells. */
bool tiling_of(Job *job, const Puzzle *puzzle, const Options *laid, Tiling *tiling);

void point_print(Text *json, Space space, Point point);
void tiling_print_placement(Text *json, const Puzzle *puzzle, Option option); /* of a problem */
void tiling_print(Text *json, const Tiling *tiling);

/* A colour for each piece's number. Pieces that touch differ, on flat squares even at a corner. The first
 * `palette` colours are used in turn, and one beyond them only where all those are taken. */
uint8_t *tiling_colours(Job *job, const Tiling *tiling, unsigned palette);

/* Per piece's number, a letter that no piece beside it has. */
char *tiling_letters(Job *job, const Tiling *tiling);

/* The board with letters[n] on the cells of piece n, one row a line, and a blank line between layers. The
 * letters may be NULL once the Job has failed. */
void tiling_print_picture(Text *text, const Tiling *tiling, const char *letters);

/* A letter for each kind of piece, or 0 where they have run out. It depends only on the set. */
char *tiling_kind_letters(Job *job, const PieceSet *set);

/* These two need a tiling whose set is known. */
void tiling_print_names(Text *json, const Tiling *tiling);
bool tiling_print_kinds(Text *text, const Tiling *tiling);

/* Where the set is known, each kind has its own colour and letter. */
bool tiling_print_svg(Text *svg, const Board *board, const Tiling *tiling);

/* Room for a tiling of up to that many cells. */
bool tiling_start(Job *job, Space space, size_t cells, Tiling *tiling);

static inline void tiling_start_piece(Tiling *tiling) {
    tiling->pieces++;
    tiling->ends[tiling->pieces] = tiling->ends[tiling->pieces - 1];
}

/* Gives the cell, at that point, to the last piece. Its cells stay in reading order. */
void tiling_add_cell(Tiling *tiling, uint32_t cell, Point point);

/* One text for all the turns, flips and shifts of a puzzle. */

/* Sets an empty Text to the least picture among the cropped board's turns and flips, with letters for the
 * placed pieces; `#` if no cell is free. Unless the pieces are the default ones, a space and their list
 * follow, turned with the board and in one spelling. The board is flat. */
bool canonical_print(Text *least, const Puzzle *puzzle);
