#include "exact/field/parts.h"

#include "base/disjoint.h"

enum { STRETCH = 4096 };

/* The sides on which some placement joins each cell to its neighbour, an option at a time so that the loop
 * vectorises. */
static bool find_joins(Job *job, const Field *field, size_t first, size_t end, uint8_t *restrict joins) {
    memset(joins, 0, end - first);
    for (size_t p = 0; p < field->most_options; p++) {
        Option option = field->options[p];
        const uint8_t *restrict fits = field_fit_byte(field, (Placement){0, option.shape});
        uint8_t bit = (uint8_t)(1U << option.shape % 8);
        for (size_t cell = MAX(first, option.offset); option.joins && cell < end; cell++)
            joins[cell - first] |= fits[cell - option.offset] & bit ? option.joins : 0;
        if (!job_spend(job, 2 + (end - first) / 8)) return false;
    }
    return true;
}

/* Pieces are connected, so linking the neighbours that a placement joins links all its cells. */
static bool link_neighbours(Job *job, const Field *field, uint32_t *parent) {
    uint32_t width = field->grid.width;
    size_t cells = grid_cells(field->grid);
    for (uint32_t first = 0; first < cells; first += STRETCH) {
        uint8_t joins[STRETCH];
        size_t end = MIN(first + STRETCH, cells);
        if (!find_joins(job, field, first, end, joins) || !job_spend(job, 4 * (end - first))) return false;
        for (uint32_t cell = first; cell < end; cell++) {
            parent[cell] = joins[cell - first] & JOINS_LEFT ? parent[cell - 1] : cell;
            if (joins[cell - first] & JOINS_ABOVE && parent[cell - width] != parent[cell])
                parent[cell] = disjoint_unite(parent, cell, cell - width);
        }
    }
    return true;
}

static bool link_listed(Job *job, const Field *field, uint32_t *parent) {
    for (uint32_t cell = 0; cell < grid_cells(field->grid); cell++) parent[cell] = cell;
    for (Placement item = {0, 0}; item.anchor < field->listing->count && job_spend(job, 30); item.anchor++)
        for (size_t i = 1; i < field_size(field, item); i++)
            disjoint_unite(parent, field_cell(field, item, 0), field_cell(field, item, i));
    return job_ok(job);
}

bool parts_find(Job *job, const Field *field, Parts *parts) {
    size_t cells = grid_cells(field->grid);
    uint32_t *parent = job_alloc(job, cells, sizeof *parent), count = 0;
    if (!parent || !(field->listing ? link_listed : link_neighbours)(job, field, parent)) return false;
    /* A parent comes before its child, so one pass turns each parent into the number of the part. */
    uint32_t *part_of = parent;
    for (uint32_t cell = 0; cell < cells && job_spend(job, 2); cell++)
        if (field->is_open[cell]) part_of[cell] = parent[cell] == cell ? count++ : part_of[parent[cell]];
    uint32_t *listed = job_alloc(job, field->open_cells, sizeof *listed),
             *starts = job_zalloc(job, count + 2, sizeof *starts), *index_of = part_of;
    if (!listed || !starts || !job_ok(job)) return false;
    for (size_t cell = 0; cell < cells && job_spend(job, 2); cell++)
        if (field->is_open[cell]) starts[part_of[cell] + 2]++;
    for (size_t part = 0; part < count; part++) starts[part + 2] += starts[part + 1];
    for (uint32_t cell = 0; cell < cells && job_spend(job, 3); cell++) {
        index_of[cell] = field->is_open[cell] ? starts[part_of[cell] + 1]++ : UINT32_MAX;
        if (field->is_open[cell]) listed[index_of[cell]] = cell;
    }
    *parts = (Parts){field->grid, listed, index_of, starts, count};
    return job_ok(job);
}

bool part_bounds(Job *job, Part part, Box *box) {
    uint32_t width = part.grid.width, left = width, right = 0, first = UINT32_MAX, last = 0;
    for (size_t i = 0; i < part.count; i++) {
        uint32_t cell = part.cells[i], column = cell % width;
        left = MIN(left, column);
        right = MAX(right, column);
        first = MIN(first, cell);
        last = MAX(last, cell);
        if (!job_spend(job, 3)) return false;
    }
    *box = part.count == 0 ? (Box){0}
                           : (Box){first / width, left, {last / width - first / width + 1, right - left + 1}};
    return true;
}

uint8_t *part_squares(Job *job, Part part) {
    uint8_t *sides = job_zalloc(job, part.count + 1, 1);
    for (size_t i = 0; sides && i < part.count; i++) {
        size_t above = part_above(part, i), left = part_left(part, i);
        unsigned side = MIN(sides[above], sides[left]);
        if (side > 0) side = MIN(side, sides[part_above(part, left)]);
        sides[i] = (uint8_t)MIN(side + 1, UINT8_MAX);
        if (!job_spend(job, 8)) return NULL;
    }
    return sides;
}

size_t part_largest_square(Job *job, Part part) {
    uint8_t *sides = part_squares(job, part), largest = 0;
    for (size_t i = 0; sides && i < part.count; i++) largest = MAX(largest, sides[i]);
    job_free(job, sides);
    return largest;
}
