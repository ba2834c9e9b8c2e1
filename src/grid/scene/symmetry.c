#include "grid/scene/symmetry.h"

/* The open cells turn within their box. */
typedef struct Turntable {
    Grid grid;
    Box box;
} Turntable;

static Point in_box(const Turntable *table, uint32_t cell) {
    Point point = point_of(table->grid, cell);
    return (Point){point.row - (int32_t)table->box.top, point.column - (int32_t)table->box.left};
}

static uint32_t turned_cell(const void *context, uint32_t orientation, uint32_t cell) {
    const Turntable *table = context;
    return point_cell(table->grid, point_oriented(in_box(table, cell), table->box.size, orientation)) +
           table->box.top * table->grid.width + table->box.left;
}

/* A sweep is likely to run across the shorter side. */
static uint32_t rank_in_box(const void *context, uint32_t cell) {
    const Turntable *table = context;
    Point point = in_box(table, cell);
    Grid size = table->box.size;
    return size.width <= size.height ? point_cell(size, point)
                                     : (uint32_t)point.column * size.height + (uint32_t)point.row;
}

static bool keeps_cells(Job *job, const Field *field, const Turntable *table, unsigned orientation) {
    if (grid_oriented(table->box.size, orientation).width != table->box.size.width) return false;
    for (uint32_t cell = 0; cell < field->cell_count && job_spend(job, 5); cell++)
        if (field->is_open[cell] && !field->is_open[turned_cell(table, orientation, cell)]) return false;
    return job_ok(job);
}

/* Shapes in unlimited supply may be grouped into pieces in any way. Those of a limited piece must stay
 * together. */
static bool keeps_pieces(Job *job, const Field *field, const Symmetry *symmetry) {
    const PieceSet *set = field->scene->pieces;
    for (size_t i = 0; i < set->shape_count; i++) {
        const Shape *shape = &set->shapes[i];
        Range supply = field->ranges[shape->piece];
        bool is_first = i == 0 || shape[-1].piece != shape->piece;
        if (is_first) symmetry->ranged[shape->piece] = shape->piece;
        if (supply.most == 0) continue;
        ShapeRoom room;
        Shape turned = shape_oriented(shape, symmetry->number, &room);
        uint32_t image = symmetry->shapes[i] = (uint32_t)pieces_find(set, &turned);
        if (!job_spend(job, 50 * (size_t)shape->size + 4 * set->shape_count) || image == set->shape_count)
            return false;
        uint32_t other = set->shapes[image].piece;
        if (!ranges_equal(field->ranges[other], supply)) return false;
        if (range_is_free(supply)) continue;
        if (!is_first && symmetry->ranged[shape->piece] != other) return false;
        symmetry->ranged[shape->piece] = other;
    }
    return true;
}

bool scene_symmetries(Job *job, const Field *field, Group *group) {
    const Scene *scene = field->scene;
    Turntable table = {scene->grid, board_bounds(&(Board){scene->grid, field->is_open})};
    *group = (Group){job_alloc(job, TURNS_AND_FLIPS, sizeof(Symmetry)), 0, turned_cell, rank_in_box,
                     job_duplicate(job, &table, 1, sizeof table)};
    for (unsigned orientation = 0; orientation < TURNS_AND_FLIPS && job_ok(job); orientation++) {
        if (!keeps_cells(job, field, &table, orientation)) continue;
        Symmetry symmetry = {orientation, job_alloc(job, field->shape_count, sizeof(uint32_t)),
                             job_alloc(job, scene->pieces->piece_count, sizeof(uint32_t))};
        if (job_ok(job) && keeps_pieces(job, field, &symmetry)) group->members[group->count++] = symmetry;
    }
    return job_ok(job);
}

bool puzzle_symmetries(Job *job, const Puzzle *puzzle, Field *field, Group *group) {
    const PieceSet *set = puzzle->pieces;
    if (!scene_open(job, &(Puzzle){puzzle->board, set}, field)) return false;
    /* The supplies count as they are written, also where the board is too small for them to matter. */
    Field as_written = *field;
    as_written.ranges = job_alloc(job, set->piece_count, sizeof(Range));
    if (!as_written.ranges) return false;
    for (size_t piece = 0; piece < set->piece_count; piece++)
        as_written.ranges[piece] = set->pieces[piece].supply;
    return scene_symmetries(job, &as_written, group) && group_keep(job, field, &puzzle->placed, group);
}
