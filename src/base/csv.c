/* CSV as spreadsheets save it. The delimiter is the one under which a line is the header. */
#include "base/csv.h"

/* How far the header is looked for. Both are guesses. */
enum { MOST_TITLE_LINES = 20, LONGEST_HEADER = 1 << 16 };

typedef enum FieldEnd { MORE_FIELDS, LAST_FIELD, BAD_QUOTE } FieldEnd;

static const CsvField EMPTY_FIELD = {.value = {"", 0}, .whole = {"", 0}};

/* Steps past one byte, and returns it. CR, LF and CRLF come as '\n'; no other character ends a record. */
static uint32_t next_byte(Reader *reader) {
    char byte = reader->text.bytes[reader->at];
    return byte == '\r' || byte == '\n' ? reader_next(reader) : (uint8_t)reader->text.bytes[reader->at++];
}

/* Reads up to the next delimiter or line end, and past it. */
static FieldEnd read_bare(Csv *csv, CsvField *field) {
    Reader *reader = &csv->reader;
    size_t first = reader->at, end = reader->at;
    uint32_t character = 0;
    while (reader_has_more(reader)) {
        character = next_byte(reader);
        if (character == csv->delimiter || character == '\n') break;
        end = reader->at;
    }
    field->whole = span_slice(reader->text, first, end);
    field->value = span_trim(field->whole);
    return character == csv->delimiter ? MORE_FIELDS : LAST_FIELD;
}

static FieldEnd read_field(Csv *csv, CsvField *field) {
    Reader *reader = &csv->reader;
    size_t start = reader->at;
    while (reader_take(reader, ' ') && reader_has_more(reader)) continue;
    if (!reader_take(reader, '"')) {
        reader->at = start;
        return read_bare(csv, field);
    }
    Text text = {.job = reader->job};
    for (bool is_closed = false; !is_closed;) {
        size_t first = reader->at;
        while (reader_has_more(reader) && reader->text.bytes[reader->at] != '"') next_byte(reader);
        text_append(&text, span_slice(reader->text, first, reader->at));
        if (!reader_take(reader, '"')) return BAD_QUOTE;
        is_closed = !reader_take(reader, '"');
        if (!is_closed) text_char(&text, '"');
    }
    CsvField rest;
    FieldEnd end = read_bare(csv, &rest);
    *field = (CsvField){.value = text_span(&text), .whole = text_span(&text), .is_quoted = true};
    return rest.value.length > 0 ? BAD_QUOTE : end;
}

/* Tries the line at the reader as the header. Returns a name that stands there twice, if any does. */
static const char *read_header(Csv *csv) {
    const char *twice = NULL;
    for (FieldEnd end = MORE_FIELDS; end == MORE_FIELDS;) {
        CsvField field = EMPTY_FIELD;
        end = read_field(csv, &field);
        csv->fields++;
        for (size_t i = 0; csv->names[i]; i++) {
            if (!span_is(span_trim(field.value), csv->names[i])) continue;
            if (csv->position[i] > 0) twice = csv->names[i];
            csv->position[i] = csv->fields;
        }
    }
    return twice;
}

bool csv_open(Job *job, Span text, const char *const *names, size_t required, Csv *csv) {
    Reader start = reader_open(job, span_slice(text, 0, MIN(text.length, LONGEST_HEADER)));
    if (text.length >= 3 && memcmp(text.bytes, "\xEF\xBB\xBF", 3) == 0) start.at = 3;
    csv->near_line = 0;
    while (start.line <= MOST_TITLE_LINES && reader_has_more(&start)) {
        for (const char *delimiter = ",;\t"; *delimiter; delimiter++) {
            *csv = (Csv){start, (uint8_t)*delimiter, names, .near_line = csv->near_line};
            const char *twice = read_header(csv);
            size_t missing = 1;
            while (missing < required && csv->position[missing] > 0) missing++;
            if (missing == required) csv->near_line = start.line;
            if (csv->position[0] == 0 || csv->fields == 1) continue;
            if (twice)
                return JOB_REJECT(job, "line %zu: the header has the column %s twice", start.line, twice);
            if (missing < required)
                return JOB_REJECT(job, "line %zu: the header has no column %s", start.line, names[missing]);
            csv->reader.text = text;
            return job_ok(job);
        }
        while (reader_has_more(&start) && next_byte(&start) != '\n') continue;
    }
    return false;
}

static bool has_digit(Span text) {
    for (size_t at = 0; at < text.length; at++)
        if (is_digit(text.bytes[at])) return true;
    return false;
}

/* An apostrophe keeps a spreadsheet from running '=1+1 as a formula, and from taking '007, '1/2 or 'true for
 * a value. It is no part of the text. The scripts that export CSV go by the same rule. */
static Span without_text_mark(Span value) {
    size_t marks = 0;
    while (marks < value.length && value.bytes[marks] == '\'') marks++;
    if (marks == 0 || marks == value.length) return value;
    Span rest = span_slice(value, marks, value.length);
    bool is_formula = rest.bytes[0] != '\0' && strchr("=+-@\t\r", rest.bytes[0]);
    bool is_marked = is_formula || has_digit(rest) || span_is(span_trim(rest), "true") ||
                     span_is(span_trim(rest), "false");
    return is_marked ? span_slice(value, 1, value.length) : value;
}

bool csv_next(Csv *csv, CsvField *values, size_t *line) {
    Job *job = csv->reader.job;
    size_t fields = 0, last_filled = 0;
    while (last_filled == 0 && reader_has_more(&csv->reader)) {
        *line = csv->reader.line;
        for (size_t i = 0; i < CSV_MOST_NAMES; i++) values[i] = EMPTY_FIELD;
        fields = 0;
        for (FieldEnd end = MORE_FIELDS; end == MORE_FIELDS;) {
            CsvField field = EMPTY_FIELD;
            end = read_field(csv, &field);
            if (end == BAD_QUOTE)
                return JOB_REJECT(job, "line %zu: field %zu opens a quote, but does not end with one", *line,
                                  fields + 1);
            fields++;
            if (span_trim(field.value).length > 0) last_filled = fields;
            field.value = without_text_mark(field.value);
            for (size_t i = 0; csv->names[i]; i++)
                if (csv->position[i] == fields) values[i] = field;
        }
    }
    if (last_filled > 0 && (last_filled > csv->fields || fields < csv->fields))
        return JOB_REJECT(job, "line %zu has %zu fields, but the header has %zu%s", *line, fields,
                          csv->fields, fields > csv->fields ? " (missing quotes?)" : "");
    return last_filled > 0 && job_ok(job);
}
