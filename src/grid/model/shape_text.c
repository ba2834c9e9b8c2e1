#include "grid/model/shape_text.h"

static const char TOO_LARGE[] = "is too large: a piece has at most 256 cells";

static bool is_ascii_letter(uint32_t character) {
    return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
}

char shape_ink(Job *job, Span text) {
    if (memchr(text.bytes, '#', text.length)) return '#';
    uint32_t letter = 0;
    bool has_rows = false, is_lettered = true;
    for (size_t at = 0; at < text.length && is_lettered && job_spend(job, 4);) {
        uint32_t character = span_next(text, &at);
        bool ends_row = character == '/' || is_line_end(character);
        has_rows |= ends_row;
        if (letter == 0 && is_ascii_letter(character)) letter = character;
        is_lettered = ends_row || character == letter || character == '.' || character == ELLIPSIS ||
                      is_blank(character);
    }
    if (is_lettered && has_rows && letter != 0) return (char)letter;
    return text.length > 0 && text.bytes[0] == '.' ? '#' : '\0';
}

typedef struct Sketch {
    char ink;
    ShapeRoom room;
    uint16_t size;
    int rows, width, column;
} Sketch;

static void end_row(Sketch *sketch) {
    sketch->rows += sketch->column > 0;
    sketch->width = MAX(sketch->width, sketch->column);
    sketch->column = 0;
}

static const char *add_character(Sketch *sketch, uint32_t character) {
    bool is_cell = character == (uint32_t)sketch->ink;
    if (character == '/' || is_line_end(character)) {
        end_row(sketch);
        return NULL;
    }
    if (is_blank(character)) return NULL;
    if (!is_cell && character != '.' && character != ELLIPSIS)
        return "has a character other than '#', '.' and '/'";
    if (sketch->rows >= PIECE_MOST_CELLS || sketch->column >= PIECE_MOST_CELLS ||
        (is_cell && sketch->size == PIECE_MOST_CELLS))
        return TOO_LARGE;
    if (is_cell) sketch->room.cell[sketch->size++] = (Offset){(int16_t)sketch->rows, (int16_t)sketch->column};
    sketch->column += character == ELLIPSIS ? 3 : 1;
    return NULL;
}

const char *shape_parse(Span drawing, char ink, bool may_be_split, ShapeRoom *room, Shape *shape) {
    Sketch sketch = {ink};
    for (size_t at = 0; at < drawing.length;) {
        const char *fault = add_character(&sketch, span_next(drawing, &at));
        if (fault) return fault;
    }
    end_row(&sketch);
    if (sketch.size == 0) return "has no cell; '#' marks the cells of a piece";
    *shape = shape_oriented(&(Shape){0, sketch.size, sketch.room.cell}, 0, room);
    if (!may_be_split && !shape_is_connected(shape))
        return "is not connected by its edges; '#' marks the cells of a piece";
    Extent extent = shape_extent(shape);
    bool fills_box =
        (int)extent.down + 1 == sketch.rows && (int)(extent.left + extent.right) + 1 == sketch.width;
    return fills_box ? NULL : "has an empty row or column at its border; '#' marks the cells of a piece";
}

const char *shape_rectangle(int64_t rows, int64_t columns, ShapeRoom *room, Shape *shape) {
    if (rows < 1 || columns < 1) return "has no cell";
    if (rows > PIECE_MOST_CELLS / columns) return TOO_LARGE;
    *shape = (Shape){0, (uint16_t)(rows * columns), room->cell};
    for (int i = 0; i < shape->size; i++)
        room->cell[i] = (Offset){(int16_t)(i / columns), (int16_t)(i % columns)};
    return NULL;
}

void shape_print(Text *text, const Shape *shape) {
    Extent extent = shape_extent(shape);
    size_t line = extent.left + extent.right + 2, length = (extent.down + 1) * line - 1;
    char *drawing = text_extend(text, length);
    for (size_t i = 0; drawing && i < length; i++) drawing[i] = i % line == line - 1 ? '/' : '.';
    for (size_t i = 0; drawing && i < shape->size; i++)
        drawing[shape->cell[i].row * (int)line + shape->cell[i].column + (int)extent.left] = '#';
}
