/* Runs our own statements on the connection, and turns their failures into the Job's. */
#include "sqlite/call/call.h"

sqlite3_stmt *sql_prepare(Call *call, const char *format, ...) {
    if (!job_ok(&call->job)) return NULL;
    va_list arguments;
    va_start(arguments, format);
    char *sql = sqlite3_vmprintf(format, arguments);
    va_end(arguments);
    sqlite3_stmt *statement = NULL;
    bool has_room = sql && call->statement_count < CALL_MOST_STATEMENTS;
    call_check(call, has_room ? sqlite3_prepare_v2(call->db, sql, -1, &statement, NULL) : SQLITE_NOMEM);
    sqlite3_free(sql);
    if (statement) call->statements[call->statement_count++] = statement;
    return statement;
}

void sql_finalize(Call *call, sqlite3_stmt *statement) {
    for (sqlite3_stmt *last = NULL; last != statement;) {
        last = call->statements[--call->statement_count];
        sqlite3_finalize(last);
    }
}

static int bind_value(sqlite3_stmt *statement, int index, const Value *value) {
    const Span *text = &value->text;
    switch (value->type) {
    case VALUE_INTEGER: return sqlite3_bind_int64(statement, index, value->integer);
    case VALUE_REAL: return sqlite3_bind_double(statement, index, value->real);
    case VALUE_TEXT:
        return sqlite3_bind_text64(statement, index, text->bytes, text->length, SQLITE_STATIC, SQLITE_UTF8);
    case VALUE_BLOB: return sqlite3_bind_blob64(statement, index, text->bytes, text->length, SQLITE_STATIC);
    default: return sqlite3_bind_null(statement, index);
    }
}

void sql_bind_all(Call *call, sqlite3_stmt *statement, int first, const Value *values, int count) {
    for (int i = 0; i < count && job_ok(&call->job); i++)
        call_check(call, bind_value(statement, first + i, &values[i]));
}

bool sql_step(Call *call, sqlite3_stmt *statement) {
    if (job_ok(&call->job) && sqlite3_step(statement) == SQLITE_ROW) return true;
    call_check(call, sqlite3_reset(statement));
    return false;
}

Span sql_text(Call *call, sqlite3_stmt *row, int column) {
    const char *text = (const char *)sqlite3_column_text(row, column);
    if (text) return (Span){text, (size_t)sqlite3_column_bytes(row, column)};
    if (sqlite3_errcode(call->db) == SQLITE_NOMEM) job_out_of_memory(&call->job);
    return span_of("");
}

bool sql_number(Call *call, sqlite3_stmt *statement, int64_t *number) {
    if (!sql_step(call, statement)) return false;
    if (number) *number = sqlite3_column_int64(statement, 0);
    return call_check(call, sqlite3_reset(statement));
}

/* Under PRAGMA count_changes, a write gives a row. */
bool sql_write(Call *call, sqlite3_stmt *statement) {
    while (sql_step(call, statement)) continue;
    return job_ok(&call->job) && sqlite3_changes(call->db) > 0;
}
