#include "cover/field/parts.h"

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

/* Pieces are connected by their edges, so linking the neighbours that a placement joins links all its cells.
 */
static bool link_cells(Job *job, Field *field) {
    uint32_t *parent = field->marks, width = field->grid.width;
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

bool parts_find(Job *job, Field *field, Parts *parts) {
    if (!link_cells(job, field)) return false;
    /* A parent comes before its child, so one pass turns each mark into the number of its part. */
    uint32_t *marks = field->marks, count = 0;
    size_t cells = grid_cells(field->grid);
    for (uint32_t cell = 0; cell < cells && job_spend(job, 2); cell++)
        if (field->is_open[cell]) marks[cell] = marks[cell] == cell ? count++ : marks[marks[cell]];
    *parts = (Parts){job_alloc(job, field->open_cells, sizeof(uint32_t)),
                     job_zalloc(job, count + 2, sizeof(uint32_t)), count};
    if (!parts->cells || !parts->starts || !job_ok(job)) return false;
    for (size_t cell = 0; cell < cells && job_spend(job, 2); cell++)
        if (field->is_open[cell]) parts->starts[marks[cell] + 2]++;
    for (size_t part = 0; part < count; part++) parts->starts[part + 2] += parts->starts[part + 1];
    for (uint32_t cell = 0; cell < cells && job_spend(job, 3); cell++)
        if (field->is_open[cell]) parts->cells[parts->starts[marks[cell] + 1]++] = cell;
    return job_ok(job);
}

bool part_bounds(Job *job, const Field *field, Part part, Box *box) {
    uint32_t width = field->grid.width, left = width, right = 0;
    for (size_t i = 0; i < part.count; i++) {
        uint32_t column = part.cells[i] % width;
        left = MIN(left, column);
        right = MAX(right, column);
        if (!job_spend(job, 3)) return false;
    }
    uint32_t top = part.cells[0] / width, bottom = part.cells[part.count - 1] / width;
    *box = (Box){top, left, {bottom - top + 1, right - left + 1}};
    return true;
}

bool part_number(Job *job, Field *field, Part part) {
    for (uint32_t i = 0; i < part.count && job_spend(job, 4); i++) field->marks[part.cells[i]] = i;
    return job_ok(job);
}

size_t part_position(const Field *field, Part part, uint32_t cell) {
    size_t position = field->marks[cell];
    return position < part.count && part.cells[position] == cell ? position : part.count;
}

size_t part_above(const Field *field, Part part, size_t position) {
    uint32_t cell = part.cells[position];
    return cell < field->grid.width ? part.count : part_position(field, part, cell - field->grid.width);
}

size_t part_left(const Field *field, Part part, size_t position) {
    uint32_t cell = part.cells[position];
    return cell % field->grid.width == 0 ? part.count : part_position(field, part, cell - 1);
}

uint8_t *part_squares(Job *job, Field *field, Part part) {
    uint8_t *sides = job_zalloc(job, part.count + 1, 1);
    if (!sides || !part_number(job, field, part)) return NULL;
    for (size_t i = 0; i < part.count; i++) {
        size_t above = part_above(field, part, i), left = part_left(field, part, i);
        unsigned side = MIN(sides[above], sides[left]);
        if (side > 0) side = MIN(side, sides[part_above(field, part, left)]);
        sides[i] = (uint8_t)MIN(side + 1, UINT8_MAX);
        if (!job_spend(job, 8)) return NULL;
    }
    return sides;
}

size_t part_largest_square(Job *job, Field *field, Part part) {
    uint8_t *sides = part_squares(job, field, part), largest = 0;
    for (size_t i = 0; sides && i < part.count; i++) largest = MAX(largest, sides[i]);
    job_free(job, sides);
    return largest;
}
