#include "grid/model/polyominoes.h"

enum { MOST_POLYOMINOES = 1 + 1 + 2 + 5 + 12 + 35 + 108 };

/* A shape with cells of its own. */
typedef struct Polyomino {
    uint16_t size;
    Offset cell[POLYOMINO_MOST_CELLS];
} Polyomino;

static Shape shape_of_polyomino(const Polyomino *polyomino) {
    return (Shape){0, polyomino->size, polyomino->cell};
}

/* The orientation whose cells compare lowest, which is the same however the shape lies. */
static Polyomino standard_form(const Polyomino *polyomino) {
    Polyomino best = {polyomino->size};
    Shape given = shape_of_polyomino(polyomino), least = shape_of_polyomino(&best);
    for (unsigned orientation = 0; orientation < TURNS_AND_FLIPS; orientation++) {
        ShapeRoom room;
        Shape other = shape_oriented(&given, orientation, &room);
        if (orientation == 0 || shapes_compare(&other, &least) < 0)
            memcpy(best.cell, other.cell, other.size * sizeof(Offset));
    }
    return best;
}

/* Appends the polyomino with one more cell, if that cell and the result are new. Returns the new count. */
static size_t add_grown(Polyomino *list, size_t count, Polyomino grown, Offset cell) {
    for (size_t i = 0; i < grown.size; i++)
        if (grown.cell[i].row == cell.row && grown.cell[i].column == cell.column) return count;
    grown.cell[grown.size++] = cell;
    grown = standard_form(&grown);
    for (size_t i = 0; i < count; i++)
        if (memcmp(&list[i], &grown, sizeof grown) == 0) return count;
    ASSERT(count < MOST_POLYOMINOES);
    list[count] = grown;
    return count + 1;
}

Shape *polyominoes_list(Job *job, unsigned cells, size_t *count) {
    static const Offset steps[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    ASSERT(cells >= 1 && cells <= POLYOMINO_MOST_CELLS);
    Polyomino *list = job_alloc(job, MOST_POLYOMINOES, sizeof *list);
    if (!list) return NULL;
    list[0] = (Polyomino){.size = 1};
    size_t first = 0, end = 1;
    for (; list[first].size < cells; first++) {
        for (size_t i = 0; i < list[first].size * COUNT_OF(steps); i++) {
            Offset from = list[first].cell[i / COUNT_OF(steps)], step = steps[i % COUNT_OF(steps)];
            Offset cell = {(int16_t)(from.row + step.row), (int16_t)(from.column + step.column)};
            end = add_grown(list, end, list[first], cell);
            if (!job_spend(job, 1000)) return NULL;
        }
    }
    *count = end - first;
    Shape *shapes = job_alloc(job, *count, sizeof *shapes);
    for (size_t i = 0; shapes && i < *count; i++) shapes[i] = shape_of_polyomino(&list[first + i]);
    return shapes;
}
