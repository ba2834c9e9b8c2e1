/* Finds out whether the host wants us to stop, by running a short statement. That sees sqlite3_interrupt on
 * every version, and it runs the progress handler, on which Python's Ctrl-C and many hosts' time limits
 * depend. */
#ifndef TILING_SQLITE_POLL_H
#define TILING_SQLITE_POLL_H

#include "sqlite/connection.h"

/* Accounts for that much work, and polls if it is time. Returns SQLite's result code. *statement starts as
 * NULL, and is the caller's to finalize. */
int poll_after_work(Connection *connection, sqlite3_stmt **statement, double seconds);

#endif
