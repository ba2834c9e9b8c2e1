#include "exact/symmetry/group.h"

static Point in_box(const Group *group, uint32_t cell) {
    Point point = point_of(group->grid, cell);
    return (Point){point.row - (int32_t)group->box.top, point.column - (int32_t)group->box.left};
}

uint32_t group_cell(const Group *group, unsigned member, uint32_t cell) {
    return point_cell(group->grid, point_oriented(in_box(group, cell), group->box.size, member)) +
           group->box.top * group->grid.width + group->box.left;
}

uint32_t group_rank(const Group *group, uint32_t cell) {
    Point point = in_box(group, cell);
    Grid size = group->box.size;
    return size.width <= size.height ? point_cell(size, point)
                                     : (uint32_t)point.column * size.height + (uint32_t)point.row;
}

Placement group_placement(const Group *group, unsigned member, Placement placement) {
    Placement image = {UINT32_MAX, group->shapes[member][placement.shape]};
    for (size_t i = 0; i < placement_size(group->pieces, placement); i++) {
        uint32_t cell = group_cell(group, member, placement_cell(group->pieces, group->grid, placement, i));
        image.anchor = MIN(image.anchor, cell);
    }
    return image;
}

static bool keeps_cells(Job *job, const Field *field, const Group *group, unsigned orientation) {
    if (grid_oriented(group->box.size, orientation).width != group->box.size.width) return false;
    for (uint32_t cell = 0; cell < grid_cells(field->grid) && job_spend(job, 5); cell++)
        if (field->is_open[cell] && !field->is_open[group_cell(group, orientation, cell)]) return false;
    return job_ok(job);
}

/* Shapes in unlimited supply may be grouped into pieces in any way. Those of a limited piece must stay
 * together. */
static bool keeps_pieces(Job *job, const Field *field, unsigned orientation, uint16_t *images) {
    const PieceSet *set = field->pieces;
    for (size_t i = 0; i < set->shape_count && job_spend(job, 100 + 4 * set->shape_count); i++) {
        size_t piece = set->shapes[i].piece;
        if (field->supply[piece] == 0) continue;
        ShapeRoom room;
        Shape turned = shape_oriented(&set->shapes[i], orientation, &room);
        images[i] = (uint16_t)pieces_find(set, &turned);
        if (images[i] == set->shape_count) return false;
        size_t other = set->shapes[images[i]].piece;
        bool is_parted =
            i > 0 && set->shapes[i - 1].piece == piece && set->shapes[images[i - 1]].piece != other;
        if (field->supply[other] != field->supply[piece] || field->least[other] != field->least[piece] ||
            (is_parted && (field->supply[piece] != SUPPLY_UNLIMITED || field->least[piece] > 0)))
            return false;
    }
    return job_ok(job);
}

bool group_of_field(Job *job, const Field *field, Group *group) {
    *group = (Group){field->grid, field->pieces, board_bounds(&(Board){field->grid, field->is_open})};
    for (unsigned orientation = 0; orientation < TURNS_AND_FLIPS; orientation++) {
        if (!keeps_cells(job, field, group, orientation)) continue;
        group->shapes[orientation] = job_alloc(job, field->pieces->shape_count, sizeof(uint16_t));
        if (group->shapes[orientation] && keeps_pieces(job, field, orientation, group->shapes[orientation]))
            group->members |= 1U << orientation;
    }
    return job_ok(job);
}

/* Writes each piece's shape, plus 1, at its anchor. */
static bool draw(Job *job, const Group *group, unsigned member, const Placements *list, uint16_t *shape_at) {
    for (size_t i = 0; i < list->count && job_spend(job, 40); i++) {
        Placement image = group_placement(group, member, list->items[i]);
        shape_at[image.anchor] = (uint16_t)(image.shape + 1);
    }
    return job_ok(job);
}

/* A bit for each member whose image of the pieces is the same as they are, and for each whose image comes
 * first. */
static bool compare_images(Job *job, const Group *group, const Placements *laid, unsigned *same,
                           unsigned *earlier) {
    JobMark mark = job_mark(job);
    size_t cells = grid_cells(group->grid);
    uint16_t *own = job_alloc(job, 2 * cells, sizeof *own);
    *same = *earlier = 0;
    for (unsigned member = 0; own && member < TURNS_AND_FLIPS; member++) {
        uint16_t *image = member == 0 ? own : own + cells;
        if (!group_has(group, member)) continue;
        if (!job_fill(job, image, 0, cells * sizeof *image) || !draw(job, group, member, laid, image))
            return false;
        size_t cell = 0;
        while (cell < cells && image[cell] == own[cell]) cell++;
        *same |= (unsigned)(cell == cells) << member;
        *earlier |= (unsigned)(cell < cells && image[cell] < own[cell]) << member;
    }
    job_rewind(job, mark);
    return job_ok(job);
}

bool group_of_puzzle(Job *job, const Puzzle *puzzle, Group *group) {
    Field field;
    unsigned same = 0, earlier = 0;
    if (!field_open(job, &(Puzzle){puzzle->board, puzzle->pieces}, &field)) return false;
    /* The supplies count as they are written, also where the board is too small for them to matter. */
    for (size_t piece = 0; piece < puzzle->pieces->piece_count; piece++)
        field.supply[piece] = puzzle->pieces->pieces[piece].supply;
    if (!group_of_field(job, &field, group) || !compare_images(job, group, &puzzle->placed, &same, &earlier))
        return false;
    group->members = same;
    return true;
}

bool group_is_canonical(Job *job, const Group *group, const Placements *laid, bool *is_canonical) {
    unsigned same = 0, earlier = 0;
    bool is_compared = compare_images(job, group, laid, &same, &earlier);
    *is_canonical = earlier == 0;
    return is_compared;
}
