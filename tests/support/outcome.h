/* Runs SQL on a fresh connection with the extension loaded, and describes what came of it. */
#pragma once

#include <sqlite3.h>

/* The library is the one that the environment variable TILING_LIBRARY names. */
int outcome_connect(sqlite3 **db);

/* Gives the last statement's rows, joined by "; ", with their values as SQL literals joined by "|"; or `no
 * rows`; or `error: ...`. An error ends the run, unless its statement holds the comment "may fail". Sets
 * *code to the result code, and returns text to free(). It does not use SQLite's allocator, which a test may
 * be breaking. */
char *outcome_run(sqlite3 *db, const char *sql, int *code);
