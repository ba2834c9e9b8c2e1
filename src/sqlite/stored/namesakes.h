/* Finds the stored puzzles that may be the same as a given one. Those of one name are read once and hashed,
 * so a name that thousands share costs no more than thousands of names. */
#ifndef TILING_SQLITE_STORED_NAMESAKES_H
#define TILING_SQLITE_STORED_NAMESAKES_H

#include "base/interner.h"
#include "sqlite/stored/store.h"

/* A link is a place in Namesakes.list plus 1, or 0 at the end of a chain. */
typedef struct Namesake {
    int64_t id;
    uint32_t next;
} Namesake;

typedef struct Namesakes {
    Store *store;
    int input_count;
    sqlite3_stmt *by_name;
    Interner names;  /* those that have been read, each known by its highest id */
    Interner hashes; /* of the inputs, with the number of the name */
    uint32_t *first; /* by the number of the hash: a link */
    Namesake *list;
    size_t first_capacity, count, capacity;
} Namesakes;

Namesakes namesakes_open(Store *store, Kind kind);
void namesakes_close(Namesakes *namesakes);

/* The first link of a chain, by rising id, of the puzzles with that name whose inputs hash alike. The caller
 * may take puzzles out of it. NULL if there are none, and on an error. */
uint32_t *namesakes_like(Namesakes *namesakes, Value name, const Value *inputs);

#endif
