/* Pieces: their shapes, the sets that they form, their names, and how they are read from text. */
#pragma once

#include "exact/problem/problem.h"
#include "grid/board/board.h"

/* One orientation of a piece. */

enum { PIECE_MOST_CELLS = 4096 };

/* The cells are in reading order and relative to the first, the anchor. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): most shapes leave the last field out */
typedef struct Shape {
    uint16_t piece, size;
    const Point *cell;
    uint8_t parity; /* of the anchor; see CellGeometry */
} Shape;

/* Holds the cells of a shape that is only needed for a moment. It takes 48 KiB, so a chain of calls may have
 * two. */
typedef struct ShapeBuffer {
    Point cell[PIECE_MOST_CELLS];
} ShapeBuffer;

/* How far a shape reaches from its anchor. */
typedef struct Extent {
    uint32_t left, right, down, up, deep; /* only in later layers can it reach up */
} Extent;

Extent shape_extent(const Shape *shape);
bool shape_is_connected(const Lattice *lattice, const Shape *shape);

/* How many cells after its anchor cell i lies, on a board with layers of that size that has room for the
 * shape. */
static inline uint32_t shape_offset(const Shape *shape, Rect layer, size_t i) {
    Point cell = shape->cell[i];
    return ((uint32_t)cell.layer * layer.height + (uint32_t)cell.row) * layer.width + (uint32_t)cell.column;
}

static inline bool shapes_equal(const Shape *a, const Shape *b) {
    return a->size == b->size && a->parity == b->parity &&
           memcmp(a->cell, b->cell, a->size * sizeof(Point)) == 0;
}

/* An order among shapes, the larger first, that is the same on every machine. Listed tilings follow it. */
int shapes_compare(const Shape *a, const Shape *b);

/* The shape's cells may come in any order and lie anywhere, also in the buffer. Its parity is that of
 * the point {0, 0}. */
Shape shape_oriented(const Lattice *lattice, const Shape *shape, unsigned orientation, ShapeBuffer *buffer);

/* Whether turning alone, with no flip, makes one shape the other. */
bool shape_turns_into(const Lattice *lattice, const Shape *shape, const Shape *other, ShapeBuffer *buffer);

/* Moves the shape's cells into the Job's memory. */
bool shape_keep(Job *job, Shape *shape);

/* The pieces that may cover a board, with every turn and flip spelled out as a Shape. */

enum { PIECES_MOST_SHAPES = 1024, PIECE_LONGEST_NAME = 31 };

typedef struct Piece {
    char name[PIECE_LONGEST_NAME + 1]; /* empty for a drawing with no name */
    Range supply;
    bool has_given_name; /* before a `=` */
} Piece;

/* No two shapes are equal, and those of one piece stand together. */
typedef struct PieceSet {
    const Piece *pieces;
    const Shape *shapes;
    size_t piece_count, shape_count;
    const Lattice *lattice;
} PieceSet;

/* Reads and checks the `pieces` argument. Only packing can use a piece that is split, or not connected. */
bool pieces_parse(Job *job, const Grid *grid, Span list, bool may_be_split, PieceSet *set);

/* Reads the `counted` argument, and marks its shapes among those of the set. It may also use the names that
 * the set's own list gave. */
bool pieces_select(Job *job, const Grid *grid, Span list, const PieceSet *among, uint8_t *is_selected);

/* The default set: L-trominoes in unlimited supply. */
extern const PieceSet L_TROMINOES;

extern const Shape MONOMINO;

bool pieces_are_unlimited(const PieceSet *set);

/* Whether its shapes are the four L-trominoes, whatever their supply. */
bool pieces_have_l_trominoes_alone(const PieceSet *set);

static inline bool pieces_are_default(const PieceSet *set) {
    return pieces_have_l_trominoes_alone(set) && pieces_are_unlimited(set);
}
bool pieces_are_connected(const PieceSet *set);

/* How many rows or columns a piece can reach beyond the one that it starts in. */
uint32_t pieces_reach(const PieceSet *set);

/* The fewest cells of any piece. */
size_t pieces_smallest(const PieceSet *set);

/* The index of that shape in the set, or shape_count. */
size_t pieces_find(const PieceSet *set, const Shape *shape);

/* The first shape of the piece that has this shape of the set. */
const Shape *pieces_first_shape(const PieceSet *set, const Shape *shape);

/* The name of the piece that has this shape, or its drawing. */
void pieces_print_name(Text *text, const PieceSet *set, size_t shape);

/* One order for the pieces of a set, however the list was spelled. Each shape in unlimited supply becomes a
 * piece by itself, since it is all one how they were grouped.
 * `origin` gets, for each shape of `sorted`, its number in `set`. */
bool pieces_sort(Job *job, const PieceSet *set, PieceSet *sorted, uint16_t **origin);

/* A shape as text: a drawing such as `###/.#.`, whose layers are joined by `|`. */

void shape_print(Text *text, const Lattice *lattice, const Shape *shape);

/* The errors of these three are the end of a sentence about an item of `pieces`. */

/* Rejects an item whose blanks and line ends leave a doubt. The text comes with the blanks around it, and
 * `follows_padding` says that those at its start lie beside a comma, or on both sides of a `=`. *mark gets
 * the character that stands for a cell, or 0 if the text is no drawing. */
bool drawing_check(Job *job, Span text, bool follows_padding, char *mark);

bool shape_parse(Job *job, const Lattice *lattice, Span drawing, char mark, bool may_be_split,
                 ShapeBuffer *buffer, Shape *shape);
bool shape_reject_size(Job *job);

/* The catalog: the pieces and families that have names. */

typedef struct NamedPiece {
    const char *name, *drawing;
    const char *mirror_name; /* of its mirror image, where turning alone does not give that */
    unsigned family;         /* its number of cells, or 0 where the family has its mirror image instead */
} NamedPiece;

/* Up to five cells. Closed by an entry with no name. */
extern const NamedPiece POLYOMINOES[];

/* All the pieces of one size on a lattice, or the Soma cube's. */
typedef struct Family {
    const char *singular, *lattice;
    unsigned cells;
    const NamedPiece *members; /* a list that has them; NULL if they have no names */
} Family;

/* The family that a word such as `pentominoes` names, or NULL. */
const Family *catalog_family(Span word);

/* Reads the numbers in the name of a bar, a rectangle or a box: `I6`, `2x3` or `2x3x4`. Returns how many, or
 * 0 for any other word. */
size_t catalog_sides(Span word, int64_t sides[3]);

/* How a piece may move unless it is marked: on a flat lattice it also flips. */
static inline unsigned free_orientations(const Lattice *lattice) {
    return lattice_is_solid(lattice) ? lattice->turns : 2 * lattice->turns;
}

/* The largest family is the heptominoes. */
enum { POLYFORM_MOST_CELLS = 7 };

/* A shape with cells of its own. */
typedef struct Polyform {
    Shape shape;
    Point cell[POLYFORM_MOST_CELLS];
} Polyform;

/* One orientation of each connected shape of up to that many cells, the smaller first. The caller frees the
 * list; NULL if the Job has failed. */
Polyform *polyforms_list(Job *job, const Lattice *lattice, unsigned cells, size_t *count);
