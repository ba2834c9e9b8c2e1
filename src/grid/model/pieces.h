/* The pieces that may cover a board, with every turn and flip spelled out as a Shape. */
#ifndef TILING_GRID_MODEL_PIECES_H
#define TILING_GRID_MODEL_PIECES_H

#include "base/grid.h"
#include "base/text.h"
#include "exact/field/range.h"
#include "grid/model/shape.h"

enum { PIECES_MOST_SHAPES = 1024, PIECE_LONGEST_NAME = 31 };

typedef struct Piece {
    char name[PIECE_LONGEST_NAME + 1]; /* empty for a drawing with no name */
    Range supply;
} Piece;

/* No two shapes are equal, and those of one piece stand together. */
typedef struct PieceSet {
    const Piece *pieces;
    const Shape *shapes;
    size_t piece_count, shape_count;
    const Lattice *lattice;
} PieceSet;

/* Reads and checks the `pieces` argument. Only packing can use a piece that is split, or not connected. */
bool pieces_parse(Job *job, const GridKind *kind, Span list, bool may_be_split, PieceSet *set);

/* The default set: L-trominoes in unlimited supply. */
const PieceSet *pieces_l_trominoes(void);

const Shape *shape_of_one_cell(void);

/* Whether the set has the four L-trominoes in unlimited supply. */
bool pieces_include_l_trominoes(const PieceSet *set);

static inline bool pieces_are_l_trominoes(const PieceSet *set) {
    return set->shape_count == 4 && pieces_include_l_trominoes(set);
}

bool pieces_are_unlimited(const PieceSet *set);
bool pieces_are_connected(const PieceSet *set);

/* How many rows or columns a piece can reach beyond the one that it starts in. */
uint32_t pieces_reach(const PieceSet *set);

/* The fewest cells of any piece. */
size_t pieces_smallest(const PieceSet *set);

/* The index of that shape in the set, or shape_count. */
size_t pieces_find(const PieceSet *set, const Shape *shape);

/* The name of the piece that has this shape, or its drawing. */
void pieces_print_name(Text *text, const PieceSet *set, size_t shape);

#endif
