/* Appends to a Text. */
#include "base/text.h"

char *text_extend(Text *text, size_t length) {
    if (!job_spend(text->job, length + 4)) return NULL;
    if (!JOB_RESERVE(text->job, text->bytes, text->capacity, text->length + length)) return NULL;
    text->length += length;
    return text->bytes + text->length - length;
}

void text_append(Text *text, Span span) {
    char *room = text_extend(text, span.length);
    if (room) job_copy(text->job, room, span.bytes, span.length);
}

void text_char(Text *text, char character) {
    char *room = text_extend(text, 1);
    if (room) *room = character;
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = text_extend(text, length + 1);
    if (!room) return;
    text->length--; /* the NUL stays behind the end */
    va_start(arguments, format);
    vsnprintf(room, length + 1, format, arguments);
    va_end(arguments);
}

void text_number(Text *text, uint64_t number) {
    size_t digits = 1;
    for (uint64_t rest = number / 10; rest > 0; rest /= 10) digits++;
    char *room = text_extend(text, digits);
    for (; room && digits > 0; number /= 10) room[--digits] = (char)('0' + number % 10);
}

void text_numbers(Text *text, const int64_t *numbers, size_t count) {
    text_char(text, '[');
    for (size_t i = 0; i < count; i++) {
        if (i > 0) text_char(text, ',');
        if (numbers[i] < 0) text_char(text, '-');
        text_number(text, numbers[i] < 0 ? 0 - (uint64_t)numbers[i] : (uint64_t)numbers[i]);
    }
    text_char(text, ']');
}
