/* Reads a call's arguments. What SQLite can convert, it is asked to. */
#include "sqlite/call/call.h"

bool value_read(Job *job, sqlite3_value *given, Value *value) {
    int type = sqlite3_value_type(given);
    *value = (Value){0};
    if (type == SQLITE_INTEGER) *value = value_integer(sqlite3_value_int64(given));
    if (type == SQLITE_FLOAT) *value = value_real(sqlite3_value_double(given));
    if (type != SQLITE_TEXT && type != SQLITE_BLOB) return true;
    const void *bytes = ""; /* SQLite gives NULL for an empty BLOB */
    if (type == SQLITE_TEXT) bytes = sqlite3_value_text(given);
    if (type == SQLITE_BLOB && sqlite3_value_bytes(given) > 0) bytes = sqlite3_value_blob(given);
    if (!bytes) return job_out_of_memory(job);
    value->type = type == SQLITE_BLOB ? VALUE_BLOB : VALUE_TEXT;
    value->text = (Span){bytes, (size_t)sqlite3_value_bytes(given)};
    return true;
}

bool argument_is_blank(const Call *call, int index) {
    Value value = call->arguments[index];
    return value.type == VALUE_NULL || (value_has_bytes(value) && span_trim(value.text).length == 0);
}

Span argument_bytes(Call *call, int index) {
    Value value = call->arguments[index];
    char *room = call->numbers_as_text[index];
    int size = sizeof call->numbers_as_text[index];
    if (value.type == VALUE_INTEGER)
        return span_of(sqlite3_snprintf(size, room, "%lld", (long long)value.integer));
    if (value.type == VALUE_REAL) return span_of(sqlite3_snprintf(size, room, "%!.15g", value.real));
    return value_has_bytes(value) ? value.text : span_of("");
}

/* Finalizes the query. If it has a row, *text becomes a copy of its value, and this returns true. */
static bool copy_answer(Call *call, sqlite3_stmt *query, Span *text) {
    bool has_row = sql_step(call, query);
    if (has_row) {
        Span answer = sql_text(call, query, 0);
        *text = (Span){job_duplicate(&call->job, answer.bytes, answer.length, 1), answer.length};
    }
    sql_finalize(call, query);
    return has_row && job_ok(&call->job);
}

bool argument_text(Call *call, int index, const char *name, Span *text) {
    *text = argument_bytes(call, index);
    if (call->arguments[index].type != VALUE_BLOB || text->length < 2) return true;
    if ((text->bytes[0] == '\0') != (text->bytes[1] == '\0'))
        return JOB_REJECT(
            &call->job,
            "%s starts as UTF-16 does, with a NUL byte, but has no BOM; save it as UTF-8, or as "
            "UTF-16 with a BOM",
            name);
    if (memcmp(text->bytes, "\xFF\xFE", 2) != 0 && memcmp(text->bytes, "\xFE\xFF", 2) != 0) return true;
    if (text->length % 2 != 0)
        return JOB_REJECT(&call->job, "%s is UTF-16, but ends in the middle of a character", name);
    /* SQLite takes the byte order from the BOM. */
    sqlite3_stmt *query = sql_prepare(call, "SELECT ?");
    if (query)
        call_check(call,
                   sqlite3_bind_text64(query, 1, text->bytes, text->length, SQLITE_STATIC, SQLITE_UTF16));
    return copy_answer(call, query, text);
}

bool argument_json(Call *call, int index, const char *name, Span *text) {
    enum { JSONB_TYPE_BITS = 0x0F, JSONB_ARRAY = 11, JSONB_OBJECT = 12 }; /* from sqlite.org/jsonb.html */
    Value value = call->arguments[index];
    /* A picture may by chance be a string in JSONB, so only lists and objects are taken for that. */
    int type = value.type == VALUE_BLOB && value.text.length > 0 ? value.text.bytes[0] & JSONB_TYPE_BITS : 0;
    if ((type == JSONB_ARRAY || type == JSONB_OBJECT) && host_is_at_least(3045000)) {
        sqlite3_stmt *query = sql_prepare(call, "SELECT json(?1) WHERE json_valid(?1, 8)");
        sql_bind(call, query, 1, value);
        if (copy_answer(call, query, text)) return true;
        if (!query) call_clear_error(call); /* a host may be built without JSON */
    }
    return job_ok(&call->job) && argument_text(call, index, name, text);
}

bool argument_whole(Call *call, int index, const char *name, int64_t *number) {
    Value value = call->arguments[index];
    Phrase shown;
    Span text;
    if (value.type == VALUE_INTEGER) {
        *number = value.integer;
        return true;
    }
    if (value.type == VALUE_REAL) {
        *number = value.real >= -0x1p63 && value.real < 0x1p63 ? (int64_t)value.real : 0;
        if ((double)*number == value.real) return true;
        /* With enough digits to show why 3.0000000000000004 is not whole. */
        sqlite3_snprintf(sizeof shown.text, shown.text, "%!.17g", value.real);
    } else {
        /* Not SQLite's conversion, which would round '9007199254740993.0'. */
        if (!argument_text(call, index, name, &text)) return false;
        if (span_whole_number(text, number)) return true;
        shown = span_quote(text);
    }
    return JOB_REJECT(&call->job, "%s is %s, not a whole number within 64 bits", name, shown.text);
}

static bool check_least(Call *call, const char *name, int64_t number, int64_t least) {
    return number >= least || JOB_REJECT(&call->job, "%s is %lld, but must be at least %lld", name,
                                         (long long)number, (long long)least);
}

bool argument_optional(Call *call, int index, const char *name, int64_t least, int64_t *number) {
    if (argument_is_blank(call, index)) return true;
    return argument_whole(call, index, name, number) && check_least(call, name, *number, least);
}

bool argument_exact(Call *call, int index, const char *name, int64_t least, uint64_t *number) {
    Value value = call->arguments[index];
    int64_t whole = 0;
    if (value.type == VALUE_REAL && value.real > 0x1p53)
        return JOB_REJECT(
            &call->job, "%s is a REAL above 2^53, which has lost digits already; keep it as INTEGER or TEXT",
            name);
    if (!argument_whole(call, index, name, &whole)) return false;
    *number = (uint64_t)whole;
    return check_least(call, name, whole, least);
}

bool argument_modulus(Call *call, int index, uint64_t *modulus) {
    *modulus = 0;
    return argument_is_blank(call, index) || argument_exact(call, index, "modulus", 1, modulus);
}

bool argument_rect(Call *call, const char *height_name, const char *width_name, Rect *rect) {
    int64_t height = 0, width = 0;
    if (!argument_whole(call, 0, height_name, &height) || !argument_whole(call, 1, width_name, &width) ||
        !check_least(call, height_name, height, 1) || !check_least(call, width_name, width, 1))
        return false;
    *rect = (Rect){(uint32_t)height, (uint32_t)width};
    return rect_is_allowed(height, width) ||
           JOB_REJECT(&call->job, "%s is %lld and %s is %lld, but a board has at most %d cells", height_name,
                      (long long)height, width_name, (long long)width, BOARD_MOST_CELLS);
}
