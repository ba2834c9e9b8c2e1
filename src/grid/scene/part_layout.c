#include "grid/scene/part_layout.h"

bool part_bounds(Job *job, Grid grid, Part part, Box *box) {
    uint32_t width = grid.width, left = width, right = 0, first = UINT32_MAX, last = 0;
    for (size_t i = 0; i < part.count; i++) {
        uint32_t cell = part.items[i], column = cell % width;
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

uint8_t *part_squares(Job *job, Grid grid, Part part) {
    uint8_t *sides = job_zalloc(job, part.count + 1, 1);
    for (size_t i = 0; sides && i < part.count; i++) {
        size_t above = part_above(grid, part, i), left = part_left(grid, part, i);
        unsigned side = MIN(sides[above], sides[left]);
        if (side > 0) side = MIN(side, sides[part_above(grid, part, left)]);
        sides[i] = (uint8_t)MIN(side + 1, UINT8_MAX);
        if (!job_spend(job, 8)) return NULL;
    }
    return sides;
}

size_t part_largest_square(Job *job, Grid grid, Part part) {
    uint8_t *sides = part_squares(job, grid, part), largest = 0;
    for (size_t i = 0; sides && i < part.count; i++) largest = MAX(largest, sides[i]);
    job_free(job, sides);
    return largest;
}
