#include "grid/model/lattice.h"

const Lattice SQUARE_LATTICE = {
    "squares",
    "L3",
    .sides = 4,
    .neighbours = 4,
    .phase_count = 1,
    .phases = {{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}, {{0, 0}, {20, 0}, {20, 20}, {0, 20}}}},
    .centre_rows = 1,
    .is_chequered = true,
    .spin = {{{0, 2, 0}, {-2, 0, 0}, {0, 0, 2}}},
    .mirror = {{{2, 0, 0}, {0, -2, 0}, {0, 0, 2}}},
    .spins = 4,
    .turns = 4,
    .column_step = {20, 0},
    .row_step = {0, 20},
};

/* Each brings another face to the top. */
static const Motion CUBE_TILTS[] = {
    {{{2, 0, 0}, {0, 2, 0}, {0, 0, 2}}}, {{{2, 0, 0}, {0, -2, 0}, {0, 0, -2}}},
    {{{0, 2, 0}, {0, 0, 2}, {2, 0, 0}}}, {{{0, 2, 0}, {0, 0, -2}, {-2, 0, 0}}},
    {{{0, 0, 2}, {2, 0, 0}, {0, 2, 0}}}, {{{0, 0, 2}, {-2, 0, 0}, {0, -2, 0}}},
};

static const Lattice CUBES = {
    "cubes",
    "L3",
    .sides = 4,
    .neighbours = 6,
    .phase_count = 1,
    .phases = {{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}, {0, 0, -1}, {0, 0, 1}},
                {{0, 0}, {20, 0}, {20, 20}, {0, 20}}}},
    .centre_rows = 1,
    .is_chequered = true,
    .spin = {{{0, 2, 0}, {-2, 0, 0}, {0, 0, 2}}},
    .mirror = {{{2, 0, 0}, {0, -2, 0}, {0, 0, 2}}},
    .tilts = CUBE_TILTS,
    .spins = 4,
    .turns = 24,
    .column_step = {20, 0},
    .row_step = {0, 20},
};

static const Lattice HEXAGONS = {
    "hexagons",
    .sides = 6,
    .neighbours = 6,
    .phase_count = 1,
    .phases = {{{{-1, 1}, {0, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, 0}},
                {{12, 0}, {24, 7}, {24, 21}, {12, 28}, {0, 21}, {0, 7}}}},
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
    "triangles",
    .sides = 3,
    .neighbours = 3,
    .phase_count = 2,
    .phases = {{{{0, 1}, {1, 0}, {0, -1}}, {{15, 0}, {30, 26}, {0, 26}}, 2},
               {{{-1, 0}, {0, 1}, {0, -1}}, {{0, 0}, {30, 0}, {15, 26}}, 1}},
    .centre_rows = 3,
    .is_chequered = true,
    .spin = {{{1, 3, 0}, {-1, 1, 0}, {0, 0, 2}}},
    .mirror = {{{2, 0, 0}, {0, -2, 0}, {0, 0, 2}}},
    .spins = 6,
    .turns = 6,
    .column_step = {15, 0},
    .row_step = {0, 26},
};

const GridKind GRID_KINDS[] = {
    {"squares", &SQUARE_LATTICE},
    {"cylinder", &SQUARE_LATTICE, .joins_columns = true},
    {"torus", &SQUARE_LATTICE, .joins_columns = true, .joins_rows = true},
    {"moebius", &SQUARE_LATTICE, .joins_columns = true, .is_twisted = true},
    {"cubes", &CUBES},
    {"hexagons", &HEXAGONS},
    {"triangles", &TRIANGLES},
    {0},
};

const GridKind *grid_kind_named(Span name) {
    const GridKind *kind = GRID_KINDS;
    while (kind->name && !span_is(name, kind->name)) kind++;
    return kind->name ? kind : NULL;
}

static Motion motion_after(const Motion *second, Motion first) {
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
    static const Motion stay = {{{2, 0, 0}, {0, 2, 0}, {0, 0, 2}}};
    Motion motion = orientation < lattice->turns ? stay : lattice->mirror;
    if (lattice->tilts)
        motion = motion_after(&lattice->tilts[orientation % lattice->turns / lattice->spins], motion);
    for (unsigned spins = orientation % lattice->spins; spins > 0; spins--)
        motion = motion_after(&lattice->spin, motion);
    return motion;
}

Place lattice_move(const Lattice *lattice, const Motion *motion, Place place) {
    int32_t row =
                place.row * lattice->centre_rows + lattice->phases[lattice_phase(lattice, place)].centre_row,
            image[3];
    for (size_t i = 0; i < 3; i++)
        image[i] = (motion->twice[i][0] * row + motion->twice[i][1] * place.column +
                    motion->twice[i][2] * place.layer) /
                   2;
    return (Place){divide_down(image[0], lattice->centre_rows), image[1], image[2]};
}
