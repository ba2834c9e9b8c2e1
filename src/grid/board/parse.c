/* Reads rows_text and pictures as people type them, and checks them against the size of the board.
 *
 * Several lines or records (see Scan) are the rows. A single line is read by its words. The cells come in the
 * same order in each reading, so the size alone says which is meant. */
#include "base/json.h"
#include "grid/board/board.h"

typedef struct Parser {
    Job *job;
    Notation notation;
    const char *sides;   /* the letters by which messages call the height and the width */
    bool lines_are_rows; /* even if there is only one */
} Parser;

/* A spreadsheet may put quotes round a cell. */
static Notation board_notation(const char *marks) {
    return (Notation){marks, .row_ends = "/,;|", .padding = "\"", .has_escapes = true};
}

static const char *plural(size_t count) { return count == 1 ? "" : "s"; }

static bool runs_are(const Runs *runs, size_t count, size_t length) {
    return runs->count == count && runs->first_length == length && runs->odd_run == 0;
}

/* The records, where they are a spreadsheet's rows; otherwise the lines. */
static const Runs *likely_rows(const Scan *scan, Rect rect) {
    if (scan->lines.first_length == rect.width && !runs_are(&scan->records, rect.height, rect.width))
        return &scan->lines;
    bool is_one_row_of_cells = rect.height == 1 && scan->lines.count == scan->cells;
    return scan->records.count > 1 || is_one_row_of_cells ? &scan->records : &scan->lines;
}

static bool reject_unknown(Job *job, const Scan *scan, Rect rect) {
    UnknownMarks unknown = scan->unknown;
    Span text = span_slice(scan->reader.text, 0, scan->reader.at);
    ScanPosition at = likely_rows(scan, rect) == &scan->lines ? unknown.in_lines : unknown.in_records;
    if (scan->lines.count == 1 && unknown.cell < rect_cells(rect))
        at = (ScanPosition){unknown.cell / rect.width, unknown.cell % rect.width};
    job_record(job, STATUS_BAD_INPUT, "row %zu, column %zu is %s, but a cell is '.' (free) or '#' (blocked)",
               at.row + 1, at.column + 1, span_quote_character(text, unknown.at).text);
    return advise_on_cell_mark(job, text, unknown.at, "rows_text");
}

static bool check_rows(const Parser *parser, const Runs *rows, Rect rect) {
    size_t length = rows->first_length;
    if (runs_are(rows, rect.height, rect.width)) return true;
    if (rows->odd_run == 0 && rows->count != rect.height)
        return JOB_REJECT(parser->job, "the text has %zu row%s of %zu cell%s, but %c is %u and %c is %u%s",
                          rows->count, plural(rows->count), length, plural(length), parser->sides[0],
                          rect.height, parser->sides[1], rect.width,
                          runs_are(rows, rect.width, rect.height) ? " (swapped?)" : "");
    size_t row = length == rect.width ? rows->odd_run : 1;
    if (row > 1) length = rows->odd_length;
    return JOB_REJECT(parser->job, "row %zu has %zu cell%s, but %c is %u", row, length, plural(length),
                      parser->sides[1], rect.width);
}

static bool check_scan(const Parser *parser, const Scan *scan, Rect rect) {
    Job *job = parser->job;
    if (scan->unknown.count > 0) return reject_unknown(job, scan, rect);
    if (scan->cells == 0)
        return JOB_REJECT(job, "rows_text has no cells, but h is %u and w is %u", rect.height, rect.width);
    if (parser->lines_are_rows || scan->lines.count > 1 || rect.height == 1)
        return check_rows(parser, likely_rows(scan, rect), rect);
    bool words_are_rows = scan->words.count != 1 && scan->words.count != scan->cells;
    if (words_are_rows) return check_rows(parser, &scan->words, rect);
    return scan->cells == rect_cells(rect) ||
           JOB_REJECT(job, "the text has %zu cell%s, but %u rows of %u need %zu", scan->cells,
                      plural(scan->cells), rect.height, rect.width, rect_cells(rect));
}

/* Appends the layers that the scan has read to the space. An error says in which layer the fault lies. */
static bool add_layers(const Parser *parser, const Scan *scan, Space *space) {
    Job *job = parser->job;
    Rect layer = space_layer(*space);
    const Runs *rows = likely_rows(scan, layer);
    size_t layers = scan->cells / rect_cells(layer), spare_rows = rows->count % layer.height;
    /* Where the cells make no whole layers, guess the number that leads to the most helpful error. */
    if (scan->cells % rect_cells(layer) != 0)
        layers = rows->count < 2 * (size_t)layer.height ? 1 : divide_up(rows->count, layer.height);
    if (layers == 0 || check_scan(parser, scan, (Rect){(uint32_t)layers * layer.height, layer.width})) {
        space->layers += (uint32_t)layers;
        return true;
    }
    if (job->failure.status != STATUS_BAD_INPUT) return false;
    if (layers == 1) return job_explain(job, "layer %u: ", space->layers + 1);
    if (spare_rows > 0 && scan->unknown.count == 0 && rows->odd_run == 0)
        return job_explain(job,
                           "layer %zu has only %zu row%s: ", space->layers + rows->count / layer.height + 1,
                           spare_rows, plural(spare_rows));
    return job_explain(job, "counting rows from layer %u on: ", space->layers + 1);
}

/* A '|' or a blank line may stand between two layers, and nowhere else. */
static bool parse_layers(const Parser *parser, Span text, uint8_t *marks, size_t room, Space *space) {
    Job *job = parser->job;
    space->layers = 0;
    while (text.length > 0) {
        size_t before = rect_cells(space_stacked(*space));
        Scan scan = scan_open(job, &parser->notation, text, marks + before, room - before);
        while (scan_row(&scan) && scan.row.end != '|' && !row_is_blank_line(&scan.row)) continue;
        if (scan.cells > BOARD_MOST_CELLS - before)
            return JOB_REJECT(job, "a board has at most %d cells", BOARD_MOST_CELLS);
        if (!job_ok(job) || !add_layers(parser, &scan, space)) return false;
        text = span_slice(text, scan.reader.at, text.length);
    }
    return space->layers > 0 || JOB_REJECT(job, "rows_text has no layer of cells");
}

/* Gives each cell's mark, as Scan has it, and counts the layers of the space. */
static uint8_t *parse_marks(const Parser *parser, Span text, Space *space) {
    Job *job = parser->job;
    bool is_solid = lattice_is_solid(space->grid->lattice);
    /* A byte holds a cell at most, so a short text never earns the memory that a wrong h asks for. */
    size_t room = MIN(is_solid ? BOARD_MOST_CELLS : rect_cells(space_layer(*space)), text.length);
    uint8_t *marks = job_alloc(job, room, 1);
    if (!marks) return NULL;
    if (is_solid) return parse_layers(parser, text, marks, room, space) ? marks : NULL;
    Scan scan = scan_open(job, &parser->notation, text, marks, room);
    for (size_t line = 1, indent = 0; scan_row(&scan); line = scan.reader.line) {
        /* Blanks do not place cells, so hexagons that are typed in a zigzag would be read as
         * another board. */
        if (space->grid->lattice->sides != 6 || !scan.row.starts_line || row_is_blank_line(&scan.row))
            continue;
        if (scan.row.indent < indent)
            job_record(job, STATUS_BAD_INPUT,
                       "line %zu starts further left than the line above, but each row of hexagons lies "
                       "half a cell further right; fill the corners with '#'",
                       line);
        indent = scan.row.indent;
    }
    return job_ok(job) && check_scan(parser, &scan, space_layer(*space)) ? marks : NULL;
}

bool board_take_grid(Job *job, const char *argument, Span *text, const Grid **grid) {
    enum { LONGEST_NAME = 40 };
    Span start = span_trim_start(*text);
    if (start.length == 0 || !is_ascii_letter((uint8_t)start.bytes[0])) return true;
    const char *colon = memchr(start.bytes, ':', MIN(start.length, LONGEST_NAME));
    if (!colon) return true;
    size_t length = (size_t)(colon - start.bytes);
    Span name = span_trim(span_slice(start, 0, length));
    *text = span_slice(start, length + 1, start.length);
    *grid = grid_named(name);
    if (*grid || !job_ok(job)) return job_ok(job);
    job_record(job, STATUS_BAD_INPUT, "%s starts with %s, but the grids are %s", argument,
               span_quote(name).text, GRIDS[0].name);
    for (const Grid *known = GRIDS + 1; known->name; known++)
        job_advise(job, "%s%s", known[1].name ? ", " : " and ", known->name);
    return false;
}

bool board_parse(Job *job, Rect rect, Span rows_text, Board *board) {
    const Grid *grid = SQUARE_GRID, *second = NULL;
    if (!board_take_grid(job, "rows_text", &rows_text, &grid) ||
        !board_take_grid(job, "rows_text", &rows_text, &second))
        return false;
    if (second)
        return JOB_REJECT(job, "rows_text names two grids: %s, and then %s", grid->name, second->name);
    Span start = span_trim_start(rows_text);
    bool is_json = start.length > 0 && start.bytes[0] == '[';
    if (is_json && !json_join_lines(job, "rows_text", &rows_text)) return false;
    Parser parser = {job, board_notation(BOARD_MARKS), "hw", .lines_are_rows = is_json};
    board->space = (Space){grid, rect.height, rect.width, 1};
    board->is_free = parse_marks(&parser, rows_text, &board->space);
    board->rect = space_stacked(board->space);
    return board->is_free != NULL;
}

bool picture_is_listed(Span text) {
    if (text.length == 0 || text.bytes[0] != '[') return false;
    Span items = span_trim_start(span_slice(text, 1, text.length));
    return items.length > 0 && items.bytes[0] == '"';
}

bool picture_read(Job *job, const PictureRules *rules, Space space, Span text, const char **marks) {
    Parser parser = {job, board_notation(rules->marks), rules->sides};
    text = span_trim(text);
    if (picture_is_listed(text) && !json_join_lines(job, rules->name, &text)) return false;
    /* A text with other characters may be meant as no picture at all, so that error comes first. */
    Scan scan = scan_all(job, &parser.notation, text, NULL, 0);
    if (scan.unknown.count > 0)
        return JOB_REJECT(job, "%s has %s, but must be %s", rules->name,
                          span_quote_character(text, scan.unknown.at).text, rules->forms);
    if (scan.cells == 0) return JOB_REJECT(job, "%s is a picture with no cells", rules->name);
    Space drawn = space;
    uint8_t *cells = parse_marks(&parser, text, &drawn);
    if (drawn.layers != space.layers)
        job_record(job, STATUS_BAD_INPUT, "it has %u layer%s, not %u", drawn.layers, plural(drawn.layers),
                   space.layers);
    if (job->failure.status == STATUS_BAD_INPUT)
        return job_explain(job, "%s is not a picture of this board: ", rules->name);
    for (size_t i = 0; cells && i < scan.cells && job_spend(job, 1); i++)
        cells[i] = (uint8_t)rules->marks[cells[i]];
    *marks = (const char *)cells;
    return job_ok(job);
}
