#include "grid/scene/bearing.h"

#include "base/sort.h"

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

static uint32_t *candidate_by_bearing(Job *job, Part part, const Bearing *bearing) {
    uint32_t *ranks = job_alloc(job, part.count, sizeof *ranks), last = 0;
    for (uint32_t i = 0; ranks && i < part.count && job_spend(job, 15); i++) {
        ranks[i] = bearing_rank(bearing, part.items[i]);
        last = MAX(last, ranks[i]);
    }
    return job_ok(job) ? sort_by_key(job, NULL, ranks, part.count, (size_t)last + 1) : NULL;
}

/* The reading order of the part once it has been moved: sorted by column, then by row, and then by layer. */
static uint32_t *candidate_by_lines(Job *job, Space space, Part part, unsigned orientation) {
    Motion motion = lattice_motion(space.kind->lattice, orientation);
    uint32_t *keys = job_alloc(job, part.count, sizeof *keys), *order = NULL;
    for (size_t axis = 0; keys && axis < 3 && job_ok(job); axis++) {
        int32_t least = INT32_MAX, most = INT32_MIN;
        for (uint32_t i = 0; i < part.count && job_spend(job, 25); i++) {
            Place place = lattice_move(space.kind->lattice, &motion, space_place(space, part.items[i]));
            int32_t key = axis == 0 ? place.column : axis == 1 ? place.row : place.layer;
            keys[i] = (uint32_t)key;
            least = MIN(least, key);
            most = MAX(most, key);
        }
        if (!job_ok(job)) return NULL;
        for (uint32_t i = 0; i < part.count; i++) keys[i] -= (uint32_t)least;
        order = sort_by_key(job, order, keys, part.count, (size_t)(most - least) + 1);
    }
    return order;
}

bool order_on_grid(OrderSearch *search) {
    /* A part that fills most of a box with so wide a cut has a vast frontier in any order, so none is
     * sought. */
    enum { VAST_CUT = 256 };
    Job *job = search->job;
    Space space = search->field->scene->space;
    const Lattice *lattice = space.kind->lattice;
    Part part = search->part;
    Bearing bearing;
    if (!bearing_of(job, search->field, part.items, part.count, &bearing)) return false;
    uint32_t *first = candidate_by_bearing(job, part, &bearing);
    size_t cut = (size_t)MAX(MAX(bearing.weights.row, bearing.weights.column), bearing.weights.layer);
    if (first && cut >= VAST_CUT &&
        2 * part.count > bearing_rank(&bearing, part.items[first[part.count - 1]])) {
        search->best = first;
        search->effort = (Effort){0};
        effort_add_steps(&search->effort, cut, part.count);
        return true;
    }
    if (!order_open(search, SIZE_MAX)) return false;
    order_try(search, first, GREED_NONE);
    /* Half of the spins give every direction of lines. */
    for (unsigned turn = 0; turn < lattice->turns && order_is_worth_more(search); turn++) {
        JobMark mark = job_mark(job);
        if (turn % lattice->spins < lattice->spins / 2)
            order_try(search, candidate_by_lines(job, space, part, turn), GREED_NONE);
        job_rewind(job, mark);
    }
    uint32_t start = 0;
    for (int round = 0; round < 3 && order_is_worth_more(search); round++)
        order_try_branches(search, SIZE_MAX, &start);
    return job_ok(job);
}
