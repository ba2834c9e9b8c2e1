/* BOARDCOVER's input: a count, then `h w` and the rows of each board.
 *
 * The count may be missing, and lines of other text may stand between boards. What must never pass for such a
 * note is a row: a row outside a board means that some size is wrong. */
#ifndef TILING_GRID_FORMAT_BOARD_FILE_H
#define TILING_GRID_FORMAT_BOARD_FILE_H

#include "base/contest.h"
#include "base/text.h"

/* Appends the next board's rows_text. False at the end of the file, and on an error. */
bool board_file_next(Contest *contest, Grid *grid, Text *rows_text);

/* For a file that fails to read: sure if a line 'h w' stands above a row, and alike on weaker signs. */
typedef enum Likeness { UNLIKE_BOARDS, LIKE_BOARDS, SURELY_BOARDS } Likeness;
Likeness board_file_likeness(Job *job, Span text);

#endif
