/* A puzzle is a board and its pieces. This folder makes it an exact cover problem: the cells are its primary
 * items, in reading order, and each piece is a shared item.
 *
 * A placement is the number of a piece's orientation and an anchor: its first cell. On a flat board that is
 * also the problem's option. Across a seam, the cells under a piece are not at fixed offsets. So on a wrapped
 * board the anchor is the top left corner of its box, and the problem is explicit. */
#pragma once

#include "base/big.h"
#include "exact/symmetry/symmetry.h"
#include "grid/pieces/pieces.h"

typedef struct Puzzle {
    Board board;
    const PieceSet *pieces;
    Options placed; /* placements, already played: on free cells, apart, and within the supply */
} Puzzle;

/* The same puzzle with its pieces as pieces_sort has them, so that their spelling makes no difference.
 * *given_shape gets each shape's number in the puzzle's own set. */
bool puzzle_sort(Job *job, const Puzzle *puzzle, Puzzle *sorted, uint16_t **given_shape);

/* Of a problem that stands for a puzzle. */
static inline const PieceSet *pieces_of(const Problem *problem) { return problem->puzzle->pieces; }
static inline Rect rect_of(const Problem *problem) { return problem->puzzle->board.rect; }
static inline Space space_of(const Problem *problem) { return problem->puzzle->board.space; }

/* Where the first cell lies, which may be beyond a seam. */
Point puzzle_origin(const Puzzle *puzzle, Option placement);

/* The inverse, for a shape whose top row and left column are on the board. */
Option puzzle_placement_at(const Puzzle *puzzle, uint32_t shape, Point origin);

/* From the problem's option to the placement, and back. */
static inline Option puzzle_placement(const Puzzle *puzzle, Option option) {
    uint32_t shapes = (uint32_t)puzzle->pieces->shape_count;
    return space_wraps(puzzle->board.space) ? (Option){option.shape / shapes, option.shape % shapes} : option;
}

static inline Option puzzle_option(const Puzzle *puzzle, Option option) {
    uint32_t shapes = (uint32_t)puzzle->pieces->shape_count;
    return space_wraps(puzzle->board.space) ? (Option){0, option.anchor * shapes + option.shape} : option;
}

/* Lays the played pieces. The problem's ranges go by piece, and one with a least has a most too. No option
 * fits until problem_fit has run. */
bool problem_of_puzzle(Job *job, const Puzzle *puzzle, Problem *problem);
bool problem_fit(Job *job, Problem *problem);

/* The puzzle's pieces, without the orientations that fit nowhere. Prices go by these. */
bool problem_fitting_pieces(Job *job, const Problem *problem, PieceSet *pieces);

/* What the sizes of all pieces in supply are multiples of; 1 if there is none. */
uint32_t problem_area_unit(const Problem *problem);

/* Whether the problem's options are just its puzzle's pieces on its board. Those of a folded problem are
 * not. */
static inline bool problem_is_board(const Problem *problem) {
    return problem->puzzle && problem->geometry.neighbours;
}

/* These two admit the code in squares/. The second rules out a board that a symmetry has folded, and so has
 * the same shapes at every cell. */
static inline bool problem_is_on_squares(const Problem *problem) {
    return problem->puzzle && space_is_flat_squares(space_of(problem));
}
static inline bool problem_is_flat_board(const Problem *problem) {
    return problem_is_on_squares(problem) && !problem_is_explicit(problem);
}

/* For a problem that is not explicit. */
static inline Range *option_supply(const Problem *problem, Option option) {
    return &problem->ranges[pieces_of(problem)->shapes[option.shape].piece];
}

/* The turns, mirror images and shifts along a seam that map a board's open cells, and its pieces with their
 * supplies, onto themselves. */
bool board_symmetries(Job *job, const Problem *problem, Group *group);

/* Of the whole board and the full supplies, but only the members that keep the placed pieces. *problem is the
 * one that they act on: it has no piece laid, and is not fitted. */
bool puzzle_symmetries(Job *job, const Puzzle *puzzle, Problem *problem, Group *group);

/* Families of parallel lines. The first three are also the axes: a row is numbered along the first. */
typedef enum Lines { BY_ROWS, BY_COLUMNS, BY_LAYERS, BY_DIAGONALS, BY_ANTIDIAGONALS } Lines;

static inline int32_t point_coordinate(Point point, Lines axis) {
    const int32_t coordinates[] = {point.row, point.column, point.layer};
    return coordinates[axis];
}

/* The box around some cells, as a sweep best reads it: along its longest side, so that the cuts are small. */
typedef struct Raster {
    Space space;
    Point corner, size;
    Lines axes[3];     /* the longest first */
    uint32_t sizes[3]; /* along those */
} Raster;

/* Of those cells; or if they are NULL, of the open ones among the first `count`. */
bool raster_of(Job *job, const Problem *problem, const uint32_t *cells, size_t count, Raster *raster);

/* The same box, on flat squares. */
bool component_bounds(Job *job, const Problem *problem, Component component, Box *box);
