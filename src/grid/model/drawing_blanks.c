#include "grid/model/drawing_blanks.h"

#include "base/reader.h"

typedef struct DrawnRow {
    size_t indent, cells, width; /* an ellipsis is one of the cells, and three wide */
    Span ink;                    /* from its first cell to its last */
    bool has_dot, has_gap, ends_in_blank, ends_in_slash;
} DrawnRow;

static DrawnRow read_drawn_row(Job *job, Span drawing, size_t *at) {
    DrawnRow row = {0};
    size_t first = 0;
    while (*at < drawing.length && job_spend(job, 4)) {
        size_t start = *at;
        uint32_t character = span_next(drawing, at);
        row.ends_in_slash = character == '/' || character == '|';
        if (row.ends_in_slash || is_line_end(character)) break;
        row.has_gap |= row.cells > 0 && row.ends_in_blank && !is_blank(character);
        row.ends_in_blank = is_blank(character);
        if (row.ends_in_blank) {
            row.indent += row.cells == 0;
            continue;
        }
        if (row.cells++ == 0) first = start;
        row.ink = span_slice(drawing, first, *at);
        row.has_dot |= character == '.' || character == ELLIPSIS;
        row.width += character == ELLIPSIS ? 3 : 1;
    }
    return row;
}

static bool is_one_line(Job *job, Span drawing) {
    drawing = span_trim(drawing);
    for (size_t at = 0; at < drawing.length && job_spend(job, 4);)
        if (is_line_end(span_next(drawing, &at))) return false;
    return true;
}

/* Blanks between cells are padding where all rows have them alike, as in `# #/# #`. */
static bool are_spaced_alike(const DrawnRow *a, const DrawnRow *b) {
    return (a->ink.length == a->cells && b->ink.length == b->cells) ||
           (a->ink.length == b->ink.length && memcmp(a->ink.bytes, b->ink.bytes, a->ink.length) == 0);
}

/* Within one line, a shift that would tear the rows apart cannot be meant. */
static bool line_up(const DrawnRow *top, const DrawnRow *row, bool on_one_line) {
    if (row->indent == top->indent) return true;
    return on_one_line &&
           (row->indent >= top->indent + top->ink.length || top->indent >= row->indent + row->ink.length);
}

/* Where rows differ in length, any blank that could shift one of them may be meant to. */
static bool is_flush(const DrawnRow *top, const DrawnRow *row, bool is_padded, bool top_is_padded) {
    size_t indent = row->indent - is_padded;
    return !top->has_gap && !row->has_gap && (indent == top->indent || (top_is_padded && indent == 0));
}

bool drawing_blanks_are_padding(Job *job, Span drawing, bool follows_padding) {
    bool on_one_line = is_one_line(job, drawing), is_even = true, has_dot = false, is_ragged = false,
         are_flush = true;
    DrawnRow top = {0}, previous = {0};
    for (size_t at = 0; at < drawing.length && job_ok(job);) {
        DrawnRow row = read_drawn_row(job, drawing, &at);
        has_dot |= row.has_dot;
        if (top.cells == 0) {
            top = row;
            /* After a line end, the blanks indent the list if the drawing has one line, or else the
             * drawing. */
            if (row.cells == 0) follows_padding = on_one_line;
        } else if (row.cells > 0) {
            bool is_padded = row.indent > 0 && previous.ends_in_slash && previous.ends_in_blank;
            is_ragged |= row.width != top.width;
            are_flush &= is_flush(&top, &row, is_padded, follows_padding);
            if (!is_padded && follows_padding && row.indent == 0) top.indent = 0;
            follows_padding &= is_padded;
            is_even &= are_spaced_alike(&top, &row) && (is_padded || line_up(&top, &row, on_one_line));
        }
        previous = row;
    }
    /* Whoever fills out the rows with dots does not leave cells blank. */
    return is_ragged ? are_flush : has_dot || is_even;
}

const char *drawing_parting(Job *job, Span drawing) {
    uint32_t previous = 0; /* that is no blank */
    bool has_slash = false, has_bare_line_end = false, is_after_bare_end = false;
    for (Reader reader = reader_open(job, drawing); reader_has_more(&reader);) {
        uint32_t character = reader_next(&reader);
        if (is_blank(character)) continue;
        if (character == '\n' && previous == '\n')
            return "has a blank line inside it; pieces are parted by commas, and the layers of a solid one "
                   "by |";
        has_slash |= character == '/';
        has_bare_line_end |= is_after_bare_end && character != '/' && character != '|';
        is_after_bare_end = character == '\n' && previous != '/' && previous != '|';
        previous = character;
    }
    return has_slash && has_bare_line_end
               ? "joins rows both by '/' and by line ends; pieces are parted by commas"
               : NULL;
}
