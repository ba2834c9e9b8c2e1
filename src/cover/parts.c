#include "cover/parts.h"

#include "cover/disjoint.h"

static bool link_cells(Job *job, Field *field) {
    uint32_t *parent = field->marks;
    size_t cells = grid_cells(field->grid);
    for (uint32_t cell = 0; cell < cells; cell++) parent[cell] = cell;
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (!job_spend(job, field->is_open[cell] ? 2 * field->probe_count + 2 : 2)) return false;
        uint32_t root = disjoint_root(parent, cell);
        for (uint32_t shape = 0; field->is_open[cell] && shape < field->pieces->shape_count; shape++) {
            Placement placement = {cell, shape};
            if (!field_fits(field, placement)) continue;
            for (size_t i = 1; i < field_size(field, placement); i++) {
                uint32_t other = field_cell(field, placement, i);
                if (parent[other] != root) root = disjoint_unite(parent, root, other);
            }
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

static size_t position_of(const Field *field, Part part, uint32_t cell) {
    size_t position = field->marks[cell];
    return position < part.count && part.cells[position] == cell ? position : part.count;
}

size_t part_above(const Field *field, Part part, size_t position) {
    uint32_t cell = part.cells[position];
    return cell < field->grid.width ? part.count : position_of(field, part, cell - field->grid.width);
}

size_t part_left(const Field *field, Part part, size_t position) {
    uint32_t cell = part.cells[position];
    return cell % field->grid.width == 0 ? part.count : position_of(field, part, cell - 1);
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
