#include "exact/symmetry/orbits.h"

static bool are_equal(Placement a, Placement b) { return a.anchor == b.anchor && a.shape == b.shape; }

/* The cell of the orbit that a sweep comes to first. */
static uint32_t first_image(const Group *group, unsigned member, uint32_t cell) {
    uint32_t first = cell;
    for (uint32_t image = group_cell(group, member, cell); image != cell;
         image = group_cell(group, member, image))
        if (group_rank(group, image) < group_rank(group, first)) first = image;
    return first;
}

/* Limited pieces that the member exchanges are used equally often,
 * so the first of them keeps count for all. */
static size_t leading_piece(const Field *field, const Group *group, unsigned member, size_t shape,
                            size_t *cycle) {
    const Shape *shapes = field->pieces->shapes;
    size_t own = shapes[shape].piece, first = own;
    *cycle = 1;
    if (field->supply[own] == SUPPLY_UNLIMITED) return own;
    for (shape = group->shapes[member][shape]; shapes[shape].piece != own;
         shape = group->shapes[member][shape], ++*cycle)
        first = MIN(first, shapes[shape].piece);
    return first;
}

static bool overlap(const Field *field, Placement a, Placement b) {
    for (size_t i = 0; i < field_size(field, a); i++)
        for (size_t j = 0; j < field_size(field, b); j++)
            if (field_cell(field, a, i) == field_cell(field, b, j)) return true;
    return false;
}

/* An orbit is listed at the first of its placements. */
static bool list_orbit(Job *job, const Field *field, const Group *group, unsigned member, Placement own,
                       Listing *listing) {
    size_t images = 1, size = 0, cycle = 1;
    for (Placement image = group_placement(group, member, own); !are_equal(image, own);
         image = group_placement(group, member, image), images++)
        if (image.anchor < own.anchor || overlap(field, own, image)) return true;
    uint32_t cells[PIECE_MOST_CELLS];
    for (size_t i = 0; i < field_size(field, own); i++) {
        size_t known = 0;
        cells[size] = first_image(group, member, field_cell(field, own, i));
        while (cells[known] != cells[size]) known++;
        size += known == size;
    }
    size_t piece = leading_piece(field, group, member, own.shape, &cycle);
    return listing_add(job, listing, cells, size, piece, images / cycle);
}

bool orbits_fold(Job *job, const Puzzle *puzzle, const Group *group, unsigned member, Field *folded) {
    const PieceSet *set = puzzle->pieces;
    Listing *listing = job_zalloc(job, 1, sizeof *listing);
    if (!listing || !field_open(job, puzzle, folded) || !field_fit(job, folded)) return false;
    for (Placement at = {0, 0}; at.anchor < grid_cells(folded->grid); at.anchor++) {
        for (at.shape = 0; at.shape < set->shape_count; at.shape++)
            if (field_fits(folded, at) && !(job_spend(job, 50 * field_size(folded, at)) &&
                                            list_orbit(job, folded, group, member, at, listing)))
                return false;
        if (!job_spend(job, set->shape_count)) return false;
    }
    for (uint32_t cell = 0; cell < grid_cells(folded->grid) && job_spend(job, 30); cell++) {
        if (!folded->is_open[cell] || first_image(group, member, cell) == cell) continue;
        folded->is_open[cell] = false;
        folded->open_cells--;
    }
    for (size_t shape = 0, cycle = 0; shape < set->shape_count; shape++) {
        size_t piece = set->shapes[shape].piece;
        if (folded->supply[piece] > 0 && leading_piece(folded, group, member, shape, &cycle) != piece)
            folded->supply[piece] = folded->least[piece] = 0;
    }
    return job_ok(job) && field_list(job, folded, listing);
}

/* The piece of supply 1 that has the fewest placements, or piece_count. */
static size_t piece_to_pin(Job *job, const Field *field) {
    const PieceSet *set = field->pieces;
    size_t best = set->piece_count, fewest = SIZE_MAX, count = 0;
    for (Placement at = {0, 0}; at.shape < set->shape_count; at.shape++) {
        size_t piece = set->shapes[at.shape].piece;
        if (field->supply[piece] != 1 || field->least[piece] != 1 || !job_spend(job, grid_cells(field->grid)))
            continue;
        for (at.anchor = 0; at.anchor < grid_cells(field->grid); at.anchor++) count += field_fits(field, at);
        if (at.shape + 1 < set->shape_count && set->shapes[at.shape + 1].piece == piece) continue;
        if (count < fewest) best = piece, fewest = count;
        count = 0;
    }
    return best;
}

static uint64_t sweep_rank(const Field *field, const Group *group, Placement placement) {
    uint64_t sum = 0;
    for (size_t i = 0; i < field_size(field, placement); i++)
        sum += group_rank(group, field_cell(field, placement, i));
    return (sum * GRID_MOST_CELLS + placement.anchor) * PIECES_MOST_SHAPES + placement.shape;
}

/* The size of the placement's orbit, under the members that keep its piece; or 0 unless it is the first of
 * that. */
static size_t orbit_size(const Field *field, const Group *group, Placement own) {
    size_t members = 0, keeping = 0;
    for (unsigned member = 0; member < TURNS_AND_FLIPS; member++) {
        Placement image = group_has(group, member) ? group_placement(group, member, own) : own;
        if (!group_has(group, member) || field_piece(field, image) != field_piece(field, own)) continue;
        if (sweep_rank(field, group, image) < sweep_rank(field, group, own)) return 0;
        members++;
        keeping += are_equal(image, own);
    }
    return members / MAX(keeping, 1);
}

bool orbits_pin_piece(Job *job, Field *field, uint64_t *factor) {
    const PieceSet *set = field->pieces;
    size_t piece = piece_to_pin(job, field), smallest = TURNS_AND_FLIPS;
    Group group = {.members = 1};
    *factor = 1;
    if (piece < set->piece_count && !group_of_field(job, field, &group)) return false;
    if (group.members == 1) return job_ok(job);
    field->repeats = job_zalloc(job, grid_cells(field->grid), TURNS_AND_FLIPS);
    if (!field->repeats) return false;
    field->repeated_piece = piece;
    for (Placement at = {0, 0}; at.shape < set->shape_count; at.shape++) {
        for (at.anchor = 0;
             field_piece(field, at) == piece && at.anchor < grid_cells(field->grid) && job_spend(job, 500);
             at.anchor++) {
            size_t size = field_fits(field, at) ? orbit_size(field, &group, at) : 0;
            *field_repeats(field, at) = (uint8_t)size;
            if (size == 0) field_drop(field, at);
            if (size > 0) smallest = MIN(smallest, size);
        }
    }
    for (size_t i = 0; job_ok(job) && i < grid_cells(field->grid) * TURNS_AND_FLIPS; i++)
        field->repeats[i] /= (uint8_t)smallest;
    *factor = smallest;
    return job_ok(job);
}
