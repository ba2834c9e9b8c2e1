/* SQLite's interface as an extension sees it.
 *
 * We run on hosts back to 3.9. A function that the host lacks is a wild pointer here, so anything newer is
 * called only behind host_is_at_least. */
#ifndef TILING_SQLITE_API_H
#define TILING_SQLITE_API_H

#include <sqlite3ext.h>
#include <stdbool.h>

/* Renamed, so that a program can link this extension beside others. */
#define sqlite3_api tiling_sqlite3_api
#ifndef SQLITE_CORE
extern const sqlite3_api_routines *sqlite3_api;
#endif

#ifndef SQLITE_RESULT_SUBTYPE
#define SQLITE_RESULT_SUBTYPE 0x001000000
#endif

static inline bool host_is_at_least(int version) { return sqlite3_libversion_number() >= version; }

#endif
