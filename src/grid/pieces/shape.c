/* The geometry of one shape: its extent, its orientations, and whether it is connected. */
#include "grid/pieces/pieces.h"

Extent shape_extent(const Shape *shape) {
    int left = 0, right = 0, up = 0, down = 0;
    for (size_t i = 0; i < shape->size; i++) {
        left = MIN(left, shape->cell[i].column);
        right = MAX(right, shape->cell[i].column);
        up = MIN(up, shape->cell[i].row);
        down = MAX(down, shape->cell[i].row);
    }
    return (Extent){.left = (uint32_t)-left,
                    .right = (uint32_t)right,
                    .down = (uint32_t)down,
                    .up = (uint32_t)-up,
                    .deep = (uint32_t)shape->cell[shape->size - 1].layer};
}

static int compare_in_reading_order(const void *first, const void *second) {
    return points_compare(*(const Point *)first, *(const Point *)second);
}

/* Columns left of the anchor come after those to its right. */
int shapes_compare(const Shape *a, const Shape *b) {
    if (a->size != b->size) return b->size - a->size;
    for (size_t i = 0; i < a->size; i++) {
        Point p = a->cell[i], q = b->cell[i];
        p.column = (uint16_t)p.column;
        q.column = (uint16_t)q.column;
        if (points_compare(p, q) != 0) return points_compare(p, q);
    }
    return a->parity - b->parity;
}

/* Where cell i lies if the anchor is put at a point of its own parity. */
static Point point_on_lattice(const Shape *shape, size_t i) {
    return point_plus(shape->cell[i], (Point){0, shape->parity});
}

Shape shape_oriented(const Lattice *lattice, const Shape *shape, unsigned orientation, ShapeBuffer *buffer) {
    Motion motion = lattice_motion(lattice, orientation);
    Point *cells = buffer->cell;
    for (size_t i = 0; i < shape->size; i++)
        cells[i] = lattice_move(lattice, &motion, point_on_lattice(shape, i));
    qsort(cells, shape->size, sizeof *cells, compare_in_reading_order);
    Point anchor = cells[0];
    for (size_t i = 0; i < shape->size; i++) cells[i] = point_minus(cells[i], anchor);
    return (Shape){shape->piece, shape->size, cells, (uint8_t)lattice_parity(lattice, anchor)};
}

bool shape_turns_into(const Lattice *lattice, const Shape *shape, const Shape *other, ShapeBuffer *buffer) {
    for (unsigned turn = 0; turn < lattice->turns; turn++) {
        Shape turned = shape_oriented(lattice, shape, turn, buffer);
        if (shapes_equal(&turned, other)) return true;
    }
    return false;
}

bool shape_is_connected(const Lattice *lattice, const Shape *shape) {
    uint32_t parent[PIECE_MOST_CELLS];
    for (uint32_t i = 0; i < shape->size; i++) {
        const Point *steps = lattice_steps(lattice, point_on_lattice(shape, i));
        parent[i] = i;
        for (size_t side = 0; side < lattice->neighbours; side++) {
            Point beside = point_plus(shape->cell[i], steps[side]);
            const Point *earlier = bsearch(&beside, shape->cell, i, sizeof beside, compare_in_reading_order);
            if (earlier) disjoint_unite(parent, i, (uint32_t)(earlier - shape->cell));
        }
    }
    uint32_t roots = 0;
    for (uint32_t i = 0; i < shape->size; i++)
        if (parent[i] == i) roots++;
    return roots == 1;
}

bool shape_keep(Job *job, Shape *shape) {
    shape->cell = job_duplicate(job, shape->cell, shape->size, sizeof(Point));
    return shape->cell != NULL;
}
