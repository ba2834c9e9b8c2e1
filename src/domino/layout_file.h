/* The domino contest's input: `n m k` and k times `a b c d`, to the end of the file, broken into lines in any
 * way.
 *
 * A count may come first, and lines of other text may stand between puzzles. Since n * m must be 2k + 1, a
 * number too many or too few is found out at the next puzzle. Whether the dominoes fit is for layout_parse to
 * say. */
#ifndef TILING_DOMINO_LAYOUT_FILE_H
#define TILING_DOMINO_LAYOUT_FILE_H

#include "base/contest.h"
#include "base/text.h"

/* Appends the next puzzle's dominoes_json. False at the end of the file, and on an error. */
bool layout_file_next(Contest *contest, Grid *grid, Text *dominoes_json);

#endif
