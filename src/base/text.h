/* Text: reading it as a Span or with a Reader, and writing it as a Text. No locale is involved. */
#pragma once

#include "base/job.h"

/* Text that we read: UTF-8 with a length, which may hold NULs and invalid bytes.  */
typedef struct Span {
    const char *bytes;
    size_t length;
} Span;

enum { NOT_UTF8 = 0x110000, ELLIPSIS = 0x2026 };

static inline Span span_of(const char *string) { return (Span){string, strlen(string)}; }
static inline Span span_slice(Span span, size_t first, size_t end) {
    return (Span){span.bytes + first, end - first};
}
static inline bool is_digit(char character) { return character >= '0' && character <= '9'; }
/* The digits at its start. */
static inline Span span_digits(Span span) {
    size_t length = 0;
    while (length < span.length && is_digit(span.bytes[length])) length++;
    return span_slice(span, 0, length);
}

static inline bool is_ascii_letter(uint32_t character) {
    return (character | 0x20) >= 'a' && (character | 0x20) <= 'z';
}

/* Reads the character at *at and steps past it. An invalid byte b comes as NOT_UTF8 + b. */
uint32_t span_next(Span span, size_t *at);

/* Spaces, tabs, no-break and other Unicode spaces, and the BOM. */
bool is_blank(uint32_t character);

/* Without the blanks and line ends at its start, or at both ends. */
Span span_trim_start(Span span);
Span span_trim(Span span);

/* By their bytes, as memcmp does. A text comes before any that it starts. */
int span_compare(Span a, Span b);

/* Compares in any ASCII letter case, and takes ' ' and '-' for '_'. */
bool span_is(Span span, const char *word);

/* Mixes the text into a hash. */
uint64_t span_hash(Span span, uint64_t hash);

/* A number as it is written: `-12.50e3` has the whole `12`, the fraction `50` and the exponent 3. */
typedef struct Decimal {
    bool is_negative, has_exponent;
    Span whole, fraction; /* digits; the whole has no leading zeros, so it is empty for 0 */
    int64_t exponent;
} Decimal;

static inline size_t decimal_digits(const Decimal *number) {
    return number->whole.length + number->fraction.length;
}

/* The digits of the whole, then those of the fraction, then zeros. */
static inline int decimal_digit(const Decimal *number, size_t place) {
    if (place < number->whole.length) return number->whole.bytes[place] - '0';
    place -= number->whole.length;
    return place < number->fraction.length ? number->fraction.bytes[place] - '0' : 0;
}

/* Reads `3`, `+3`, `3.0` or `0.3e1`, with blanks around it. */
bool span_decimal(Span span, Decimal *number);

/* Likewise, and false unless it is exactly an int64_t. */
bool span_whole_number(Span span, int64_t *number);

/* Users' text made safe for a message: in quotes, cut short, and with unprintable characters spelled out. */
Phrase span_quote(Span span);
Phrase span_quote_character(Span span, size_t at);

/* Text that we write. It starts as `{.job = job}`. Appending never fails by itself: check the Job once, or in
 * each round of a long loop. */
typedef struct Text {
    Job *job;
    char *bytes;
    size_t length, capacity;
} Text;

/* Adds `length` bytes for the caller to fill. NULL once the Job has failed. */
char *text_extend(Text *text, size_t length);

void text_append(Text *text, Span span);
void text_char(Text *text, char character);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2);

/* For lists of millions of numbers, where text_format would take most of the time. */
void text_number(Text *text, uint64_t number);

/* As a JSON list. */
void text_numbers(Text *text, const int64_t *numbers, size_t count);

static inline void text_string(Text *text, const char *string) { text_append(text, span_of(string)); }
static inline Span text_span(const Text *text) {
    return (Span){text->bytes ? text->bytes : "", text->length};
}

/* Walks through a file by lines or by words, and knows the line number. */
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

/* Steps past that byte, if it is the next. */
static inline bool reader_take(Reader *reader, char wanted) {
    if (reader->at == reader->text.length || reader->text.bytes[reader->at] != wanted) return false;
    reader->at++;
    return true;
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
