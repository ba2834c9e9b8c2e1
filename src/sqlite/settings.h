#ifndef TILING_SQLITE_SETTINGS_H
#define TILING_SQLITE_SETTINGS_H

#include "sqlite/connection.h"

/* Gives a new Connection its defaults. If the extension is being loaded a second time, it keeps the settings
 * of the first, so that loading it again cannot undo `locked`. Returns an SQLite result code. */
int settings_start(Connection *connection);

#endif
