/* A test-only extension with outcome(sql): SQL cannot catch an error by itself. */
#include <sqlite3ext.h>
#include <stdlib.h>

#include "support/outcome.h"

SQLITE_EXTENSION_INIT1

static void outcome(sqlite3_context *context, int count, sqlite3_value **arguments) {
    (void)count;
    const char *sql = (const char *)sqlite3_value_text(arguments[0]);
    sqlite3_int64 memory_before = sqlite3_memory_used();
    sqlite3 *db = NULL;
    int code = outcome_connect(&db);
    char *text = code == SQLITE_OK && sql ? outcome_run(db, sql, &code) : NULL;
    const char *fault = !text                         ? "harness: cannot load the extension"
                        : sqlite3_next_stmt(db, NULL) ? "harness: a statement was left open"
                                                      : NULL;
    sqlite3_close(db);
    if (!fault && sqlite3_memory_used() != memory_before) fault = "harness: memory leaked";
    sqlite3_result_text(context, fault ? fault : text, -1, SQLITE_TRANSIENT);
    free(text);
}

int sqlite3_outcome_init(sqlite3 *db, char **error, const sqlite3_api_routines *api);
int sqlite3_outcome_init(sqlite3 *db, char **error, const sqlite3_api_routines *api) {
    (void)error;
    SQLITE_EXTENSION_INIT2(api)
    return sqlite3_create_function(db, "outcome", 1, SQLITE_UTF8, NULL, outcome, NULL, NULL);
}
