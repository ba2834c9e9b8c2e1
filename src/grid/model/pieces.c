#include "grid/model/pieces.h"

#include "grid/model/shape_text.h"

static const Piece L_TROMINO = {"L3", {0, UNLIMITED}};
static const Shape L_TROMINO_SHAPES[] = {
    {0, 3, (const Offset[]){{0, 0}, {0, 1}, {1, 0}}},
    {0, 3, (const Offset[]){{0, 0}, {0, 1}, {1, 1}}},
    {0, 3, (const Offset[]){{0, 0}, {1, -1}, {1, 0}}},
    {0, 3, (const Offset[]){{0, 0}, {1, 0}, {1, 1}}},
};
static const PieceSet L_TROMINOES = {&L_TROMINO, L_TROMINO_SHAPES, 1, COUNT_OF(L_TROMINO_SHAPES),
                                     &SQUARE_LATTICE};

const PieceSet *pieces_l_trominoes(void) { return &L_TROMINOES; }

const Shape *shape_of_one_cell(void) {
    static const Offset cell = {0, 0};
    static const Shape shape = {0, 1, &cell};
    return &shape;
}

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

bool pieces_include_l_trominoes(const PieceSet *set) {
    for (size_t i = 0; set != &L_TROMINOES && i < L_TROMINOES.shape_count; i++) {
        size_t index = pieces_find(set, &L_TROMINO_SHAPES[i]);
        if (index == set->shape_count || !range_is_free(set->pieces[set->shapes[index].piece].supply))
            return false;
    }
    return true;
}

void pieces_print_name(Text *text, const PieceSet *set, size_t shape) {
    size_t piece = set->shapes[shape].piece;
    while (shape > 0 && set->shapes[shape - 1].piece == piece) shape--;
    if (set->pieces[piece].name[0] != '\0') {
        text_string(text, set->pieces[piece].name);
    } else {
        shape_print(text, set->lattice, &set->shapes[shape]);
    }
}
