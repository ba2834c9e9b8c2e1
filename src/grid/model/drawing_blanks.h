/* Whether the blanks in a drawing are padding, or may stand for empty cells as in ` ##/## `. */
#ifndef TILING_GRID_MODEL_DRAWING_BLANKS_H
#define TILING_GRID_MODEL_DRAWING_BLANKS_H

#include "base/text.h"

/* The drawing comes with the blanks around it. `follows_padding` says that those at its start lie beside a
 * comma, or on both sides of a `=`. */
bool drawing_blanks_are_padding(Job *job, Span drawing, bool follows_padding);

/* Files often part one drawing from the next by a blank line, or put each on a line of its own. If this
 * trimmed text looks so, says how, as the end of a sentence. Otherwise NULL. */
const char *drawing_parting(Job *job, Span drawing);

#endif
