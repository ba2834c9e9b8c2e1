#include "cover/model/polyominoes.h"

enum { MOST_POLYOMINOES = 1 + 1 + 2 + 5 + 12 + 35 + 108 };

/* The orientation whose cells compare lowest, which is the same however the shape lies. */
static Shape standard_form(const Shape *shape) {
    Shape best = shape_oriented(shape, 0);
    for (unsigned orientation = 1; orientation < TURNS_AND_FLIPS; orientation++) {
        Shape other = shape_oriented(shape, orientation);
        if (memcmp(other.cell, best.cell, best.size * sizeof(Offset)) < 0) best = other;
    }
    return best;
}

/* Appends the shape with one more cell, if that cell and the result are new. Returns the new count. */
static size_t add_grown(Shape *list, size_t count, Shape shape, Offset cell) {
    for (size_t i = 0; i < shape.size; i++)
        if (shape.cell[i].row == cell.row && shape.cell[i].column == cell.column) return count;
    shape.cell[shape.size++] = cell;
    shape = standard_form(&shape);
    for (size_t i = 0; i < count; i++)
        if (shapes_equal(&list[i], &shape)) return count;
    ASSERT(count < MOST_POLYOMINOES);
    list[count] = shape;
    return count + 1;
}

Shape *polyominoes_list(Job *job, unsigned cells, size_t *count) {
    static const Offset steps[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    ASSERT(cells >= 1 && cells <= POLYOMINO_MOST_CELLS);
    Shape *list = job_alloc(job, MOST_POLYOMINOES, sizeof *list);
    if (!list) return NULL;
    list[0] = (Shape){.size = 1};
    size_t first = 0, end = 1;
    for (; list[first].size < cells; first++) {
        for (size_t i = 0; i < list[first].size * COUNT_OF(steps); i++) {
            Offset from = list[first].cell[i / COUNT_OF(steps)], step = steps[i % COUNT_OF(steps)];
            Offset cell = {(int8_t)(from.row + step.row), (int8_t)(from.column + step.column)};
            end = add_grown(list, end, list[first], cell);
            if (!job_spend(job, 1000)) return NULL;
        }
    }
    *count = end - first;
    return memmove(list, list + first, *count * sizeof *list);
}
