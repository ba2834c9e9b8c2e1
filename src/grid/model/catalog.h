/* The pieces that have names. */
#ifndef TILING_GRID_MODEL_CATALOG_H
#define TILING_GRID_MODEL_CATALOG_H

#include "base/span.h"

typedef struct NamedPiece {
    const char *name, *drawing;
    const char *mirror_name; /* of its mirror image, where turning alone does not give that */
    unsigned family;         /* its number of cells, or 0 where the family has its mirror image instead */
} NamedPiece;

/* Closed by an entry with no name. */
const NamedPiece *catalog_pieces(void);

enum { CATALOG_MOST_CELLS = 5 };

/* All the pieces of one size on a lattice, or else those listed. */
typedef struct Family {
    const char *singular, *lattice;
    unsigned cells;
    const NamedPiece *members;
} Family;

/* The family that a word such as `pentominoes` names, or NULL. */
const Family *catalog_family(Span word);

/* The numbers in the name of a bar, a rectangle or a box: `I6`, `2x3` or `2x3x4`. None for any other word. */
typedef struct Sides {
    size_t count;
    int64_t length[3];
} Sides;
Sides catalog_sides(Span word);

#endif
