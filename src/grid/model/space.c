#include "grid/model/space.h"

#include <stdio.h>

static int32_t wrapped(int32_t number, uint32_t period) {
    return number - divide_down(number, (int32_t)period) * (int32_t)period;
}

bool space_cell(Space space, Place place, uint32_t *cell) {
    if (space_is_upside_down(space, place)) place.row = (int32_t)space.rows - 1 - place.row;
    if (space.kind->joins_columns) place.column = wrapped(place.column, space.columns);
    if (space.kind->joins_rows) place.row = wrapped(place.row, space.rows);
    uint32_t row = (uint32_t)place.row, column = (uint32_t)place.column, layer = (uint32_t)place.layer;
    *cell = (layer * space.rows + row) * space.columns + column;
    return row < space.rows && column < space.columns && layer < space.layers;
}

size_t space_neighbours(Space space, uint32_t cell, uint32_t beside[MOST_SIDES]) {
    if (space_is_flat_squares(space)) return grid_neighbours(space_stacked(space), cell, beside);
    const Lattice *lattice = space.kind->lattice;
    Place place = space_place(space, cell);
    const Place *steps = lattice->phases[lattice_phase(lattice, place)].steps;
    size_t count = 0;
    for (size_t i = 0; i < lattice->neighbours; i++)
        count += space_cell(space, place_plus(place, steps[i]), &beside[count]);
    return count;
}

bool space_is_chequered(Space space) {
    const GridKind *kind = space.kind;
    return kind->lattice->is_chequered && !(kind->joins_rows && space.rows % 2) &&
           !(kind->joins_columns && (space.columns + (kind->is_twisted ? space.rows - 1 : 0)) % 2);
}

CellName space_name_cell(Space space, uint32_t cell) {
    Place place = space_place(space, cell);
    CellName name;
    int length = snprintf(name.text, sizeof name.text, "row %d, column %d", place.row + 1, place.column + 1);
    if (lattice_is_solid(space.kind->lattice))
        (void)snprintf(name.text + length, sizeof name.text - (size_t)length, ", layer %d", place.layer + 1);
    return name;
}
