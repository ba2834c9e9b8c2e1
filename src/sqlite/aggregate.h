/* The aggregate functions, of one argument each. Their list is closed by one with no name. */
#ifndef TILING_SQLITE_AGGREGATE_H
#define TILING_SQLITE_AGGREGATE_H

#include "sqlite/call.h"

/* Each row and each result is a Call of its own. NULLs are skipped, and a group with no other row gives
 * NULL. */
typedef struct Aggregate {
    const char *name;
    size_t state_bytes; /* zeroed for each group */
    bool (*add)(Call *call, void *state);
    bool (*remove)(Call *call, void *state); /* a row that leaves the window */
    bool (*result)(Job *job, const void *state, sqlite3_context *context);
    void (*release)(void *state);
} Aggregate;

extern const Aggregate tiling_count_aggregates[];

/* Takes over the Binding to an Aggregate, even on failure. Returns an SQLite result code. */
int aggregate_register(Binding *binding, int flags, void (*unbind)(void *binding));

/* COLLATE tiling, which max and min need for long counts. Returns an SQLite result code. */
int long_counts_register_collation(sqlite3 *db);

#endif
