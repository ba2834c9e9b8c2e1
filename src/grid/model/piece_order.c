#include "grid/model/piece_order.h"

#include <stdlib.h>

typedef struct SortedShape {
    const Shape *shape, *least_of_piece;
} SortedShape;

/* Larger shapes first. */
static int compare_shapes(const Shape *a, const Shape *b) {
    return a->size != b->size ? b->size - a->size : shapes_compare(a, b);
}

static int compare_entries(const void *first, const void *second) {
    const SortedShape *a = first, *b = second;
    int order = compare_shapes(a->least_of_piece, b->least_of_piece);
    return order != 0 ? order : compare_shapes(a->shape, b->shape);
}

static SortedShape entry_of(const PieceSet *set, size_t index) {
    const Shape *shape = &set->shapes[index], *least = shape;
    if (range_is_free(set->pieces[shape->piece].supply)) return (SortedShape){shape, shape};
    size_t end = MIN(index + MOST_TURNS, set->shape_count);
    for (size_t other = index - MIN(index, MOST_TURNS); other < end; other++)
        if (set->shapes[other].piece == shape->piece && compare_shapes(&set->shapes[other], least) < 0)
            least = &set->shapes[other];
    return (SortedShape){shape, least};
}

bool pieces_sort(Job *job, const PieceSet *set, PieceSet *sorted, uint16_t **origin) {
    size_t count = set->shape_count;
    SortedShape *entries = job_alloc(job, count, sizeof *entries);
    Shape *shapes = job_alloc(job, count, sizeof *shapes);
    Piece *pieces = job_alloc(job, count, sizeof *pieces);
    *origin = job_alloc(job, count, sizeof **origin);
    if (!job_ok(job)) return false;
    for (size_t i = 0; i < count; i++) entries[i] = entry_of(set, i);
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
