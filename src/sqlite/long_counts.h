/* Exact arithmetic on counts of any length: tiling_mod, tiling_sum and COLLATE tiling. */
#ifndef TILING_SQLITE_LONG_COUNTS_H
#define TILING_SQLITE_LONG_COUNTS_H

#include "sqlite/api.h"

/* Returns an SQLite result code. */
int long_counts_register_collation(sqlite3 *db);

#endif
