/* Hands values to SQLite. */
#include "sqlite/call/call.h"

bool result_value(Job *job, sqlite3_context *context, Value value) {
    if (value.type == VALUE_INTEGER) sqlite3_result_int64(context, value.integer);
    if (value.type == VALUE_REAL) sqlite3_result_double(context, value.real);
    if (value.type == VALUE_TEXT && job_ok(job) && job_admit_bytes(job, value.text.length))
        sqlite3_result_text64(context, value.text.bytes, value.text.length, SQLITE_TRANSIENT, SQLITE_UTF8);
    return job_ok(job);
}

bool result_text(sqlite3_context *context, const Text *text) {
    return result_value(text->job, context, (Value){VALUE_TEXT, .text = text_span(text)});
}

bool result_json(sqlite3_context *context, const Text *json) {
    if (!result_text(context, json)) return false;
    sqlite3_result_subtype(context, JSON_SUBTYPE);
    return true;
}

bool result_count(Job *job, sqlite3_context *context, Big count, const char *advice) {
    int64_t small = 0;
    if (advice && big_to_int64(count, &small)) return result_value(job, context, value_integer(small));
    Text digits = {.job = job};
    big_print(&digits, count);
    if (!advice || advice[0] == '\0') return result_text(context, &digits);
    job_record(job, STATUS_BAD_INPUT, "the count has %zu digits, too many for an INTEGER; %s", digits.length,
               advice);
    if (job->failure.status == STATUS_BAD_INPUT && digits.length <= FAILURE_MOST_DIGITS)
        job_advise(job, ". It is %.*s", (int)digits.length, digits.bytes);
    return false;
}
