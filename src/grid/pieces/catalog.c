/* The pieces and families that have names, and the polyforms of the families whose pieces have none. */
#include "grid/pieces/pieces.h"

const NamedPiece POLYOMINOES[] = {
    {"I1", "#", NULL, 1},           {"I2", "##", NULL, 2},           {"I3", "###", NULL, 3},
    {"L3", "#./##", NULL, 3},       {"I4", "####", NULL, 4},         {"O4", "##/##", NULL, 4},
    {"T4", "###/.#.", NULL, 4},     {"S4", ".##/##.", "Z4", 4},      {"Z4", "##./.##", NULL, 0},
    {"L4", "#./#./##", "J4", 4},    {"J4", ".#/.#/##", NULL, 0},     {"F5", ".##/##./.#.", "F5'", 5},
    {"I5", "#####", NULL, 5},       {"L5", "#./#./#./##", "L5'", 5}, {"N5", "##../.###", "N5'", 5},
    {"P5", "##/##/#.", "P5'", 5},   {"T5", "###/.#./.#.", NULL, 5},  {"U5", "#.#/###", NULL, 5},
    {"V5", "#../#../###", NULL, 5}, {"W5", "#../##./.##", NULL, 5},  {"X5", ".#./###/.#.", NULL, 5},
    {"Y5", ".#../####", "Y5'", 5},  {"Z5", "##./.#./.##", "Z5'", 5}, {0},
};

static const NamedPiece SOMA[] = {
    {"V", "#./##"},       {"L", "#./#./##"},    {"T", "###/.#."},     {"Z", "##./.##"},
    {"A", "##/#.|.#/.."}, {"B", "##/#.|../#."}, {"P", "##/#.|#./.."}, {0}};

static const Family FAMILIES[] = {{"monomino", "squares", 1, POLYOMINOES},
                                  {"domino", "squares", 2, POLYOMINOES},
                                  {"tromino", "squares", 3, POLYOMINOES},
                                  {"triomino", "squares", 3, POLYOMINOES},
                                  {"tetromino", "squares", 4, POLYOMINOES},
                                  {"pentomino", "squares", 5, POLYOMINOES},
                                  {"hexomino", "squares", 6},
                                  {"heptomino", "squares", 7},
                                  {"trihex", "hexagons", 3},
                                  {"tetrahex", "hexagons", 4},
                                  {"pentahex", "hexagons", 5},
                                  {"triamond", "triangles", 3},
                                  {"tetriamond", "triangles", 4},
                                  {"pentiamond", "triangles", 5},
                                  {"hexiamond", "triangles", 6},
                                  {"heptiamond", "triangles", 7},
                                  {"tetracube", "cubes", 4},
                                  {"pentacube", "cubes", 5},
                                  {"soma", "cubes", 4, SOMA}};

const Family *catalog_family(Span word) {
    for (size_t i = 0; i < COUNT_OF(FAMILIES); i++) {
        size_t length = strlen(FAMILIES[i].singular);
        if (word.length < length || !span_is(span_slice(word, 0, length), FAMILIES[i].singular)) continue;
        Span ending = span_slice(word, length, word.length);
        if (ending.length == 0 || span_is(ending, "s") || span_is(ending, "es")) return &FAMILIES[i];
    }
    return NULL;
}

/* Takes digits off the start of the word. A side beyond any piece's stops growing. */
static bool take_side(Span *word, int64_t *side) {
    Span digits = span_digits(*word);
    if (!span_whole_number(digits, side) || *side > INT32_MAX) *side = INT32_MAX;
    *word = span_trim_start(span_slice(*word, digits.length, word->length));
    return digits.length > 0;
}

size_t catalog_sides(Span word, int64_t sides[3]) {
    enum { MULTIPLICATION_SIGN = 0xD7 };
    bool is_bar = word.length > 0 && (word.bytes[0] == 'I' || word.bytes[0] == 'i');
    if (is_bar) word = span_slice(word, 1, word.length);
    for (size_t count = 1; count <= 3 && take_side(&word, &sides[count - 1]); count++) {
        if (word.length == 0) return is_bar == (count == 1) ? count : 0;
        size_t at = 0;
        uint32_t sign = span_next(word, &at);
        if (sign != 'x' && sign != 'X' && sign != MULTIPLICATION_SIGN) break;
        word = span_trim_start(span_slice(word, at, word.length));
    }
    return 0;
}

/* The polyominoes of 1 to 7 cells (OEIS A000105). No other family needs a longer list. */
enum { MOST_POLYFORMS = 1 + 1 + 2 + 5 + 12 + 35 + 108 };

/* The orientation that compares lowest, which is the same however the shape lies. */
static Shape least_orientation(const Lattice *lattice, const Shape *shape, Point *cells) {
    Shape least = {.size = shape->size, .cell = cells};
    for (unsigned orientation = 0; orientation < free_orientations(lattice); orientation++) {
        ShapeBuffer buffer;
        Shape other = shape_oriented(lattice, shape, orientation, &buffer);
        if (orientation > 0 && shapes_compare(&other, &least) >= 0) continue;
        memcpy(cells, other.cell, other.size * sizeof *cells);
        least.parity = other.parity;
    }
    return least;
}

/* Appends the polyform with one more cell, if that cell and the result are new. Returns the new count. */
static size_t add_grown(const Lattice *lattice, Polyform *list, size_t count, Polyform grown, Point cell) {
    for (size_t i = 0; i < grown.shape.size; i++)
        if (points_compare(grown.cell[i], cell) == 0) return count;
    ASSERT(count <= MOST_POLYFORMS);
    grown.cell[grown.shape.size++] = cell;
    grown.shape.cell = grown.cell;
    list[count].shape = least_orientation(lattice, &grown.shape, list[count].cell);
    for (size_t i = 0; i < count; i++)
        if (shapes_equal(&list[i].shape, &list[count].shape)) return count;
    return count + 1;
}

Polyform *polyforms_list(Job *job, const Lattice *lattice, unsigned cells, size_t *count) {
    ASSERT(cells >= 1 && cells <= POLYFORM_MOST_CELLS);
    Polyform *list = job_alloc(job, MOST_POLYFORMS + 1, sizeof *list); /* and the one being tried */
    if (!list) return NULL;
    list[0] = (Polyform){{.size = 1, .cell = list[0].cell}};
    *count = 1;
    for (const Polyform *parent = list; parent->shape.size < cells; parent++) {
        for (size_t i = 0; i < parent->shape.size; i++) {
            const Point *steps =
                lattice_steps(lattice, point_plus(parent->cell[i], (Point){0, parent->shape.parity}));
            /* From the second side on, which is the order in which unnamed pieces get their letters. */
            for (size_t side = 1; side <= lattice->neighbours; side++)
                *count = add_grown(lattice, list, *count, *parent,
                                   point_plus(parent->cell[i], steps[side % lattice->neighbours]));
            if (!job_spend(job, (uint64_t)250 * lattice->turns * lattice->neighbours)) return NULL;
        }
    }
    return list;
}
