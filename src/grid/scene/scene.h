/* A board and its pieces as a cover problem. The cells are the board's, in reading order. Each piece is a
 * shared item, and each of its orientations a shape whose anchor is its first cell. */
#ifndef TILING_GRID_SCENE_SCENE_H
#define TILING_GRID_SCENE_SCENE_H

#include "exact/field/field.h"
#include "grid/model/board.h"
#include "grid/model/pieces.h"

typedef struct Puzzle {
    Board board;
    const PieceSet *pieces;
    Placements placed; /* already played: on free cells, apart, and within the supply */
} Puzzle;

typedef struct Scene {
    Grid grid;
    const PieceSet *pieces;
} Scene;

/* Lays the played pieces. The field's ranges go by piece, and one with a least has a most too. No placement
 * fits until scene_fit has run. */
bool scene_open(Job *job, const Puzzle *puzzle, Field *field);
bool scene_fit(Job *job, Field *field);

/* The scene's pieces, without the orientations that fit nowhere. Prices go by these. */
bool scene_fitting_pieces(Job *job, const Field *field, PieceSet *pieces);

/* Whether the field's placements are just its scene's pieces on its board. Those of a folded field are
 * not. */
static inline bool field_is_plain(const Field *field) { return field->scene && !field_is_listed(field); }

/* These two are for a plain field. */
static inline size_t field_piece(const Field *field, Placement placement) {
    return field->scene->pieces->shapes[placement.shape].piece;
}

static inline Range *field_supply(const Field *field, Placement placement) {
    return &field->ranges[field_piece(field, placement)];
}

#endif
