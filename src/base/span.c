/* Reads text: its characters, blanks, numbers, words and lines, and quotes it for messages. */
#include "base/random.h"
#include "base/text.h"

static bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }

/* UTF-8 as in RFC 3629, which bars overlong forms and surrogates. */
uint32_t span_next(Span span, size_t *at) {
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)span.bytes[(*at)++];
    if (lead < 0x80) return lead;
    size_t tail = lead < 0xE0 ? 1 : 2;
    if (lead >= 0xF0) tail = 3;
    if (lead < 0xC0 || lead > 0xF4 || tail > span.length - *at) return NOT_UTF8 + lead;
    uint32_t character = lead & (0x3FU >> tail);
    for (size_t i = 0; i < tail; i++) {
        char byte = span.bytes[*at + i];
        if (!is_continuation(byte)) return NOT_UTF8 + lead;
        character = character << 6 | (byte & 0x3F);
    }
    bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
    if (character < smallest[tail] || character >= NOT_UTF8 || is_surrogate) return NOT_UTF8 + lead;
    *at += tail;
    return character;
}

bool is_blank(uint32_t character) {
    if (character < 0x80) return character == ' ' || character == '\t';
    return character == 0xA0 || (character >= 0x2000 && character <= 0x200B) || character == 0x202F ||
           character == 0x3000 || character == 0xFEFF;
}

static bool is_line_end(uint32_t character) {
    return (character >= '\n' && character <= '\r') || character == 0x85 || character == 0x2028 ||
           character == 0x2029;
}

static bool is_space(uint32_t character) { return is_blank(character) || is_line_end(character); }

Span span_trim_start(Span span) {
    size_t first = 0;
    for (size_t at = 0; at < span.length && is_space(span_next(span, &at));) first = at;
    return span_slice(span, first, span.length);
}

Span span_trim(Span span) {
    span = span_trim_start(span);
    while (span.length > 0) {
        size_t last = span.length - 1;
        while (last > 0 && span.length - last < 4 && is_continuation(span.bytes[last])) last--;
        size_t end = last;
        if (!is_space(span_next(span, &end)) || end != span.length) break;
        span.length = last;
    }
    return span;
}

int span_compare(Span a, Span b) {
    int order = memcmp(a.bytes, b.bytes, MIN(a.length, b.length));
    if (order != 0 || a.length == b.length) return order;
    return a.length < b.length ? -1 : 1;
}

static int folded(char character) {
    if (character == ' ' || character == '-') return '_';
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

bool span_is(Span span, const char *word) {
    if (span.length != strlen(word)) return false;
    for (size_t i = 0; i < span.length; i++)
        if (folded(span.bytes[i]) != folded(word[i])) return false;
    return true;
}

uint64_t span_hash(Span span, uint64_t hash) {
    for (size_t at = 0; at < span.length; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, span.bytes + at, MIN(sizeof word, span.length - at));
        hash = random_word(&(Random){hash ^ word});
    }
    return random_word(&(Random){hash ^ span.length});
}

/* Returns whether it is a minus. */
static bool take_sign(Reader *reader) { return !reader_take(reader, '+') && reader_take(reader, '-'); }

static Span take_digits(Reader *reader) {
    Span digits = span_digits(span_slice(reader->text, reader->at, reader->text.length));
    reader->at += digits.length;
    return digits;
}

bool span_decimal(Span span, Decimal *number) {
    Reader reader = reader_open(NULL, span_trim(span));
    *number = (Decimal){.is_negative = take_sign(&reader), .fraction = {"", 0}};
    bool has_zeros = false;
    while (reader_take(&reader, '0')) has_zeros = true;
    number->whole = take_digits(&reader);
    if (reader_take(&reader, '.')) number->fraction = take_digits(&reader);
    if (!has_zeros && decimal_digits(number) == 0) return false;
    number->has_exponent = reader_take(&reader, 'e') || reader_take(&reader, 'E');
    if (number->has_exponent) {
        bool is_negative = take_sign(&reader);
        Span digits = take_digits(&reader);
        if (digits.length == 0) return false;
        for (size_t i = 0; i < digits.length; i++)
            number->exponent = MIN(number->exponent * 10 + (digits.bytes[i] - '0'), INT32_MAX);
        if (is_negative) number->exponent = -number->exponent;
    }
    return reader.at == reader.text.length;
}

bool span_whole_number(Span span, int64_t *number) {
    Decimal decimal;
    if (!span_decimal(span, &decimal)) return false;
    size_t digits = decimal_digits(&decimal);
    int64_t sign = decimal.is_negative ? -1 : 1;
    int64_t value = 0;
    int64_t before_point = (int64_t)decimal.whole.length + decimal.exponent;
    for (size_t i = 0; i < digits || (value != 0 && (int64_t)i < before_point); i++) {
        int digit = decimal_digit(&decimal, i);
        if ((int64_t)i >= before_point) {
            if (digit != 0) return false;
        } else if (__builtin_mul_overflow(value, 10, &value) ||
                   __builtin_add_overflow(value, sign * digit, &value)) {
            return false;
        }
    }
    *number = value;
    return true;
}

static bool is_printable(uint32_t character) {
    bool is_control = character < ' ' || (character >= 0x7F && character < 0xA0);
    bool changes_layout = (character >= 0x200B && character <= 0x200F) ||
                          (character >= 0x2028 && character <= 0x202E) ||
                          (character >= 0x2060 && character <= 0x2069) || character == 0xFEFF;
    return !is_control && !changes_layout;
}

Phrase span_quote(Span span) {
    enum { LONGEST_SPELLING = sizeof "<U+FFFF>" };
    Phrase quoted = {"'"};
    size_t length = 1, at = 0;
    while (at < span.length && length + LONGEST_SPELLING + sizeof "'..." <= sizeof quoted.text) {
        size_t first = at;
        uint32_t character = span_next(span, &at);
        char *end = quoted.text + length;
        if (character >= NOT_UTF8) {
            length += (size_t)snprintf(end, LONGEST_SPELLING, "<0x%02X>", (uint8_t)character);
        } else if (!is_printable(character)) {
            length += (size_t)snprintf(end, LONGEST_SPELLING, "<U+%04X>", (uint16_t)character);
        } else {
            memcpy(end, span.bytes + first, at - first);
            length += at - first;
        }
    }
    snprintf(quoted.text + length, sizeof quoted.text - length, at < span.length ? "'..." : "'");
    return quoted;
}

Phrase span_quote_character(Span span, size_t at) {
    size_t end = at;
    span_next(span, &end);
    return span_quote(span_slice(span, at, end));
}

uint32_t reader_next(Reader *reader) {
    uint32_t character = span_next(reader->text, &reader->at);
    if (!is_line_end(character)) return character;
    if (character == '\r') reader_take(reader, '\n');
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
        if (until == UNTIL_WORD && !parts_words) break;
        if (until == UNTIL_GAP && parts_words) break;
        if (until == UNTIL_LINE_END && character == '\n') break;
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
    for (Reader ahead = *reader; count < most; count++) {
        if (!reader_word(&ahead, &word) || !span_whole_number(word, &numbers[count])) break;
        *reader = ahead;
    }
    return count;
}
