#include "base/reader.h"

uint32_t reader_next(Reader *reader) {
    uint32_t character = (uint8_t)reader->text.bytes[reader->at];
    if (character >= ' ' && character < 0x80) {
        reader->at++;
        return character;
    }
    character = span_next(reader->text, &reader->at);
    if (!is_line_end(character)) return character;
    if (character == '\r' && reader->at < reader->text.length && reader->text.bytes[reader->at] == '\n')
        reader->at++;
    reader->line++;
    return '\n';
}

typedef enum Until { UNTIL_WORD, UNTIL_GAP, UNTIL_LINE_END } Until;

/* Stops before the first character of that kind. */
static Span read_until(Reader *reader, Until until) {
    size_t first = reader->at;
    for (Reader ahead = *reader; reader_has_more(&ahead); *reader = ahead) {
        uint32_t character = reader_next(&ahead);
        bool parts_words = character == '\n' || is_gap(character);
        if (until == UNTIL_LINE_END ? character == '\n' : parts_words == (until == UNTIL_GAP)) break;
    }
    return span_slice(reader->text, first, reader->at);
}

bool reader_find_word(Reader *reader) {
    read_until(reader, UNTIL_WORD);
    return reader_has_more(reader);
}

bool reader_word(Reader *reader, Span *word) {
    if (!reader_find_word(reader)) return false;
    *word = read_until(reader, UNTIL_GAP);
    return job_ok(reader->job);
}

bool reader_line(Reader *reader, Span *line) {
    if (!reader_find_word(reader)) return false;
    *line = read_until(reader, UNTIL_LINE_END);
    return job_ok(reader->job);
}

size_t reader_numbers(Reader *reader, int64_t *numbers, size_t most) {
    size_t count = 0;
    Span word;
    for (Reader ahead = *reader;
         count < most && reader_word(&ahead, &word) && span_whole_number(word, &numbers[count]); count++)
        *reader = ahead;
    return count;
}
