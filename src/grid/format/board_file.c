/* Reads BOARDCOVER's input files. */
#include "grid/format/format.h"

/* A line is a row, whose cells a spreadsheet may have parted. */
static const Notation CONTEST_ROW = {BOARD_MARKS, .row_ends = "", .padding = ",;"};

/* How many numbers the line is made of: 1 or 2, or else 0. */
static size_t numbers_on(Job *job, Span line, int64_t numbers[2]) {
    Reader reader = reader_open(job, line);
    size_t count = reader_numbers(&reader, numbers, 2);
    return reader_find_word(&reader) ? 0 : count;
}

/* A row with a typing error is still a row, unless it has to be flawless. */
static bool looks_like_row(Job *job, Span line, bool flawless) {
    Scan scan = scan_all(job, &CONTEST_ROW, line, NULL, 0);
    size_t others = scan.unknown.count;
    return scan.cells - others > others && (others == 0 || !flawless);
}

/* A word of the right length counts too: it is a row in some other notation, and deserves an error. */
static bool row_follows(Reader reader, int64_t width) {
    Span line;
    int64_t numbers[2];
    if (!reader_line(&reader, &line)) return false;
    return looks_like_row(reader.job, line, false) ||
           ((int64_t)span_trim(line).length == width && numbers_on(reader.job, line, numbers) == 0);
}

static bool read_row(const Contest *contest, Span line, Rect rect, size_t row, Text *rows_text) {
    Job *job = rows_text->job;
    uint8_t *out = (uint8_t *)text_extend(rows_text, rect.width);
    if (!out) return false;
    Scan scan = scan_all(job, &CONTEST_ROW, line, out, rect.width);
    if (scan.unknown.count > 0) {
        job_record(job, STATUS_BAD_INPUT,
                   "line %zu: row %zu of board %zu has %s in column %zu, but a cell is '.' or '#'%s",
                   contest->reader.line, row, contest->puzzles,
                   span_quote_character(line, scan.unknown.at).text, scan.unknown.cell + 1,
                   scan.unknown.cell == 0 ? " (is a row missing?)" : "");
        /* To replace a digit would change the file's sizes too. */
        return !is_digit(line.bytes[scan.unknown.at]) &&
               advise_on_cell_mark(job, line, scan.unknown.at, "file_text");
    }
    if (scan.cells != rect.width)
        return JOB_REJECT(job, "line %zu: row %zu of board %zu has %zu cells, but w is %u",
                          contest->reader.line, row, contest->puzzles, scan.cells, rect.width);
    for (size_t i = 0; i < rect.width; i++) out[i] = (uint8_t)BOARD_MARKS[out[i]];
    return job_ok(job);
}

static bool read_board(Contest *contest, const int64_t size[2], Rect *rect, Text *rows_text) {
    size_t first_line = contest->reader.line;
    if (!contest_rect(contest, size[0], size[1], rect)) return false;
    contest->puzzles++;
    contest->last_width = rect->width;
    for (size_t row = 1; row <= rect->height; row++) {
        Span line;
        if (!reader_line(&contest->reader, &line))
            return JOB_REJECT(rows_text->job, "line %zu: board %zu has %u rows, but the file ends after %zu",
                              first_line, contest->puzzles, rect->height, row - 1);
        if (row > 1) text_char(rows_text, '/');
        if (!read_row(contest, line, *rect, row, rows_text)) return false;
    }
    return true;
}

Likeness board_file_likeness(Job *job, Span text) {
    Likeness likeness = UNLIKE_BOARDS;
    bool is_after_size = false, has_seen_numbers = false;
    Span line;
    for (Reader reader = reader_open(job, text); reader_line(&reader, &line);) {
        int64_t numbers[2];
        Reader words = reader_open(job, line);
        bool is_row = looks_like_row(job, line, true);
        bool has_numbers = reader_numbers(&words, numbers, 2) == 2;
        if (is_row && is_after_size) return SURELY_BOARDS;
        is_after_size = has_numbers && !reader_find_word(&words);
        if (is_row || (is_after_size && !has_seen_numbers)) likeness = LIKE_BOARDS;
        has_seen_numbers |= has_numbers;
    }
    return likeness;
}

static bool reject_stray_row(Job *job, size_t line) {
    return JOB_REJECT(job, "line %zu: this row belongs to no board; is the line 'h w' above it right?", line);
}

bool board_file_next(Contest *contest, Rect *rect, Text *rows_text) {
    Reader *reader = &contest->reader;
    Job *job = reader->job;
    size_t notes = 0, stray_row = 0;
    for (Span line; reader_line(reader, &line); notes++) {
        int64_t numbers[2];
        size_t count = numbers_on(job, line, numbers);
        bool is_complete = contest->count_line > 0 && contest->count == (int64_t)contest->puzzles;
        bool is_board_due = notes == 0 && contest->puzzles > 0 && !is_complete;
        if (count == 2 && (row_follows(*reader, numbers[1]) || is_board_due))
            return stray_row > 0 ? reject_stray_row(job, stray_row)
                                 : read_board(contest, numbers, rect, rows_text);
        if (count == 1 && contest->puzzles == 0) {
            /* The count vouches for all that follows, so a rule of dots or hashes above it is part of the
             * title. */
            contest->count = numbers[0];
            contest->count_line = reader->line;
            stray_row = 0;
        } else if (stray_row == 0 && !(is_complete && notes > 0)) {
            bool may_be_rule = is_complete && span_trim(line).length != contest->last_width;
            if (looks_like_row(job, line, may_be_rule)) stray_row = reader->line;
        }
    }
    if (stray_row > 0) return reject_stray_row(job, stray_row);
    return contest_end(contest,
                       "a line 'h w' and rows of '.' and '#', or CSV with the columns h, w and rows_text");
}
