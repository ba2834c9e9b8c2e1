/* A pull scanner for JSON (RFC 8259). It checks the whole grammar, does not recurse, and allocates only to
 * resolve escapes. */
#pragma once

#include "base/text.h"

enum { JSON_MOST_DEPTH = 64 };

typedef enum JsonToken {
    JSON_FAILED, /* the Job has the error */
    JSON_END,    /* the text is over, and was valid */
    JSON_LIST,
    JSON_OBJECT,
    JSON_CLOSE, /* of a list or an object */
    JSON_KEY,
    JSON_STRING,
    JSON_NUMBER,
    JSON_WORD, /* true, false or null */
} JsonToken;

typedef struct Json {
    Job *job;
    const char *name; /* the argument, for messages */
    Span text;
    Span value; /* the last token; a key or string without its quotes, and with its escapes */
    size_t at, depth;
    uint64_t objects; /* a bit for each open level, the innermost lowest: 1 for an object */
    enum { JSON_AT_FIRST, JSON_AFTER_KEY, JSON_AFTER_VALUE } state;
} Json;

/* Blanks and a BOM around the text are passed over. */
Json json_open(Job *job, const char *name, Span text);
JsonToken json_next(Json *json);

/* The last token with its escapes resolved. It takes memory from the Job only if there are any. */
bool json_resolved(const Json *json, Span *value);

/* Whether the token just read is a whole number, in quotes or not. */
bool json_whole_number(const Json *json, JsonToken token, int64_t *number);

/* Replaces the text, which starts a list, by the strings in that, one a line. */
bool json_join_lines(Job *job, const char *name, Span *text);

/* The fast way through a list of `[a,b,c,d]` with plain positive numbers. Reads up to `most` such items and
 * returns how many. It stops before anything else, and json_next goes on from there. */
size_t json_next_quads(Json *json, uint32_t (*quads)[4], size_t most);
