/* One order for the pieces of a set, however the list was spelled. */
#ifndef TILING_GRID_MODEL_PIECE_ORDER_H
#define TILING_GRID_MODEL_PIECE_ORDER_H

#include "grid/model/pieces.h"

/* Each shape in unlimited supply becomes a piece by itself, since it is all one how they were grouped.
 * `origin` gets, for each shape of `sorted`, its number in `set`. */
bool pieces_sort(Job *job, const PieceSet *set, PieceSet *sorted, uint16_t **origin);

#endif
