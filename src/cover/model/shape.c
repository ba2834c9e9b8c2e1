#include "cover/model/shape.h"

Extent shape_extent(const Shape *shape) {
    int left = 0, right = 0;
    for (size_t i = 0; i < shape->size; i++) {
        left = MIN(left, shape->cell[i].column);
        right = MAX(right, shape->cell[i].column);
    }
    return (Extent){(uint32_t)-left, (uint32_t)right, (uint32_t)shape->cell[shape->size - 1].row};
}

static bool comes_before(Offset a, Offset b) { return a.row != b.row ? a.row < b.row : a.column < b.column; }

Shape shape_oriented(const Shape *shape, unsigned orientation) {
    Shape result = {shape->piece, shape->size, {{0, 0}}};
    for (size_t i = 0; i < shape->size; i++) {
        Point point =
            point_oriented((Point){shape->cell[i].row, shape->cell[i].column}, (Grid){1, 1}, orientation);
        Offset cell = {(int8_t)point.row, (int8_t)point.column};
        size_t place = i;
        for (; place > 0 && comes_before(cell, result.cell[place - 1]); place--)
            result.cell[place] = result.cell[place - 1];
        result.cell[place] = cell;
    }
    for (size_t i = result.size; i-- > 0;)
        result.cell[i] = (Offset){(int8_t)(result.cell[i].row - result.cell[0].row),
                                  (int8_t)(result.cell[i].column - result.cell[0].column)};
    return result;
}

bool shape_turns_into(const Shape *shape, const Shape *other) {
    for (unsigned turn = 0; turn < TURNS; turn++) {
        Shape turned = shape_oriented(shape, turn);
        if (shapes_equal(&turned, other)) return true;
    }
    return false;
}

bool shape_is_connected(const Shape *shape) {
    uint8_t found[PIECE_MOST_CELLS] = {0};
    uint64_t seen = 1;
    size_t count = 1;
    for (size_t next = 0; next < count; next++) {
        for (uint8_t other = 0; other < shape->size; other++) {
            int down = shape->cell[other].row - shape->cell[found[next]].row,
                across = shape->cell[other].column - shape->cell[found[next]].column;
            if (down * down + across * across != 1 || seen >> other & 1) continue;
            seen |= (uint64_t)1 << other;
            found[count++] = other;
        }
    }
    return count == shape->size;
}

typedef struct Sketch {
    Shape *shape;
    int rows, width, column;
} Sketch;

static const char *end_row(Sketch *sketch) {
    if (sketch->column == 0) return NULL;
    if (sketch->rows++ == 0) sketch->width = sketch->column;
    if (sketch->column != sketch->width) return "has rows of different lengths; fill them out with '.'";
    sketch->column = 0;
    return NULL;
}

static const char *add_character(Sketch *sketch, uint32_t character) {
    Shape *shape = sketch->shape;
    if (character == '/' || is_line_end(character)) return end_row(sketch);
    if (is_blank(character)) return NULL;
    if (character != '#' && character != '.' && character != ELLIPSIS)
        return "has a character other than '#', '.' and '/'";
    if (sketch->rows >= PIECE_MOST_CELLS || sketch->column >= PIECE_MOST_CELLS ||
        (character == '#' && shape->size == PIECE_MOST_CELLS))
        return "is too large: a piece has at most 64 cells";
    if (character == '#') shape->cell[shape->size++] = (Offset){(int8_t)sketch->rows, (int8_t)sketch->column};
    sketch->column += character == ELLIPSIS ? 3 : 1;
    return NULL;
}

const char *shape_parse(Span drawing, bool may_be_split, Shape *shape) {
    Sketch sketch = {.shape = shape};
    const char *fault = NULL;
    *shape = (Shape){0};
    for (size_t at = 0; at < drawing.length && !fault;)
        fault = add_character(&sketch, span_next(drawing, &at));
    if (!fault) fault = end_row(&sketch);
    if (fault) return fault;
    if (shape->size == 0) return "has no cell; '#' marks the cells of a piece";
    if (!may_be_split && !shape_is_connected(shape))
        return "is not connected by its edges; '#' marks the cells of a piece";
    *shape = shape_oriented(shape, 0);
    Extent extent = shape_extent(shape);
    bool fills_box =
        (int)extent.down + 1 == sketch.rows && (int)(extent.left + extent.right) + 1 == sketch.width;
    return fills_box ? NULL : "has an empty row or column at its border; '#' marks the cells of a piece";
}

void shape_print(Text *text, const Shape *shape) {
    Extent extent = shape_extent(shape);
    size_t line = extent.left + extent.right + 2, length = (extent.down + 1) * line - 1;
    char *drawing = text_extend(text, length);
    for (size_t i = 0; drawing && i < length; i++) drawing[i] = i % line == line - 1 ? '/' : '.';
    for (size_t i = 0; drawing && i < shape->size; i++)
        drawing[shape->cell[i].row * (int)line + shape->cell[i].column + (int)extent.left] = '#';
}
