/* A shape as text: a drawing such as `###/.#.`, whose layers are joined by `|`. */
#include "grid/pieces/pieces.h"

static const char CELL_HINT[] = "; '#' marks the cells of a piece";

static Notation piece_notation(const char *marks) {
    return (Notation){marks, .row_ends = "/|", .padding = ""};
}

bool shape_reject_size(Job *job) {
    return JOB_REJECT(job, "is too large: a piece has at most %d cells", PIECE_MOST_CELLS);
}

/* Adds the cells of the row that starts at that point. */
static bool add_row(Job *job, const Notation *notation, Span row, Point at, ShapeBuffer *cells,
                    Shape *shape) {
    uint8_t marks[PIECE_MOST_CELLS];
    Scan scan = scan_all(job, notation, row, marks, sizeof marks);
    for (size_t column = 0; column < scan.cells; column++) {
        if (scan.unknown.count > 0 && scan.unknown.cell == column)
            return JOB_REJECT(job, "has a character other than '#', '.' and '/'");
        at.column = (int32_t)column;
        if (MAX(MAX(at.row, at.column), at.layer) >= PIECE_MOST_CELLS) return shape_reject_size(job);
        if (notation->marks[marks[column]] == '.') continue;
        if (shape->size == PIECE_MOST_CELLS) return shape_reject_size(job);
        cells->cell[shape->size++] = at;
    }
    return job_ok(job);
}

/* A drawing starts with a cell of parity 0, so it may need an empty column before the anchor. */
static Point anchor_in_drawing(const Lattice *lattice, const Shape *shape, Extent extent) {
    Point anchor = {(int32_t)extent.up, (int32_t)extent.left};
    if (lattice_parity(lattice, anchor) != shape->parity) anchor.column++;
    return anchor;
}

bool shape_parse(Job *job, const Lattice *lattice, Span drawing, char mark, bool may_be_split,
                 ShapeBuffer *buffer, Shape *shape) {
    const char marks[] = {mark, '.', '\0'};
    Notation notation = piece_notation(marks);
    Shape drawn = {.cell = buffer->cell};
    Point at = {0}, last = {0}; /* where the next row starts, and the far corner of all that is drawn */
    for (Scan scan = scan_open(job, &notation, drawing, NULL, 0); scan_row(&scan);) {
        if (scan.row.cells > 0) {
            if (!add_row(job, &notation, scan.row.text, at, buffer, &drawn)) return false;
            last = (Point){MAX(last.row, at.row), MAX(last.column, (int32_t)scan.row.cells - 1), at.layer};
            at.row++;
        }
        if (scan.row.end == '|' && !lattice_is_solid(lattice))
            return JOB_REJECT(job, "has layers, joined by '|', which need a board that starts with 'cubes:'");
        if (scan.row.end == '|' && at.row > 0) at = (Point){.layer = at.layer + 1};
    }
    if (drawn.size == 0 || !job_ok(job)) return JOB_REJECT(job, "has no cell%s", CELL_HINT);
    *shape = shape_oriented(lattice, &drawn, 0, buffer);
    if (!may_be_split && !shape_is_connected(lattice, shape))
        return JOB_REJECT(job, "is not connected by its edges%s%s", CELL_HINT,
                          lattice->parities > 1 ? ", and the first place points up" : "");
    Extent extent = shape_extent(shape);
    Point reach = {(int32_t)extent.down, (int32_t)extent.right, (int32_t)extent.deep};
    return points_compare(point_plus(anchor_in_drawing(lattice, shape, extent), reach), last) == 0 ||
           JOB_REJECT(job, "has an empty row or column at its border%s", CELL_HINT);
}

void shape_print(Text *text, const Lattice *lattice, const Shape *shape) {
    Extent extent = shape_extent(shape);
    Point anchor = anchor_in_drawing(lattice, shape, extent);
    size_t line = (size_t)anchor.column + extent.right + 2; /* with its '/' */
    size_t layer = (extent.up + extent.down + 1) * line;
    size_t length = (extent.deep + 1) * layer - 1;
    char *drawing = text_extend(text, length);
    if (!drawing) return;
    memset(drawing, '.', length);
    for (size_t end = line; end < length; end += line) drawing[end - 1] = end % layer == 0 ? '|' : '/';
    for (size_t i = 0; i < shape->size; i++) {
        Point at = point_plus(anchor, shape->cell[i]);
        drawing[(size_t)at.layer * layer + (size_t)at.row * line + (size_t)at.column] = '#';
    }
}

/* Whether the row ends in a blank and a slash, as the first of `## / ##` does. */
static bool ends_in_padded_slash(const ScanRow *row) {
    if (row->end != '/' && row->end != '|') return false;
    return row->cells > 0 ? (uint8_t)row->text.bytes[row->text.length] != row->end : row->indent > 0;
}

/* Blanks between cells are padding where all rows have them alike, as in `# #/# #`. */
static bool are_spaced_alike(const ScanRow *a, const ScanRow *b) {
    return (a->text.length == a->cells && b->text.length == b->cells) || span_compare(a->text, b->text) == 0;
}

/* Within one line, a shift that would tear the rows apart cannot be meant. */
static bool line_up(const ScanRow *top, const ScanRow *row, bool on_one_line) {
    bool are_apart =
        row->indent >= top->indent + top->text.length || top->indent >= row->indent + row->text.length;
    return row->indent == top->indent || (on_one_line && are_apart);
}

/* Where rows differ in length, any blank that could shift one of them may be meant to. */
static bool is_flush(const ScanRow *top, const ScanRow *row, bool is_padded, bool top_is_padded) {
    size_t indent = is_padded ? row->indent - 1 : row->indent;
    return !top->has_gap && !row->has_gap && (indent == top->indent || (top_is_padded && indent == 0));
}

/* Whether the blanks in a drawing are padding, or may stand for empty cells as in ` ##/## `. */
static bool blanks_are_padding(Job *job, Span drawing, bool follows_padding, bool on_one_line) {
    Notation dots = piece_notation(".");
    Scan scan = scan_open(job, &dots, drawing, NULL, 0);
    bool is_even = true, is_ragged = false, are_flush = true;
    for (ScanRow top = {0}, previous = {0}; scan_row(&scan); previous = scan.row) {
        const ScanRow *row = &scan.row;
        if (top.cells == 0) {
            top = *row;
            /* After a line end, the blanks indent the list if the drawing has one line, or else
             * the drawing. */
            if (row->cells == 0) follows_padding = on_one_line;
        } else if (row->cells > 0) {
            bool is_padded = row->indent > 0 && ends_in_padded_slash(&previous);
            is_ragged |= row->cells != top.cells;
            are_flush &= is_flush(&top, row, is_padded, follows_padding);
            if (follows_padding && row->indent == 0) top.indent = 0;
            follows_padding &= is_padded;
            is_even &= are_spaced_alike(&top, row) && (is_padded || line_up(&top, row, on_one_line));
        }
    }
    /* Whoever fills out the rows with dots does not leave cells blank. */
    bool has_dot = scan.cells > scan.unknown.count;
    return is_ragged ? are_flush : has_dot || is_even;
}

/* '#', or the one letter of several rows; 0 if the text is no drawing. The scan has read it, knowing only
 * dots. */
static char mark_of(Job *job, const Scan *scan) {
    Span text = scan->reader.text;
    if (memchr(text.bytes, '#', text.length)) return '#';
    bool has_rows = scan->row.text.length < text.length;
    if (has_rows && scan->unknown.count > 0 && is_ascii_letter((uint8_t)text.bytes[scan->unknown.at])) {
        const char marks[] = {text.bytes[scan->unknown.at], '.', '\0'};
        Notation lettered = piece_notation(marks);
        if (scan_all(job, &lettered, text, NULL, 0).unknown.count == 0) return marks[0];
    }
    return text.length > 0 && text.bytes[0] == '.' ? '#' : '\0';
}

bool drawing_check(Job *job, Span text, bool follows_padding, char *mark) {
    Notation dots = piece_notation(".");
    Scan scan = scan_open(job, &dots, span_trim(text), NULL, 0);
    /* Files often part one drawing from the next by a blank line, or put each on a line of its own. */
    bool has_slash = false, has_bare_line_end = false;
    for (size_t cells_before = 0; scan_row(&scan); cells_before = scan.row.cells) {
        if (row_is_blank_line(&scan.row))
            return JOB_REJECT(job,
                              "has a blank line inside it; pieces are parted by commas, and the layers of "
                              "a solid one by |");
        has_slash |= scan.row.end == '/';
        has_bare_line_end |= scan.row.starts_line && cells_before > 0 && scan.row.cells > 0;
    }
    if (has_slash && has_bare_line_end)
        return JOB_REJECT(job, "joins rows both by '/' and by line ends; pieces are parted by commas");
    *mark = mark_of(job, &scan);
    if (*mark && !blanks_are_padding(job, text, follows_padding, scan.reader.line == 1))
        return JOB_REJECT(
            job, "has blanks that may stand for empty cells; draw those as '.', or indent all rows alike");
    return job_ok(job);
}
