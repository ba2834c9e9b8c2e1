/* Tells whether a call is direct: a running statement names the function, and the schema cannot have made the
 * call instead, since either nothing in it calls the function, or no running statement uses a table. Each
 * test on SQL text errs only towards refusing. */
#include "sqlite/call/call.h"

static bool starts_with(const char *sql, const char *start) {
    return sqlite3_strnicmp(sql, start, (int)strlen(start)) == 0;
}

/* Digits do not join a word here: SQLite reads `?1FROM` as two tokens. */
static bool joins_word(char character) { return character == '_' || is_ascii_letter((uint8_t)character); }

static bool has_word(const char *sql, const char *word) {
    size_t length = strlen(word);
    for (const char *at = sql; *at; at++)
        if ((at == sql || !joins_word(at[-1])) && starts_with(at, word) && !joins_word(at[length]))
            return true;
    return false;
}

sqlite3_stmt *running_next(sqlite3 *db, sqlite3_stmt *statement) {
    do statement = sqlite3_next_stmt(db, statement);
    while (statement && !sqlite3_stmt_busy(statement));
    return statement;
}

bool running_mentions(sqlite3 *db, const char *word) {
    for (sqlite3_stmt *statement = running_next(db, NULL); statement; statement = running_next(db, statement))
        if (sqlite3_sql(statement) && has_word(sqlite3_sql(statement), word)) return true;
    return false;
}

static bool running_may_use_table(sqlite3 *db) {
    for (sqlite3_stmt *other = running_next(db, NULL); other; other = running_next(db, other)) {
        if (!sqlite3_sql(other)) return true;
        const char *sql = span_trim_start(span_of(sqlite3_sql(other))).bytes;
        if (!starts_with(sql, "SELECT") && !starts_with(sql, "CREATE")) return true;
    }
    return running_mentions(db, "FROM") || running_mentions(db, "IN");
}

/* CREATE TABLE AS names its columns after their expressions, which it does not keep. */
static bool may_call(const char *definition, const char *function) {
    bool has_code = !starts_with(definition, "CREATE TABLE ") || has_word(definition, "CHECK") ||
                    has_word(definition, "DEFAULT");
    return has_code && has_word(definition, function);
}

/* No running statement uses a table of an idle database, and these hosts bar its views from making the call.
 * To read its schema would need a lock that the call does not. */
static bool is_idle(sqlite3 *db UNUSED, const char *database UNUSED) {
#if SQLITE_VERSION_NUMBER >= 3035000
    return host_is_at_least(3035000) && strcmp(database, "temp") != 0 &&
           sqlite3_txn_state(db, database) == SQLITE_TXN_NONE;
#else
    return false;
#endif
}

static void reject_callers(Call *call, const char *database) {
    if (is_idle(call->db, database)) return;
    /* Older hosts know the temporary schema only by its own name. */
    const char *schema = strcmp(database, "temp") == 0 ? "sqlite_temp_master" : "sqlite_master";
    sqlite3_stmt *objects = sql_prepare(call, "SELECT sql, name FROM \"%w\".%s", database, schema);
    while (sql_step(call, objects))
        if (may_call(sql_text(call, objects, 0).bytes, call->job.function))
            job_record(&call->job, STATUS_BAD_INPUT,
                       "this call may come from the definition of %s, which names the function; call it in a "
                       "SELECT that uses no table",
                       span_quote(sql_text(call, objects, 1)).text);
    sql_finalize(call, objects);
}

bool call_is_direct(Call *call) {
    if (!running_mentions(call->db, call->job.function))
        return JOB_REJECT(&call->job, "a view, trigger, default or constraint cannot make this call");
    if (!running_may_use_table(call->db)) return true;
    sqlite3_stmt *databases = sql_prepare(call, "PRAGMA database_list");
    while (sql_step(call, databases)) reject_callers(call, sql_text(call, databases, 1).bytes);
    return job_ok(&call->job);
}
