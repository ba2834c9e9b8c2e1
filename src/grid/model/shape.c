#include "grid/model/shape.h"

#include <stdlib.h>

#include "base/disjoint.h"

Extent shape_extent(const Shape *shape) {
    int left = 0, right = 0;
    for (size_t i = 0; i < shape->size; i++) {
        left = MIN(left, shape->cell[i].column);
        right = MAX(right, shape->cell[i].column);
    }
    return (Extent){(uint32_t)-left, (uint32_t)right, (uint32_t)shape->cell[shape->size - 1].row};
}

static int compare_in_reading_order(const void *first, const void *second) {
    const Offset *a = first, *b = second;
    return a->row != b->row ? a->row - b->row : a->column - b->column;
}

/* Columns left of the anchor come after those to its right. */
int shapes_compare(const Shape *a, const Shape *b) {
    for (size_t i = 0; i < a->size; i++) {
        if (a->cell[i].row != b->cell[i].row) return a->cell[i].row - b->cell[i].row;
        if (a->cell[i].column != b->cell[i].column)
            return (uint16_t)a->cell[i].column - (uint16_t)b->cell[i].column;
    }
    return 0;
}

Shape shape_oriented(const Shape *shape, unsigned orientation, ShapeRoom *room) {
    Offset *cells = room->cell;
    for (size_t i = 0; i < shape->size; i++) {
        Point point =
            point_oriented((Point){shape->cell[i].row, shape->cell[i].column}, (Grid){1, 1}, orientation);
        cells[i] = (Offset){(int16_t)point.row, (int16_t)point.column};
    }
    qsort(cells, shape->size, sizeof *cells, compare_in_reading_order);
    for (size_t i = shape->size; i-- > 0;)
        cells[i] =
            (Offset){(int16_t)(cells[i].row - cells[0].row), (int16_t)(cells[i].column - cells[0].column)};
    return (Shape){shape->piece, shape->size, cells};
}

bool shape_turns_into(const Shape *shape, const Shape *other) {
    for (unsigned turn = 0; turn < TURNS; turn++) {
        ShapeRoom room;
        Shape turned = shape_oriented(shape, turn, &room);
        if (shapes_equal(&turned, other)) return true;
    }
    return false;
}

bool shape_is_connected(const Shape *shape) {
    uint32_t parent[PIECE_MOST_CELLS], groups = 0;
    for (uint32_t i = 0; i < shape->size; i++) {
        Offset cell = shape->cell[i];
        parent[i] = i;
        for (uint32_t j = i; j-- > 0 && shape->cell[j].row >= cell.row - 1;)
            if (cell.row - shape->cell[j].row + abs(cell.column - shape->cell[j].column) == 1)
                disjoint_unite(parent, i, j);
    }
    for (uint32_t i = 0; i < shape->size; i++) groups += parent[i] == i;
    return groups == 1;
}

bool shape_keep(Job *job, Shape *shape) {
    shape->cell = job_duplicate(job, shape->cell, shape->size, sizeof(Offset));
    return shape->cell != NULL;
}
