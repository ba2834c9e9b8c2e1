#include "support/shapes.h"

#include <stdlib.h>

#include "base/compiler.h"

const char *shape_name(ShapeKind kind) {
    static const char *const names[] = {"frame", "cross", "band", "comb", "snake", "spiral", "rooms"};
    return names[kind];
}

/* Nested frames, each cut below its top left corner and joined there to the next. */
static bool is_in_spiral(int r, int c, int size, int side) {
    int depth = MIN(MIN(r, c), MIN(size - 1 - r, size - 1 - c)), pitch = side + 1,
        ring = depth / pitch * pitch;
    if (depth % pitch < side) return !(r == ring + side && c < ring + side);
    return c == ring + side && r > ring + side && r <= ring + 2 * side;
}

static bool is_inside(ShapeKind kind, int r, int c, int size, int side) {
    int pitch = side + 1, middle = (size - side) / 2;
    switch (kind) {
    case FRAME: return MIN(MIN(r, c), MIN(size - 1 - r, size - 1 - c)) < side;
    case CROSS: return (r >= middle && r < middle + side) || (c >= middle && c < middle + side);
    case BAND: return abs(r - c) <= side;
    case COMB: return r < side || c % pitch < side;
    case SNAKE: return r % pitch < side || (r / pitch % 2 ? c < side : c >= size - side);
    case SPIRAL: return is_in_spiral(r, c, size, side);
    default:
        return (r % pitch < side && c % pitch < side) || r % pitch / 2 == 1 ||
               c / 2 == 1; /* doors along each row, and down the first column */
    }
}

void shape_draw(Drawing *drawing, ShapeKind kind, int size, int side) {
    size = size / (side + 1) * (side + 1) - 1;
    drawing_fill(drawing, size, size, '#');
    for (int i = 0; i < size * size; i++)
        if (is_inside(kind, i / size, i % size, size, side)) drawing->cell[i / size][i % size] = '.';
    for (int c = 0; drawing_area(drawing) % 3 != 0; c++) drawing->cell[0][c] = '#';
}
