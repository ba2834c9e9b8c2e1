#include "grid/scene/bearing.h"

#include <stdlib.h>

/* Of equal sides, layers go before rows, and rows before columns. */
static Bearing bearing_between(Space space, Place least, Place most) {
    Place size = place_plus(place_minus(most, least), (Place){1, 1, 1});
    /* Cells in two phases stand twice as close. */
    int32_t lengths[] = {size.layer, size.row, size.column / (int32_t)space.kind->lattice->phase_count};
    int32_t sizes[] = {size.layer, size.row, size.column}, weights[] = {1, 1, 1};
    for (size_t axis = 0; axis < 3; axis++)
        for (size_t other = 0; other < 3; other++)
            if (lengths[other] < lengths[axis] || (lengths[other] == lengths[axis] && other > axis))
                weights[axis] *= sizes[other];
    return (Bearing){space, least, {weights[1], weights[2], weights[0]}};
}

/* `cells` may be NULL, for the field's open ones. */
static bool bearing_of(Job *job, const Field *field, const uint32_t *cells, size_t count, Bearing *bearing) {
    Space space = field->scene->space;
    Place least = {INT32_MAX, INT32_MAX, INT32_MAX}, most_negated = least;
    for (uint32_t i = 0; i < count && job_spend(job, 10); i++) {
        if (!cells && !field->is_open[i]) continue;
        Place place = space_place(space, cells ? cells[i] : i);
        least = place_least(least, place);
        most_negated = place_least(most_negated, place_minus((Place){0}, place));
    }
    if (least.row == INT32_MAX) least = most_negated = (Place){0};
    *bearing = bearing_between(space, least, place_minus((Place){0}, most_negated));
    return job_ok(job);
}

bool bearing_of_open_cells(Job *job, const Field *field, Bearing *bearing) {
    return bearing_of(job, field, NULL, field->cell_count, bearing);
}

uint32_t bearing_rank(const Bearing *bearing, uint32_t cell) {
    Place at = place_minus(space_place(bearing->space, cell), bearing->corner), weights = bearing->weights;
    return (uint32_t)(at.row * weights.row + at.column * weights.column + at.layer * weights.layer);
}

typedef struct RankedCell {
    Place place;
    uint32_t position;
} RankedCell;

static int compare_ranked(const void *first, const void *second) {
    return places_compare(((const RankedCell *)first)->place, ((const RankedCell *)second)->place);
}

/* The reading order of the part once it has been moved, or by the bearing if that is not NULL. */
static void try_reading(OrderSearch *search, const Bearing *bearing, unsigned orientation) {
    Job *job = search->job;
    Space space = search->field->scene->space;
    Part part = search->part;
    JobMark mark = job_mark(job);
    Motion motion = lattice_motion(space.kind->lattice, orientation);
    RankedCell *cells = job_alloc(job, part.count, sizeof *cells);
    uint32_t *candidate = job_alloc(job, part.count, sizeof *candidate);
    if (!cells || !candidate) return;
    for (uint32_t i = 0; i < part.count && job_spend(job, 100); i++) {
        Place place = bearing ? (Place){(int32_t)bearing_rank(bearing, part.items[i])}
                              : lattice_move(space.kind->lattice, &motion, space_place(space, part.items[i]));
        cells[i] = (RankedCell){place, i};
    }
    if (!job_ok(job)) return;
    qsort(cells, part.count, sizeof *cells, compare_ranked);
    for (size_t i = 0; i < part.count; i++) candidate[i] = cells[i].position;
    order_try(search, candidate, GREED_NONE);
    job_rewind(job, mark);
}

bool order_on_grid(OrderSearch *search) {
    const Lattice *lattice = search->field->scene->space.kind->lattice;
    Bearing bearing;
    if (!order_open(search, SIZE_MAX) ||
        !bearing_of(search->job, search->field, search->part.items, search->part.count, &bearing))
        return false;
    try_reading(search, &bearing, 0);
    /* Half of the spins give every direction of lines. */
    for (unsigned turn = 0; turn < lattice->turns && order_is_worth_more(search); turn++)
        if (turn % lattice->spins < lattice->spins / 2) try_reading(search, NULL, turn);
    uint32_t start = 0;
    for (int round = 0; round < 3 && order_is_worth_more(search); round++)
        order_try_branches(search, SIZE_MAX, &start);
    return job_ok(search->job);
}
