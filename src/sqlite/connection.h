/* What we keep for one database connection. */
#ifndef TILING_SQLITE_CONNECTION_H
#define TILING_SQLITE_CONNECTION_H

#include <stdint.h>

#include "sqlite/api.h"
#include "sqlite/kind.h"

typedef enum Setting { MEMORY_LIMIT, TIME_LIMIT, PROGRESS, LOCKED, SETTINGS } Setting;

/* The stored puzzle at which a run of scoring stopped early; see stored/backlog.h. */
typedef struct Bookmark {
    bool is_set;
    Kind kind;
    int64_t id;
} Bookmark;

/* Lives until SQLite has dropped the last function that refers to it. SQLite's mutex guards it. */
typedef struct Connection {
    sqlite3 *db;
    double settings[SETTINGS];
    int references;
    double unpolled_seconds; /* of our work, in any call, since the last poll */
    unsigned polls;
    Bookmark bookmark;
} Connection;

/* The user data of one registered function or table. */
typedef struct Binding {
    Connection *connection;
    const void *definition;
} Binding;

#endif
