#include "grid/scene/scene.h"

#include "grid/scene/symmetry.h"

enum { FITTING_STRETCH = 1024 };

/* The offsets of a shape that is too large for the board mean nothing, and it fits nowhere. */
static bool make_footprints(Job *job, Field *field) {
    const PieceSet *set = field->scene->pieces;
    size_t count = 0;
    for (size_t i = 0; i < set->shape_count; i++) count += set->shapes[i].size + 1U;
    Footprint *footprints = job_zalloc(job, set->shape_count + 1, sizeof *footprints);
    uint32_t *offsets = job_alloc(job, count, sizeof *offsets), used = 0;
    if (!footprints || !offsets) return false;
    for (uint32_t i = 0; i < set->shape_count; i++) {
        const Shape *shape = &set->shapes[i];
        footprints[i] = (Footprint){used, shape->size, shape->size + 1U};
        for (size_t cell = 0; cell < shape->size; cell++)
            offsets[used++] = shape_offset(shape, field->scene->grid, cell);
        offsets[used++] = field->cell_count + shape->piece;
    }
    field->footprints = footprints;
    field->offsets = offsets;
    return true;
}

/* No more copies can be laid than the board has room for. That bounds `*A..`, and frees `*0..B` of its
 * bound. */
static Range supply_within(Range supply, size_t cells, size_t size) {
    int32_t room = (int32_t)(cells / size);
    if (supply.most == UNLIMITED || supply.most > room)
        supply.most = supply.least == 0 ? UNLIMITED : MAX(supply.least, room);
    return supply;
}

static size_t scene_neighbours(const Field *field, uint32_t cell, uint32_t beside[MOST_NEIGHBOURS]) {
    return grid_neighbours(field->scene->grid, cell, beside);
}

bool scene_open(Job *job, const Puzzle *puzzle, Field *field) {
    const PieceSet *set = puzzle->pieces;
    Scene scene = {puzzle->board.grid, set};
    uint32_t cells = (uint32_t)grid_cells(scene.grid);
    *field = (Field){.cell_count = cells,
                     .local_count = cells,
                     .item_count = cells + (uint32_t)set->piece_count,
                     .is_open = job_duplicate(job, puzzle->board.is_free, cells, 1),
                     .ranges = job_alloc(job, set->piece_count, sizeof(Range)),
                     .anchor_count = cells,
                     .shape_count = (uint32_t)set->shape_count,
                     .strides = {1, scene.grid.width},
                     .stride_count = 2,
                     .geometry = {scene_neighbours, scene_symmetries},
                     .scene = job_duplicate(job, &scene, 1, sizeof scene)};
    if (!field->is_open || !field->ranges || !field->scene || !make_footprints(job, field)) return false;
    size_t open_cells = 0;
    for (size_t cell = 0; cell < cells; cell++) open_cells += puzzle->board.is_free[cell];
    field->open_cells = open_cells;
    for (const Shape *shape = set->shapes; shape < set->shapes + set->shape_count; shape++)
        field->ranges[shape->piece] =
            supply_within(set->pieces[shape->piece].supply, open_cells, shape->size);
    for (size_t i = 0; i < puzzle->placed.count; i++)
        if (!field_settle(job, field, puzzle->placed.items[i])) return false;
    return true;
}

/* The anchors from which a shape stays on the board. Of size 0 if the shape is too large. */
static Box anchor_box(Grid grid, const Shape *shape) {
    Extent extent = shape_extent(shape);
    if (extent.down >= grid.height || extent.left + extent.right >= grid.width) return (Box){0, 0, {0, 0}};
    return (Box){0, extent.left, {grid.height - extent.down, grid.width - extent.left - extent.right}};
}

/* Treats the board as one long row, so that the loops vectorise whatever its width. */
static bool fit_shape(Job *job, Field *field, uint32_t shape, Box anchors) {
    Placement at_zero = {0, shape};
    size_t size = field_size(field, at_zero), width = field->scene->grid.width;
    size_t end = anchors.left + (anchors.size.height - 1) * width + anchors.size.width;
    uint8_t *plane = field_fit_byte(field, at_zero) + anchors.left;
    for (size_t first = anchors.left; first < end; first += FITTING_STRETCH, plane += FITTING_STRETCH) {
        uint8_t fits[FITTING_STRETCH];
        size_t count = MIN(FITTING_STRETCH, end - first);
        memset(fits, 1, count);
        for (size_t column = anchors.size.width; column < width; column++)
            for (size_t j = (width + anchors.left + column - first % width) % width; j < count; j += width)
                fits[j] = 0;
        for (size_t i = 0; i < size; i++) {
            const uint8_t *is_open = field->is_open + first + field_cell(field, at_zero, i);
            for (size_t j = 0; j < count; j++) fits[j] &= is_open[j];
        }
        for (size_t j = 0; j < count; j++) plane[j] |= (uint8_t)(fits[j] << shape % 8);
        if (!job_spend(job, count * (2 + size / 16))) return false;
    }
    return true;
}

bool scene_fit(Job *job, Field *field) {
    const PieceSet *set = field->scene->pieces;
    size_t count = 0;
    for (size_t shape = 0; shape < set->shape_count; shape++) count += set->shapes[shape].size;
    Option *options = job_alloc(job, count, sizeof *options);
    field->options = options;
    field->fits = job_zalloc(job, field->anchor_count, divide_up(set->shape_count, 8));
    if (!options || !field->fits) return false;
    for (Placement at = {0, 0}; at.shape < set->shape_count; at.shape++) {
        Box anchors = anchor_box(field->scene->grid, &set->shapes[at.shape]);
        if (anchors.size.height == 0 || field_supply(field, at)->most == 0) continue;
        if (!fit_shape(job, field, at.shape, anchors)) return false;
        for (size_t i = 0; i < field_size(field, at); i++)
            options[field->option_count++] = (Option){field_cell(field, at, i), at.shape};
    }
    field->most_options = field->option_count;
    return true;
}

bool scene_fitting_pieces(Job *job, const Field *field, PieceSet *pieces) {
    *pieces = *field->scene->pieces;
    if (field_is_listed(field)) return true;
    Shape *shapes = job_alloc(job, pieces->shape_count, sizeof *shapes);
    size_t count = 0;
    for (Placement at = {0, 0}; shapes && at.shape < field->shape_count; at.shape++) {
        at.anchor = 0;
        while (at.anchor < field->anchor_count && !field_fits(field, at)) at.anchor++;
        if (at.anchor < field->anchor_count) shapes[count++] = pieces->shapes[at.shape];
        if (!job_spend(job, at.anchor)) return false;
    }
    pieces->shapes = shapes;
    pieces->shape_count = count;
    return shapes != NULL;
}
