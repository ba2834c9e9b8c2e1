/* Questions about a set of pieces, and its one order. */
#include "grid/pieces/pieces.h"

static const Piece L_TROMINO = {"L3", {0, UNLIMITED}};
static const Shape L_TROMINO_SHAPES[] = {
    {0, 3, (const Point[]){{0, 0}, {0, 1}, {1, 0}}},
    {0, 3, (const Point[]){{0, 0}, {0, 1}, {1, 1}}},
    {0, 3, (const Point[]){{0, 0}, {1, -1}, {1, 0}}},
    {0, 3, (const Point[]){{0, 0}, {1, 0}, {1, 1}}},
};
const PieceSet L_TROMINOES = {&L_TROMINO, L_TROMINO_SHAPES, 1, COUNT_OF(L_TROMINO_SHAPES), &SQUARE_LATTICE};

const Shape MONOMINO = {0, 1, (const Point[]){{0, 0}}};

size_t pieces_find(const PieceSet *set, const Shape *shape) {
    size_t index = 0;
    while (index < set->shape_count && !shapes_equal(&set->shapes[index], shape)) index++;
    return index;
}

bool pieces_are_unlimited(const PieceSet *set) {
    for (size_t piece = 0; piece < set->piece_count; piece++)
        if (!range_is_free(set->pieces[piece].supply)) return false;
    return true;
}

bool pieces_are_connected(const PieceSet *set) {
    for (size_t i = 0; i < set->shape_count; i++)
        if (!shape_is_connected(set->lattice, &set->shapes[i])) return false;
    return true;
}

uint32_t pieces_reach(const PieceSet *set) {
    uint32_t reach = 0;
    for (size_t i = 0; i < set->shape_count; i++) {
        Extent extent = shape_extent(&set->shapes[i]);
        reach = MAX(reach, MAX(extent.down, extent.left + extent.right));
    }
    return reach;
}

size_t pieces_smallest(const PieceSet *set) {
    size_t smallest = PIECE_MOST_CELLS;
    for (size_t i = 0; i < set->shape_count; i++) smallest = MIN(smallest, set->shapes[i].size);
    return smallest;
}

bool pieces_have_l_trominoes_alone(const PieceSet *set) {
    for (size_t i = 0; set != &L_TROMINOES && i < L_TROMINOES.shape_count; i++)
        if (pieces_find(set, &L_TROMINO_SHAPES[i]) == set->shape_count) return false;
    return set->shape_count == L_TROMINOES.shape_count;
}

const Shape *pieces_first_shape(const PieceSet *set, const Shape *shape) {
    while (shape > set->shapes && shape[-1].piece == shape->piece) shape--;
    return shape;
}

void pieces_print_name(Text *text, const PieceSet *set, size_t shape) {
    const char *name = set->pieces[set->shapes[shape].piece].name;
    text_string(text, name);
    if (name[0] == '\0') shape_print(text, set->lattice, pieces_first_shape(set, &set->shapes[shape]));
}

typedef struct SortedShape {
    const Shape *shape, *least_of_piece;
} SortedShape;

static int compare_entries(const void *first, const void *second) {
    const SortedShape *a = first, *b = second;
    int order = shapes_compare(a->least_of_piece, b->least_of_piece);
    return order != 0 ? order : shapes_compare(a->shape, b->shape);
}

static const Shape *least_of_piece(const PieceSet *set, const Shape *shape) {
    const Shape *least = shape, *end = set->shapes + set->shape_count;
    for (const Shape *other = pieces_first_shape(set, shape); other < end && other->piece == shape->piece;
         other++)
        if (shapes_compare(other, least) < 0) least = other;
    return least;
}

bool pieces_sort(Job *job, const PieceSet *set, PieceSet *sorted, uint16_t **origin) {
    size_t count = set->shape_count;
    SortedShape *entries = job_alloc(job, count, sizeof *entries);
    Shape *shapes = job_alloc(job, count, sizeof *shapes);
    Piece *pieces = job_alloc(job, count, sizeof *pieces);
    *origin = job_alloc(job, count, sizeof **origin);
    if (!job_ok(job)) return false;
    for (size_t i = 0; i < count; i++) {
        const Shape *shape = &set->shapes[i];
        bool is_unlimited = range_is_free(set->pieces[shape->piece].supply);
        entries[i] = (SortedShape){shape, is_unlimited ? shape : least_of_piece(set, shape)};
    }
    qsort(entries, count, sizeof *entries, compare_entries);
    *sorted = (PieceSet){pieces, shapes, 0, count, set->lattice};
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || entries[i].least_of_piece != entries[i - 1].least_of_piece)
            pieces[sorted->piece_count++] = set->pieces[entries[i].shape->piece];
        shapes[i] = *entries[i].shape;
        shapes[i].piece = (uint16_t)(sorted->piece_count - 1);
        (*origin)[i] = (uint16_t)(entries[i].shape - set->shapes);
    }
    return true;
}
