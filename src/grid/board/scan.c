/* The one reader of drawings, which boards, pictures, pieces and contest files share; and the hint for a
 * board that is drawn in other marks. */
#include "grid/board/board.h"

/* Where the character stands among the others, or -1. */
static int index_among(uint32_t character, const char *characters) {
    const char *found = character > 0 && character < 0x80 ? strchr(characters, (int)character) : NULL;
    return found ? (int)(found - characters) : -1;
}

static void end_run(Runs *runs, size_t cells) {
    size_t length = cells - runs->start;
    if (length == 0) return;
    runs->start = cells;
    runs->count++;
    if (runs->count == 1) runs->first_length = length;
    if (length != runs->first_length && runs->odd_run == 0) {
        runs->odd_run = runs->count;
        runs->odd_length = length;
    }
}

static void store_cell(Scan *scan, int mark) {
    if (scan->cells < scan->room) scan->marks[scan->cells] = (uint8_t)mark;
    scan->cells++;
}

/* The fast way through a run of '#' and '.', where those are marks 0 and 1. Returns how many it has read. */
static size_t read_plain_cells(const Scan *scan) {
    enum { BYTES_BETWEEN_POLLS = 1 << 16 };
    const char *bytes = scan->reader.text.bytes + scan->reader.at;
    uint8_t *marks = scan->marks;
    size_t cells = scan->cells, room = scan->room, at = 0;
    size_t length = MIN(scan->reader.text.length - scan->reader.at, BYTES_BETWEEN_POLLS);
    /* With || there would be a branch on which mark it is, which no processor can predict. */
    for (; at < length && (bytes[at] == '.') != (bytes[at] == '#'); at++)
        if (cells + at < room) marks[cells + at] = bytes[at] == '.';
    return at;
}

/* Takes in one character, and returns it. */
static uint32_t scan_character(Scan *scan) {
    Reader *reader = &scan->reader;
    const Notation *notation = scan->notation;
    size_t at = reader->at;
    uint32_t character = reader_next(reader);
    if (character == '\\' && notation->has_escapes && reader->at < reader->text.length &&
        index_among((uint8_t)reader->text.bytes[reader->at], "nr") >= 0) {
        reader->at++;
        character = '/';
    }
    if (character == '\n' || index_among(character, notation->row_ends) >= 0) {
        scan->row.end = character;
    } else if (is_blank(character) || index_among(character, notation->padding) >= 0) {
        end_run(&scan->words, scan->cells);
    } else if (character == ELLIPSIS) {
        for (int i = 0; i < 3; i++) store_cell(scan, index_among('.', notation->marks));
    } else {
        int mark = index_among(character, notation->marks);
        if (mark < 0 && scan->unknown.count == 0) {
            scan->unknown = (UnknownMarks){.at = at, .cell = scan->cells};
            scan->unknown.in_lines = (ScanPosition){scan->lines.count, scan->cells - scan->lines.start};
            scan->unknown.in_records = (ScanPosition){scan->records.count, scan->cells - scan->records.start};
        }
        if (mark < 0) scan->unknown.count++;
        store_cell(scan, mark);
    }
    return character;
}

bool scan_row(Scan *scan) {
    Reader *reader = &scan->reader;
    ScanRow *row = &scan->row;
    if (!reader_has_more(reader)) return false;
    bool is_plain = scan->notation->marks[0] == '#' && scan->notation->marks[1] == '.';
    size_t first = reader->at, end = first; /* of the row's text */
    size_t words_before = scan->words.count;
    *row = (ScanRow){.starts_line = row->end == '\n'};
    while (reader->at < reader->text.length) {
        size_t plain = is_plain ? read_plain_cells(scan) : 0;
        scan->cells += plain;
        reader->at += plain;
        if (plain > 0) end = reader->at;
        if (!job_spend(reader->job, plain + 5) || reader->at == reader->text.length) break;
        uint32_t character = scan_character(scan);
        if (row->end != 0) break;
        if (!is_blank(character)) {
            end = reader->at;
        } else if (first == end) {
            row->indent++;
            first = reader->at;
            end = first;
        }
    }
    row->text = span_slice(reader->text, first, end);
    row->cells = scan->cells - scan->lines.start;
    end_run(&scan->lines, scan->cells);
    end_run(&scan->words, scan->cells);
    row->has_gap = scan->words.count > words_before + 1;
    if (!is_gap(row->end) || reader->at == reader->text.length) end_run(&scan->records, scan->cells);
    return job_ok(reader->job);
}

Scan scan_all(Job *job, const Notation *notation, Span text, uint8_t *marks, size_t room) {
    Scan scan = scan_open(job, notation, text, marks, room);
    while (scan_row(&scan)) continue;
    return scan;
}

/* Only the user knows which mark is free, so it offers both readings. */
bool advise_on_cell_mark(Job *job, Span text, size_t at, const char *argument) {
    Phrase mark = span_quote_character(text, at);
    bool can_be_typed =
        !strstr(mark.text, "<U+") && !strstr(mark.text, "<0x") && !strchr("'\\", text.bytes[at]);
    if (job->failure.status == STATUS_BAD_INPUT && can_be_typed)
        job_advise(job,
                   "; if %s is free, use replace(%s, %s, '.'); if it is blocked, replace(%s, %s, '#')"
                   "; but first replace any '.' that means blocked, or '#' that means free",
                   mark.text, argument, mark.text, argument, mark.text);
    return false;
}
