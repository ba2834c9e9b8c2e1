#include "sqlite/results.h"

bool result_text(sqlite3_context *context, const Text *text) {
    if (!job_ok(text->job) || !job_admit_bytes(text->job, text->length)) return false;
    sqlite3_result_text64(context, text_span(text).bytes, text->length, SQLITE_TRANSIENT, SQLITE_UTF8);
    return true;
}

bool result_decimal(Job *job, sqlite3_context *context, Big count) {
    Text text = {.job = job};
    big_print(&text, count);
    return result_text(context, &text);
}

bool result_count(Job *job, sqlite3_context *context, Big count) {
    int64_t small = 0;
    return big_to_int64(count, &small) ? result_size(context, (size_t)small)
                                       : result_decimal(job, context, count);
}
