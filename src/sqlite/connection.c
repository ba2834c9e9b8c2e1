#include "sqlite/connection.h"

#include <string.h>

/* The shortest poll takes some 50 microseconds and 1,800 of SQLite's instructions. */
enum { SHORTEST_ROWS = 100, LONGEST_MULTIPLE = 64 };
static const double SECONDS_BETWEEN_POLLS = 0.005;

/* SQLite counts the instructions up to the next progress call per statement, so short calls and table rows,
 * which each prepare their own, would never reach a long period. Lengths of 1, 2, 1, 4, 1, 2, 1, 8 ... reach
 * it about as soon as one statement would. */
static unsigned multiple_for_new_statement(Connection *connection) {
    return 1U << __builtin_ctz(++connection->polls | LONGEST_MULTIPLE);
}

int poll_after_work(Connection *connection, sqlite3_stmt **statement, double seconds) {
    static const char sql[] =
        "WITH RECURSIVE tiling_poll(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM tiling_poll WHERE i < ?) "
        "SELECT i FROM tiling_poll WHERE i < 0";
    connection->unpolled_seconds += seconds;
    if (connection->unpolled_seconds < SECONDS_BETWEEN_POLLS) return SQLITE_OK;
    connection->unpolled_seconds = 0;

    unsigned multiple = *statement ? 1 : multiple_for_new_statement(connection);
    int code = *statement ? SQLITE_OK : sqlite3_prepare_v2(connection->db, sql, -1, statement, NULL);
    if (*statement) {
        sqlite3_bind_int(*statement, 1, (int)multiple * SHORTEST_ROWS);
        code = sqlite3_step(*statement);
        sqlite3_reset(*statement);
    } else if ((code & 0xFF) != SQLITE_INTERRUPT && (code & 0xFF) != SQLITE_NOMEM) {
        /* An authorizer has denied it. Parsing an empty statement still sees an interrupt. */
        code = sqlite3_prepare_v2(connection->db, ";", -1, statement, NULL);
    }
    return code;
}

/* Digits do not join a word here: SQLite reads `?1FROM` as two tokens. */
static bool joins_word(char character) {
    return character == '_' || ((character | 0x20) >= 'a' && (character | 0x20) <= 'z');
}

const char *sql_find_word(const char *sql, const char *word) {
    size_t length = strlen(word);
    for (const char *at = sql; *at; at++)
        if ((at == sql || !joins_word(at[-1])) && sqlite3_strnicmp(at, word, (int)length) == 0 &&
            !joins_word(at[length]))
            return at;
    return NULL;
}

sqlite3_stmt *running_next(sqlite3 *db, sqlite3_stmt *statement) {
    do statement = sqlite3_next_stmt(db, statement);
    while (statement && !sqlite3_stmt_busy(statement));
    return statement;
}

bool running_mentions(sqlite3 *db, const char *word) {
    for (sqlite3_stmt *statement = running_next(db, NULL); statement; statement = running_next(db, statement))
        if (sqlite3_sql(statement) && sql_find_word(sqlite3_sql(statement), word)) return true;
    return false;
}
