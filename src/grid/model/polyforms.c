#include "grid/model/polyforms.h"

/* A shape with cells of its own. */
typedef struct Polyform {
    uint16_t size, phase;
    Offset cell[POLYFORM_MOST_CELLS];
} Polyform;

static Shape shape_of_polyform(const Polyform *polyform) {
    return (Shape){0, polyform->size, polyform->cell, (uint8_t)polyform->phase};
}

/* The orientation whose cells compare lowest, which is the same however the shape lies. */
static Polyform standard_form(const Lattice *lattice, const Polyform *polyform) {
    Polyform best = {polyform->size};
    Shape given = shape_of_polyform(polyform);
    for (unsigned orientation = 0; orientation < free_orientations(lattice); orientation++) {
        ShapeRoom room;
        Shape other = shape_oriented(lattice, &given, orientation, &room), least = shape_of_polyform(&best);
        if (orientation > 0 && shapes_compare(&other, &least) >= 0) continue;
        memcpy(best.cell, other.cell, other.size * sizeof(Offset));
        best.phase = other.phase;
    }
    return best;
}

/* Appends the polyform with one more cell, if that cell and the result are new. Returns the new count. */
static size_t add_grown(const Lattice *lattice, Polyform *list, size_t count, Polyform grown, Place cell) {
    for (size_t i = 0; i < grown.size; i++)
        if (places_compare(offset_place(grown.cell[i]), cell) == 0) return count;
    grown.cell[grown.size++] = offset_of_place(cell);
    grown = standard_form(lattice, &grown);
    for (size_t i = 0; i < count; i++)
        if (memcmp(&list[i], &grown, sizeof grown) == 0) return count;
    ASSERT(count < MOST_POLYFORMS);
    list[count] = grown;
    return count + 1;
}

Shape *polyforms_list(Job *job, const Lattice *lattice, unsigned cells, size_t *count) {
    ASSERT(cells >= 1 && cells <= POLYFORM_MOST_CELLS);
    Polyform *list = job_alloc(job, MOST_POLYFORMS, sizeof *list);
    if (!list) return NULL;
    list[0] = (Polyform){.size = 1};
    size_t first = 0, end = 1, sides = lattice->neighbours;
    for (; list[first].size < cells; first++) {
        for (size_t i = 0; sides > 0 && i < list[first].size * sides; i++) {
            Place from = offset_place(list[first].cell[i / sides]);
            const Phase *phase =
                &lattice->phases[lattice_phase(lattice, place_plus(from, (Place){0, list[first].phase}))];
            /* From the second side on, which is the order in which unnamed pieces get their letters. */
            end = add_grown(lattice, list, end, list[first], place_plus(from, phase->steps[(i + 1) % sides]));
            if (!job_spend(job, 250 * lattice->turns)) return NULL;
        }
    }
    *count = end - first;
    Shape *shapes = job_alloc(job, *count, sizeof *shapes);
    for (size_t i = 0; shapes && i < *count; i++) shapes[i] = shape_of_polyform(&list[first + i]);
    return shapes;
}
