/* sqlite-tiling, for programs that link it statically:
 *
 *     sqlite3_auto_extension((void (*)(void))sqlite3_tiling_init);
 */
#ifndef SQLITE_TILING_H
#define SQLITE_TILING_H

#include <sqlite3.h>

#define SQLITE_TILING_VERSION "0.4.0"
#define SQLITE_TILING_VERSION_NUMBER 4000 /* X * 1000000 + Y * 1000 + Z, as in SQLite */

#ifdef __cplusplus
extern "C" {
#endif

/* Registers every function on one connection. */
int sqlite3_tiling_init(sqlite3 *db, char **error, const sqlite3_api_routines *api);

#ifdef __cplusplus
}
#endif

#endif
