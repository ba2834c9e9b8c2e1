/* What can be told from the text of the statements that a connection is running. SQLite does not say which of
 * them has called us, nor from where in it. */
#ifndef TILING_SQLITE_RUNNING_H
#define TILING_SQLITE_RUNNING_H

#include "sqlite/api.h"

/* The first place where the SQL has the word, in any letter case, even in a string or a comment; or NULL. */
const char *sql_find_word(const char *sql, const char *word);

/* The running statement after this one, or the first for NULL. NULL at the end. */
sqlite3_stmt *running_next(sqlite3 *db, sqlite3_stmt *statement);

bool running_mentions(sqlite3 *db, const char *word);

#endif
