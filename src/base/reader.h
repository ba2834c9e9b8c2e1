/* Walks through a file by lines or by words, and knows the line number. */
#ifndef TILING_BASE_READER_H
#define TILING_BASE_READER_H

#include "base/job.h"
#include "base/span.h"

typedef struct Reader {
    Job *job;
    Span text;
    size_t at, line; /* `line` is the one that holds `at`, counted from 1 */
} Reader;

static inline Reader reader_open(Job *job, Span text) { return (Reader){job, text, 0, 1}; }

/* False at the end of the text, and once the Job has failed. */
static inline bool reader_has_more(const Reader *reader) {
    return reader->at < reader->text.length && job_spend(reader->job, 3);
}

/* Steps past one character, and returns it. Every line end, CRLF too, comes as one '\n'. */
uint32_t reader_next(Reader *reader);

/* Blanks part words. So do the commas and semicolons that a spreadsheet puts between cells. */
static inline bool is_gap(uint32_t character) {
    return is_blank(character) || character == ',' || character == ';';
}

/* Steps to the next word, on this line or a later one. False if there is none. */
bool reader_find_word(Reader *reader);

/* These two start at the next word, and stop at its end or at the end of its line. False if there is none. */
bool reader_word(Reader *reader, Span *word);
bool reader_line(Reader *reader, Span *line);

/* Reads whole numbers while the words are such, up to `most`, and returns how many. */
size_t reader_numbers(Reader *reader, int64_t *numbers, size_t most);

#endif
