/* What we keep for one database connection. */
#ifndef TILING_SQLITE_CONNECTION_H
#define TILING_SQLITE_CONNECTION_H

#include "sqlite/api.h"

typedef enum Setting { MEMORY_LIMIT, TIME_LIMIT, PROGRESS, LOCKED, SETTINGS } Setting;

/* Lives until SQLite has dropped the last function that refers to it. SQLite's mutex guards it. */
typedef struct Connection {
    sqlite3 *db;
    double settings[SETTINGS];
    int references;
    double unpolled_seconds; /* of our work, in any call, since the last poll */
    unsigned polls;
} Connection;

/* The user data of one registered function or table. */
typedef struct Binding {
    Connection *connection;
    const void *definition;
} Binding;

#endif
