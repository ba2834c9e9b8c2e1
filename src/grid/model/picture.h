/* A board drawn in letters, with its rows split as in rows_text. */
#ifndef TILING_GRID_MODEL_PICTURE_H
#define TILING_GRID_MODEL_PICTURE_H

#include "grid/model/board.h"

typedef struct PictureRules {
    const char *name;  /* of the argument */
    const char *marks; /* what may stand for a cell */
    const char *forms; /* for a message: what the argument may be */
    const char *sides; /* the letters that name its height and width */
} PictureRules;

/* Gives a mark for each cell of the space. The text may be a JSON list of rows. */
bool picture_read(Job *job, const PictureRules *rules, Space space, Span text, const char **marks);

/* Whether the text is a JSON list that starts with a string. */
bool picture_is_listed(Span text);

#endif
