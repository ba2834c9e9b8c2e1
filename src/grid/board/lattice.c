/* The lattices and grids, and the geometry of their cells. Pixels are in the units of an SVG picture. */
#include "grid/board/board.h"

/* What squares and cubes share. Squares take only the first four steps. */
#define SQUARE_FACES                                                                                         \
    .default_pieces = "L3", .sides = 4, .parities = 1, .centre_rows = 1, .is_chequered = true,               \
    .geometry = {{.steps = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}, {0, 0, -1}, {0, 0, 1}},                        \
                  .corners = {{0, 0}, {20, 0}, {20, 20}, {0, 20}},                                           \
                  .centre = {10, 10}}},                                                                      \
    .spin = {{{0, 2, 0}, {-2, 0, 0}, {0, 0, 2}}}, .mirror = {{{2, 0, 0}, {0, -2, 0}, {0, 0, 2}}},            \
    .spins = 4, .column_step = {20, 0}, .row_step = {0, 20}

const Lattice SQUARE_LATTICE = {"squares", SQUARE_FACES, .neighbours = 4, .turns = 4};

/* Each brings another face to the top. */
static const Motion CUBE_TILTS[] = {
    {{{2, 0, 0}, {0, 2, 0}, {0, 0, 2}}}, {{{2, 0, 0}, {0, -2, 0}, {0, 0, -2}}},
    {{{0, 2, 0}, {0, 0, 2}, {2, 0, 0}}}, {{{0, 2, 0}, {0, 0, -2}, {-2, 0, 0}}},
    {{{0, 0, 2}, {2, 0, 0}, {0, 2, 0}}}, {{{0, 0, 2}, {-2, 0, 0}, {0, -2, 0}}},
};

static const Lattice CUBES = {"cubes", SQUARE_FACES, .neighbours = 6, .tilts = CUBE_TILTS, .turns = 24};

static const Lattice HEXAGONS = {
    .name = "hexagons",
    .sides = 6,
    .neighbours = 6,
    .parities = 1,
    .geometry = {{.steps = {{-1, 1}, {0, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, 0}},
                  .corners = {{12, 0}, {24, 7}, {24, 21}, {12, 28}, {0, 21}, {0, 7}},
                  .centre = {12, 14}}},
    .centre_rows = 1,
    .spin = {{{2, 2, 0}, {-2, 0, 0}, {0, 0, 2}}},
    .mirror = {{{0, 2, 0}, {2, 0, 0}, {0, 0, 2}}},
    .spins = 6,
    .turns = 6,
    .column_step = {24, 0},
    .row_step = {12, 21},
};

/* The origin is the tip of the first cell. Centres lie two thirds and one third of the way down their row. */
static const Lattice TRIANGLES = {
    .name = "triangles",
    .sides = 3,
    .neighbours = 3,
    .parities = 2,
    .geometry =
        {{{{0, 1}, {1, 0}, {0, -1}}, {{15, 0}, {30, 26}, {0, 26}}, .centre = {15, 17}, .centre_row = 2},
         {{{-1, 0}, {0, 1}, {0, -1}}, {{0, 0}, {30, 0}, {15, 26}}, .centre = {15, 8}, .centre_row = 1}},
    .centre_rows = 3,
    .is_chequered = true,
    .spin = {{{1, 3, 0}, {-1, 1, 0}, {0, 0, 2}}},
    .mirror = {{{2, 0, 0}, {0, -2, 0}, {0, 0, 2}}},
    .spins = 6,
    .turns = 6,
    .column_step = {15, 0},
    .row_step = {0, 26},
};

const Grid GRIDS[] = {
    {"squares", &SQUARE_LATTICE},
    {"cylinder", &SQUARE_LATTICE, .joins_columns = true},
    {"torus", &SQUARE_LATTICE, .joins_columns = true, .joins_rows = true},
    {"moebius", &SQUARE_LATTICE, .joins_columns = true, .is_twisted = true},
    {"cubes", &CUBES},
    {"hexagons", &HEXAGONS},
    {"triangles", &TRIANGLES},
    {0},
};

const Grid *grid_named(Span name) {
    const Grid *grid = GRIDS;
    while (grid->name && !span_is(name, grid->name)) grid++;
    return grid->name ? grid : NULL;
}

static Motion compose(const Motion *second, Motion first) {
    Motion both;
    for (size_t i = 0; i < 3; i++) {
        for (size_t j = 0; j < 3; j++) {
            int sum = 0;
            for (size_t k = 0; k < 3; k++) sum += second->twice[i][k] * first.twice[k][j];
            both.twice[i][j] = (int8_t)(sum / 2);
        }
    }
    return both;
}

Motion lattice_motion(const Lattice *lattice, unsigned orientation) {
    static const Motion identity = {{{2, 0, 0}, {0, 2, 0}, {0, 0, 2}}};
    Motion motion = orientation < lattice->turns ? identity : lattice->mirror;
    if (lattice->tilts)
        motion = compose(&lattice->tilts[orientation % lattice->turns / lattice->spins], motion);
    for (unsigned spins = orientation % lattice->spins; spins > 0; spins--)
        motion = compose(&lattice->spin, motion);
    return motion;
}

Point lattice_move(const Lattice *lattice, const Motion *motion, Point point) {
    int32_t centre = lattice->geometry[lattice_parity(lattice, point)].centre_row;
    int32_t row = point.row * lattice->centre_rows + centre, image[3];
    for (size_t i = 0; i < 3; i++) {
        const int8_t *twice = motion->twice[i];
        image[i] = (twice[0] * row + twice[1] * point.column + twice[2] * point.layer) / 2;
    }
    return (Point){divide_down(image[0], lattice->centre_rows), image[1], image[2]};
}

static int32_t wrapped(int32_t number, uint32_t period) {
    return number - divide_down(number, (int32_t)period) * (int32_t)period;
}

bool space_cell(Space space, Point point, uint32_t *cell) {
    if (space_is_upside_down(space, point)) point.row = (int32_t)space.rows - 1 - point.row;
    if (space.grid->joins_columns) point.column = wrapped(point.column, space.columns);
    if (space.grid->joins_rows) point.row = wrapped(point.row, space.rows);
    uint32_t row = (uint32_t)point.row, column = (uint32_t)point.column, layer = (uint32_t)point.layer;
    *cell = (layer * space.rows + row) * space.columns + column;
    return row < space.rows && column < space.columns && layer < space.layers;
}

size_t space_neighbours(Space space, uint32_t cell, uint32_t beside[MOST_SIDES]) {
    if (space_is_flat_squares(space)) return rect_neighbours(space_stacked(space), cell, beside);
    const Lattice *lattice = space.grid->lattice;
    Point point = space_point(space, cell);
    const Point *steps = lattice_steps(lattice, point);
    size_t count = 0;
    for (size_t i = 0; i < lattice->neighbours; i++)
        if (space_cell(space, point_plus(point, steps[i]), &beside[count])) count++;
    return count;
}

bool space_is_chequered(Space space) {
    const Grid *grid = space.grid;
    uint32_t way_round = grid->is_twisted ? space.columns + space.rows - 1 : space.columns;
    if (grid->joins_rows && space.rows % 2 != 0) return false;
    return grid->lattice->is_chequered && !(grid->joins_columns && way_round % 2 != 0);
}

Phrase space_name_cell(Space space, uint32_t cell) {
    Point point = space_point(space, cell);
    if (!lattice_is_solid(space.grid->lattice))
        return phrase_format("row %d, column %d", point.row + 1, point.column + 1);
    return phrase_format("row %d, column %d, layer %d", point.row + 1, point.column + 1, point.layer + 1);
}
