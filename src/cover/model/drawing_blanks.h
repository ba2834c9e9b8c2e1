/* Whether the blanks in a drawing are padding, or may stand for empty cells as in ` ##/## `. */
#ifndef TILING_COVER_MODEL_DRAWING_BLANKS_H
#define TILING_COVER_MODEL_DRAWING_BLANKS_H

#include "base/text.h"

/* The drawing comes with the blanks around it. `follows_padding` says that those at its start lie beside a
 * comma, or on both sides of a `=`. */
bool drawing_blanks_are_padding(Job *job, Span drawing, bool follows_padding);

/* Takes trimmed text. Such a line is how many files part one drawing from the next. */
bool drawing_has_blank_line(Job *job, Span drawing);

#endif
