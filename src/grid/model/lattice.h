/* Every grid, as data. A Lattice says how cells meet, turn and look, and a GridKind adds which edges of the
 * board are joined. */
#ifndef TILING_GRID_MODEL_LATTICE_H
#define TILING_GRID_MODEL_LATTICE_H

#include "base/span.h"

/* A cell of the endless lattice, or a step from one to another. */
typedef struct Place {
    int32_t row, column, layer;
} Place;

/* A turn or mirror image about the origin. It gives twice the row, column and layer of a cell's centre, from
 * those. */
typedef struct Motion {
    int8_t twice[3][3];
} Motion;

/* In a picture. */
typedef struct Spot {
    int32_t x, y;
} Spot;

enum { MOST_SIDES = 6, MOST_TURNS = 24, MOST_ORIENTATIONS = 2 * MOST_TURNS };

/* One of the ways in which a cell lies: triangles point up and down in turn. */
typedef struct Phase {
    Place steps[MOST_SIDES];  /* to its neighbours: across each side clockwise, and then to other layers */
    Spot corners[MOST_SIDES]; /* where each side starts */
    int32_t centre_row;       /* within its row, which is `centre_rows` high */
} Phase;

typedef struct Lattice {
    const char *name, *default_pieces; /* the second may be NULL */
    unsigned sides, neighbours, phase_count;
    Phase phases[2];
    int32_t centre_rows;
    bool is_chequered; /* neighbours always differ in the parity of row + column + layer */
    /* An orientation is a mirror or none, then one of the tilts, and then some spins. */
    Motion spin, mirror;
    const Motion *tilts; /* NULL on a flat lattice */
    unsigned spins, turns;
    Spot column_step, row_step;
} Lattice;

typedef struct GridKind {
    const char *name;
    const Lattice *lattice;
    bool joins_columns, joins_rows; /* the last to the first */
    bool is_twisted;                /* beyond the last column, the rows are upside down */
} GridKind;

/* Closed by one with no name. The first is the flat board of squares. */
extern const GridKind GRID_KINDS[];

/* NULL if there is none of that name. */
const GridKind *grid_kind_named(Span name);

extern const Lattice SQUARE_LATTICE;

static inline bool lattice_is_solid(const Lattice *lattice) { return lattice->tilts != NULL; }

/* Those below lattice->turns are turns, and as many mirror images follow. 0 changes nothing. */
Motion lattice_motion(const Lattice *lattice, unsigned orientation);
Place lattice_move(const Lattice *lattice, const Motion *motion, Place place);

static inline unsigned lattice_phase(const Lattice *lattice, Place place) {
    return (unsigned)(place.row + place.column) & (lattice->phase_count - 1);
}

static inline Place place_plus(Place a, Place b) {
    return (Place){a.row + b.row, a.column + b.column, a.layer + b.layer};
}
static inline Place place_minus(Place a, Place b) {
    return (Place){a.row - b.row, a.column - b.column, a.layer - b.layer};
}

static inline Place place_least(Place a, Place b) {
    return (Place){MIN(a.row, b.row), MIN(a.column, b.column), MIN(a.layer, b.layer)};
}

/* In reading order: by layer, row and column. */
static inline int places_compare(Place a, Place b) {
    return a.layer != b.layer ? a.layer - b.layer : a.row != b.row ? a.row - b.row : a.column - b.column;
}

/* Rounds down. The unit is above 0. */
static inline int32_t divide_down(int32_t number, int32_t unit) {
    return number / unit - (number % unit < 0);
}

#endif
