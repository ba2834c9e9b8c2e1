#include "exact/field/field.h"

enum { STRETCH = 1024 };

void field_set_open(Field *field, Placement placement, bool is_open) {
    for (size_t i = 0; i < field_size(field, placement); i++)
        field->is_open[field_cell(field, placement, i)] = is_open;
}

bool field_is_vacant(const Field *field, Placement placement) {
    for (size_t i = 0; i < field_size(field, placement); i++)
        if (!field->is_open[field_cell(field, placement, i)]) return false;
    return true;
}

size_t field_count_vacant(const Field *field, uint32_t cell, size_t most, size_t *work) {
    size_t options = 0;
    for (size_t option = 0; option < field->most_options && options < most; option++, *work += 6) {
        Placement placement;
        options += field_option(field, cell, option, &placement) && field_is_vacant(field, placement);
    }
    return options;
}

bool field_settle(Job *job, Field *field, Placement placement) {
    size_t size = field_size(field, placement);
    ASSERT(field_is_vacant(field, placement) && *field_supply(field, placement) != 0);
    field_set_open(field, placement, false);
    field->open_cells -= size;
    if (*field_supply(field, placement) > 0) --*field_supply(field, placement);
    if (field->least[field_piece(field, placement)] > 0) field->least[field_piece(field, placement)]--;
    return placements_add(job, &field->settled, placement) && job_spend(job, 4 * size);
}

/* No more copies can be laid than the board has room for. That bounds `*A..`,
 * and frees `*0..B` of its bound. */
static void open_supply(Field *field, const Shape *shape) {
    Piece piece = field->pieces->pieces[shape->piece];
    int32_t room = (int32_t)(field->open_cells / shape->size);
    if (piece.supply == SUPPLY_UNLIMITED || piece.supply > room)
        piece.supply = piece.least == 0 ? SUPPLY_UNLIMITED : MAX(piece.least, room);
    field->supply[shape->piece] = piece.supply;
    field->least[shape->piece] = piece.least;
}

bool field_open(Job *job, const Puzzle *puzzle, Field *field) {
    const PieceSet *set = puzzle->pieces;
    size_t cells = grid_cells(puzzle->board.grid), open_cells = 0;
    *field = (Field){.grid = puzzle->board.grid, .pieces = set};
    field->is_open = job_duplicate(job, puzzle->board.is_free, cells, 1);
    field->supply = job_alloc(job, set->piece_count, sizeof *field->supply);
    field->least = job_alloc(job, set->piece_count, sizeof *field->least);
    if (!field->is_open || !field->supply || !field->least) return false;
    for (size_t cell = 0; cell < cells; cell++) open_cells += puzzle->board.is_free[cell];
    field->open_cells = open_cells;
    for (size_t shape = 0; shape < set->shape_count; shape++) open_supply(field, &set->shapes[shape]);
    for (size_t i = 0; i < puzzle->placed.count; i++)
        if (!field_settle(job, field, puzzle->placed.items[i])) return false;
    return true;
}

bool field_has_limited_supply(const Field *field) {
    for (size_t piece = 0; piece < field->pieces->piece_count; piece++)
        if (field->supply[piece] > 0) return true;
    return false;
}

/* The anchors from which a shape stays on the board. Of size 0 if the shape is too large. */
static Box anchor_box(Grid grid, const Shape *shape) {
    Extent extent = shape_extent(shape);
    if (extent.down >= grid.height || extent.left + extent.right >= grid.width) return (Box){0, 0, {0, 0}};
    return (Box){0, extent.left, {grid.height - extent.down, grid.width - extent.left - extent.right}};
}

static uint8_t joins_of(const Shape *shape, size_t cell) {
    uint8_t joins = 0;
    for (size_t i = 0; i < cell; i++) {
        int up = shape->cell[cell].row - shape->cell[i].row,
            left = shape->cell[cell].column - shape->cell[i].column;
        if (up == 0 && left == 1) joins |= JOINS_LEFT;
        if (up == 1 && left == 0) joins |= JOINS_ABOVE;
    }
    return joins;
}

/* Treats the board as one long row, so that the loops vectorise whatever its width. */
static bool fit_shape(Job *job, Field *field, uint32_t shape, Box anchors) {
    Placement at_zero = {0, shape};
    size_t size = field_size(field, at_zero), width = field->grid.width;
    size_t end = anchors.left + (anchors.size.height - 1) * width + anchors.size.width;
    uint8_t *plane = field_fit_byte(field, at_zero) + anchors.left;
    for (size_t first = anchors.left; first < end; first += STRETCH, plane += STRETCH) {
        uint8_t fits[STRETCH];
        size_t count = MIN(STRETCH, end - first);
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
    for (size_t i = 0; i < size; i++)
        field->options[field->most_options++] = (Option){field_cell(field, at_zero, i), (uint16_t)shape,
                                                         joins_of(&field->pieces->shapes[shape], i)};
    return true;
}

bool field_fit(Job *job, Field *field) {
    const PieceSet *set = field->pieces;
    size_t cells = grid_cells(field->grid), options = 0;
    for (size_t shape = 0; shape < set->shape_count; shape++) options += set->shapes[shape].size;
    field->options = job_alloc(job, options, sizeof *field->options);
    field->fits = job_zalloc(job, cells, divide_up(set->shape_count, 8));
    if (!field->options || !field->fits) return false;
    for (uint32_t shape = 0; shape < set->shape_count; shape++) {
        Box anchors = anchor_box(field->grid, &set->shapes[shape]);
        bool usable = anchors.size.height > 0 && *field_supply(field, (Placement){0, shape}) != 0;
        if (usable && !fit_shape(job, field, shape, anchors)) return false;
    }
    return true;
}

bool field_list(Job *job, Field *field, Listing *listing) {
    if (!listing_index(job, listing, field->grid)) return false;
    field->listing = listing;
    field->most_options = listing->most_options;
    return true;
}
