/* Our own statements on the user's database, and transactions that no failure leaves open. */
#ifndef TILING_SQLITE_STORED_STORE_H
#define TILING_SQLITE_STORED_STORE_H

#include "sqlite/call.h"
#include "sqlite/connection.h"
#include "sqlite/results.h"

enum { STORE_MOST_STATEMENTS = 32 };

/* Starts as `{call}`. As with a Text, nothing more is done once the call's Job has failed, so it is enough to
 * check the last step. */
typedef struct Store {
    Call *call;
    size_t prepared;
    sqlite3_stmt *statements[STORE_MOST_STATEMENTS];
    sqlite3_stmt *begin, *lock, *commit, *undo, *abort;
    bool is_nested, is_writing;
    int64_t last_rowid; /* what last_insert_rowid() gives after store_close */
} Store;

/* Undoes a transaction that is still open, and finalizes the statements. Returns whether the Job is sound. */
bool store_close(Store *store);

enum { MOST_INPUTS = 4 };

/* What a kind of puzzle is called in the schema. */
typedef struct KindNames {
    const char *puzzles, *scores, *report;
    const char *inputs, *input_marks, *outputs; /* lists of columns, and ?1, ?2 ... for the inputs */
    int input_count;
} KindNames;
const KindNames *store_names(Kind kind);

/* The format is sqlite3_mprintf's. The statement lasts until store_close. */
sqlite3_stmt *store_prepare(Store *store, const char *format, ...);

/* Text must last until the statement is reset. */
void store_bind(Store *store, sqlite3_stmt *statement, int index, Value value);
void store_bind_copy(Store *store, sqlite3_stmt *statement, int index, const sqlite3_value *value);

/* True on a row. Otherwise the statement is reset. */
bool store_step(Store *store, sqlite3_stmt *statement);

/* Runs the statement to its first row. False if it has none; else *number is that row's first value. */
bool store_number(Store *store, sqlite3_stmt *statement, int64_t *number);

/* Runs a statement that writes to its end. Returns whether it changed a row: a trigger may have kept it from
 * that. */
bool store_write(Store *store, sqlite3_stmt *statement);

/* These run all the statements of the text, or only its first. */
bool store_run(Store *store, const char *sql);
bool store_run_first(Store *store, const char *sql);

/* Whether tiling_format is there. Asking holds no lock. */
bool store_has_tables(Store *store);

/* A transaction, or a savepoint inside the caller's. It waits for the main database's write lock, and takes
 * no other. Where there are no tables yet, the caller's first write does that. */
bool store_begin(Store *store);
bool store_commit(Store *store);

enum { SCHEMA_FORMAT = 2 };

typedef enum SchemaAction {
    SCHEMA_READ,    /* the tables must be there, in today's format */
    SCHEMA_UPGRADE, /* they must be there */
    SCHEMA_CREATE,
} SchemaAction;

/* Checks, creates, upgrades and repairs the tables of sql/schema.sql. Fails, and changes nothing, on a newer
 * format or on a table or view of another shape. */
bool schema_require(Call *call, SchemaAction action);

#endif
