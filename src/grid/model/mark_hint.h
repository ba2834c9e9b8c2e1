/* The replace(...) that mends a board drawn in other marks, such as `X` or `0` and `1`. */
#ifndef TILING_GRID_MODEL_MARK_HINT_H
#define TILING_GRID_MODEL_MARK_HINT_H

#include "base/text.h"

typedef struct MarkHint {
    char text[200];
} MarkHint;

/* The end of an error message, in which `argument` stands for the text. It is empty where the rows have more
 * than two other marks, one that cannot be typed, or one of the characters in `kept`. */
MarkHint mark_hint(Job *job, Span rows, const char *argument, const char *kept);

#endif
