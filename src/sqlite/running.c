#include "sqlite/running.h"

#include <string.h>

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
