/* The JSON scanner. It is our own because domino_reach spends nearly all its time reading. */
#include <ctype.h>

#include "base/json.h"

enum { END_OF_TEXT = -1, LONG_RUN = 1 << 16, UNIT_ESCAPE_LENGTH = sizeof "\\u0000" - 1 };

static const char ESCAPE_LETTERS[] = "\"\\/bfnrt", ESCAPE_MEANINGS[] = "\"\\/\b\f\n\r\t";

Json json_open(Job *job, const char *name, Span text) {
    Span trimmed = span_trim(text);
    size_t first = (size_t)(trimmed.bytes - text.bytes);
    text.length = first + trimmed.length;
    return (Json){.job = job, .name = name, .text = text, .value = {"", 0}, .at = first};
}

static int peek(const Json *json) {
    return json->at < json->text.length ? (uint8_t)json->text.bytes[json->at] : END_OF_TEXT;
}

static bool take_byte(Json *json, char wanted) {
    if (peek(json) != wanted) return false;
    json->at++;
    return true;
}

/* Steps over one byte of a run that may be as long as the text. */
static bool step_in_run(Json *json) {
    json->at++;
    return json->at % LONG_RUN != 0 || job_spend(json->job, LONG_RUN);
}

static void skip_spaces(Json *json) {
    for (int next = peek(json); next == ' ' || next == '\n' || next == '\r' || next == '\t';
         next = peek(json))
        if (!step_in_run(json)) return;
}

static JsonToken unexpected(const Json *json, const char *wanted) {
    if (peek(json) == END_OF_TEXT) {
        job_record(json->job, STATUS_BAD_INPUT, "%s is not valid JSON: it ends where %s should follow",
                   json->name, wanted);
    } else {
        job_record(json->job, STATUS_BAD_INPUT, "%s is not valid JSON: byte %zu is %s, where %s should be",
                   json->name, json->at + 1, span_quote_character(json->text, json->at).text, wanted);
    }
    return JSON_FAILED;
}

static bool take_escape(Json *json) {
    if (!take_byte(json, 'u'))
        return peek(json) > 0 && strchr(ESCAPE_LETTERS, peek(json)) && step_in_run(json);
    for (int i = 0; i < 4; i++)
        if (!isxdigit(peek(json)) || !step_in_run(json)) return false;
    return true;
}

/* Starts after the opening quote. */
static JsonToken scan_string(Json *json, JsonToken kind) {
    size_t first = json->at;
    while (!take_byte(json, '"')) {
        if (take_byte(json, '\\')) {
            if (!take_escape(json)) return unexpected(json, "an escape");
        } else if (peek(json) < ' ' || !step_in_run(json)) {
            return unexpected(json, "a closing '\"'");
        }
    }
    json->value = span_slice(json->text, first, json->at - 1);
    return kind;
}

static bool pass_digits(Json *json) {
    size_t first = json->at;
    while (is_digit((char)peek(json)))
        if (!step_in_run(json)) return false;
    return json->at > first;
}

static bool take_number(Json *json) {
    take_byte(json, '-');
    if (!take_byte(json, '0') && !pass_digits(json)) return false;
    if (take_byte(json, '.') && !pass_digits(json)) return false;
    if (!take_byte(json, 'e') && !take_byte(json, 'E')) return true;
    if (!take_byte(json, '+')) take_byte(json, '-');
    return pass_digits(json);
}

static bool take_word(Json *json, const char *word) {
    size_t length = strlen(word);
    if (json->text.length - json->at < length || memcmp(json->text.bytes + json->at, word, length) != 0)
        return false;
    json->at += length;
    return true;
}

static JsonToken open_level(Json *json, JsonToken kind) {
    if (json->depth == JSON_MOST_DEPTH) {
        job_record(json->job, STATUS_BAD_INPUT, "%s nests more than %d deep at byte %zu", json->name,
                   JSON_MOST_DEPTH, json->at);
        return JSON_FAILED;
    }
    json->depth++;
    json->objects = json->objects << 1 | (kind == JSON_OBJECT ? 1 : 0);
    json->state = JSON_AT_FIRST;
    return kind;
}

static JsonToken scan_value(Json *json) {
    size_t first = json->at;
    json->state = JSON_AFTER_VALUE;
    if (take_byte(json, '"')) return scan_string(json, JSON_STRING);
    JsonToken token = JSON_WORD;
    if (peek(json) == '-' || is_digit((char)peek(json))) {
        token = take_number(json) ? JSON_NUMBER : unexpected(json, "a digit");
    } else if (take_byte(json, '[')) {
        token = open_level(json, JSON_LIST);
    } else if (take_byte(json, '{')) {
        token = open_level(json, JSON_OBJECT);
    } else if (!take_word(json, "true") && !take_word(json, "false") && !take_word(json, "null")) {
        token = unexpected(json, "a value");
    }
    json->value = span_slice(json->text, first, json->at);
    return token;
}

/* The next item of the open list or object, or its end. */
static JsonToken scan_item(Json *json) {
    bool in_object = json->objects & 1;
    if (take_byte(json, in_object ? '}' : ']')) {
        json->depth--;
        json->objects >>= 1;
        json->state = JSON_AFTER_VALUE;
        return JSON_CLOSE;
    }
    if (json->state == JSON_AFTER_VALUE && !take_byte(json, ','))
        return unexpected(json, in_object ? "',' or '}'" : "',' or ']'");
    skip_spaces(json);
    if (!in_object) return scan_value(json);
    json->state = JSON_AFTER_KEY;
    return take_byte(json, '"') ? scan_string(json, JSON_KEY) : unexpected(json, "a key in double quotes");
}

JsonToken json_next(Json *json) {
    skip_spaces(json);
    if (!job_spend(json->job, 10)) return JSON_FAILED;
    if (json->state == JSON_AFTER_KEY) {
        if (!take_byte(json, ':')) return unexpected(json, "':'");
        skip_spaces(json);
        return scan_value(json);
    }
    if (json->depth > 0) return scan_item(json);
    if (json->state == JSON_AT_FIRST) return scan_value(json);
    return peek(json) == END_OF_TEXT ? JSON_END : unexpected(json, "the end");
}

/* The UTF-16 unit of a `\u` escape that starts here; or 0 if none does. The string has been checked. */
static uint32_t escaped_unit(const char *at, const char *end) {
    if (at == end || at[0] != '\\' || at[1] != 'u') return 0;
    return (uint32_t)strtoul((char[]){at[2], at[3], at[4], at[5], '\0'}, NULL, 16);
}

static void append_utf8(Text *text, uint32_t character) {
    static const uint32_t largest[] = {0x7F, 0x7FF, 0xFFFF, 0x10FFFF}, lead[] = {0x00, 0xC0, 0xE0, 0xF0};
    unsigned tail = 0;
    while (character > largest[tail]) tail++;
    text_char(text, (char)(lead[tail] | character >> (6 * tail)));
    for (; tail > 0; tail--) text_char(text, (char)(0x80 | (character >> (6 * (tail - 1)) & 0x3F)));
}

bool json_resolved(const Json *json, Span *value) {
    *value = json->value;
    if (!memchr(value->bytes, '\\', value->length)) return true;
    Text text = {.job = json->job};
    const char *at = json->value.bytes;
    const char *end = at + json->value.length;
    while (at < end && job_ok(json->job)) {
        if (*at != '\\') {
            text_char(&text, *at++);
        } else if (at[1] != 'u') {
            text_char(&text, ESCAPE_MEANINGS[strchr(ESCAPE_LETTERS, at[1]) - ESCAPE_LETTERS]);
            at += 2;
        } else {
            uint32_t unit = escaped_unit(at, end);
            uint32_t next = escaped_unit(at + UNIT_ESCAPE_LENGTH, end);
            bool is_surrogate_pair = (unit & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00;
            append_utf8(&text, is_surrogate_pair ? 0x10000 + ((unit & 0x3FF) << 10 | (next & 0x3FF)) : unit);
            at += is_surrogate_pair ? 2 * UNIT_ESCAPE_LENGTH : UNIT_ESCAPE_LENGTH;
        }
    }
    *value = text_span(&text);
    return job_ok(json->job);
}

bool json_whole_number(const Json *json, JsonToken token, int64_t *number) {
    if (token != JSON_STRING) return token == JSON_NUMBER && span_whole_number(json->value, number);
    JobMark mark = job_mark(json->job);
    Span value;
    bool is_whole = json_resolved(json, &value) && span_whole_number(value, number);
    return job_rewind(json->job, mark) && is_whole;
}

/* Reads 1 to 8 digits with no leading zero. Returns their end, or NULL. Branching on each digit beats reading
 * them all at once: the CPU guesses the length, and starts on the next number without waiting. */
ALWAYS_INLINE const char *plain_number(const char *at, uint32_t *number) {
    uint32_t value = (uint8_t)*at - (uint32_t)'0';
    if (value < 1 || value > 9) return NULL;
    size_t length = 1;
    UNROLLED for (; length < 8; length++) {
        uint32_t digit = (uint8_t)at[length] - (uint32_t)'0';
        if (digit > 9) break;
        value = 10 * value + digit;
    }
    *number = value;
    return at + length;
}

ALWAYS_INLINE const char *after_comma(const char *at) {
    if (*at != ',') return NULL;
    return __builtin_expect(at[1] == ' ', 0) ? at + 2 : at + 1;
}

size_t json_next_quads(Json *json, uint32_t (*quads)[4], size_t most) {
    enum { LONGEST_QUAD = 48 }; /* above `, [`, four times 8 digits, three `, ` and `]` */
    if (json->state != JSON_AFTER_VALUE) return 0;
    const char *done = json->text.bytes + json->at;
    const char *end = json->text.bytes + json->text.length;
    size_t count = 0;
    for (; count < most && end - done >= LONGEST_QUAD; count++) {
        const char *at = after_comma(done);
        if (!at || *at != '[') break;
        at = plain_number(at + 1, &quads[count][0]);
        UNROLLED for (int i = 1; i < 4; i++) {
            if (at) at = after_comma(at);
            if (at) at = plain_number(at, &quads[count][i]);
        }
        if (!at || *at != ']') break;
        done = at + 1;
    }
    json->at = (size_t)(done - json->text.bytes);
    return count;
}

bool json_join_lines(Job *job, const char *name, Span *text) {
    Json json = json_open(job, name, *text);
    Text lines = {.job = job};
    json_next(&json);
    size_t row = 1;
    Span line;
    for (JsonToken token = json_next(&json); token != JSON_CLOSE; token = json_next(&json), row++) {
        if (token != JSON_STRING) return JOB_REJECT(job, "row %zu of %s is not a string", row, name);
        if (json_resolved(&json, &line)) text_append(&lines, line);
        text_char(&lines, '\n');
    }
    *text = text_span(&lines);
    return json_next(&json) == JSON_END;
}
