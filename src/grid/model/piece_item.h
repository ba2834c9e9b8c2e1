/* One item of the `pieces` argument, `NAME=body:mark*A..B`, taken apart. */
#ifndef TILING_GRID_MODEL_PIECE_ITEM_H
#define TILING_GRID_MODEL_PIECE_ITEM_H

#include "grid/model/pieces.h"

typedef enum Freedom { FLIPS, ONE_SIDED, FIXED } Freedom;

typedef struct PieceItem {
    Span text, body;
    char ink; /* of a drawing, and otherwise 0 */
    Freedom freedom;
    Piece piece; /* its supply, and the name before `=` if there is one */
} PieceItem;

/* The text comes with the blanks around it, since they may belong to a drawing. */
bool piece_item_read(Job *job, Span text, bool follows_comma, PieceItem *item);

/* Fails the job with the item and the cause, which is the end of a sentence. */
bool piece_item_reject(Job *job, const PieceItem *item, const char *cause);

/* Where the first of these characters stands, from `at` on; or the end. */
size_t piece_text_find(Job *job, Span text, size_t at, char one, char other);

#endif
