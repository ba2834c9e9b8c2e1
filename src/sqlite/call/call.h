/* What every SQL function of ours stands on: a Call, which ties a Job to the connection; the readers of its
 * arguments and the writers of its result; our own statements; and the forms in which functions are listed.
 *
 * We run on hosts back to SQLite 3.9. A routine that the host lacks is a wild pointer here, so anything newer
 * is called only behind host_is_at_least. */
#pragma once

#include <sqlite3ext.h>

#include "base/big.h"
#include "base/rect.h"

/* Renamed, so that a program can link this extension beside others. */
#define sqlite3_api tiling_sqlite3_api
#ifndef SQLITE_CORE
extern const sqlite3_api_routines *sqlite3_api;
#endif

#ifndef SQLITE_RESULT_SUBTYPE
#define SQLITE_RESULT_SUBTYPE 0x001000000
#endif

static inline bool host_is_at_least(int version) { return sqlite3_libversion_number() >= version; }

/* PRAGMA hard_heap_limit, or 0 for none. */
static inline int64_t host_heap_limit(void) {
    return host_is_at_least(3031000) ? sqlite3_hard_heap_limit64(-1) : 0;
}

/* A value of SQL. All zero is NULL. Its text belongs to someone else. */
typedef struct Value {
    enum { VALUE_NULL, VALUE_INTEGER, VALUE_REAL, VALUE_TEXT, VALUE_BLOB } type;
    union {
        int64_t integer;
        double real;
        Span text; /* or the bytes of a BLOB */
    };
} Value;

static inline Value value_integer(int64_t integer) { return (Value){VALUE_INTEGER, .integer = integer}; }
static inline Value value_real(double real) { return (Value){VALUE_REAL, .real = real}; }

/* Empty text gives NULL. */
static inline Value value_text(Span text) {
    return (Value){text.length > 0 ? VALUE_TEXT : VALUE_NULL, .text = text};
}
static inline Value value_string(const char *string) { return value_text(span_of(string)); }

static inline bool value_has_bytes(Value value) {
    return value.type == VALUE_TEXT || value.type == VALUE_BLOB;
}

/* The result lasts as long as SQLite's value. If SQLite has no memory for its text, the Job fails. */
bool value_read(Job *job, sqlite3_value *given, Value *value);

/* The connection. */

typedef enum Kind { BOARDS, DOMINOES, KINDS } Kind;
typedef enum Setting { MEMORY_LIMIT, TIME_LIMIT, PROGRESS, LOCKED, SETTINGS } Setting;

/* The stored puzzle at which a run of scoring stopped early, and the next one starts. */
typedef struct Bookmark {
    bool is_set;
    Kind kind;
    int64_t id;
} Bookmark;

/* The user data of one registered function or table. */
typedef struct Binding {
    struct Connection *connection;
    const void *definition;
} Binding;

/* Lives until SQLite has dropped the last function that refers to it. SQLite's mutex guards it. */
typedef struct Connection {
    sqlite3 *db;
    double settings[SETTINGS];
    int locked_threads; /* PRAGMA threads when the settings were locked */
    size_t references, released;
    double unpolled_seconds; /* of our work, in any call, since the last poll */
    unsigned polls;
    Bookmark bookmark;
    Binding bindings[128]; /* one for each reference that it ever had */
} Connection;

/* One call from SQL. */

enum { CALL_MOST_ARGUMENTS = 6, CALL_MOST_STATEMENTS = 32 };

typedef struct Call {
    Connection *connection;
    sqlite3 *db;
    Value arguments[CALL_MOST_ARGUMENTS]; /* NULL where left out */
    unsigned columns_used; /* a bit for each column of a table function that the query may read */
    int error_code;        /* for a plain failure: SQLITE_ERROR, or that of our statement which failed */
    size_t statement_count;
    sqlite3_stmt *poll, *statements[CALL_MOST_STATEMENTS];
    char numbers_as_text[CALL_MOST_ARGUMENTS][32];
    Job job;
} Call;

static inline bool call_uses_column(const Call *call, int column) { return call->columns_used >> column & 1; }

/* Gives the Job the connection's settings, allocator and interrupts. Reading the arguments may fail it. */
void call_open(Call *call, Connection *connection, const char *function, int count,
               sqlite3_value **arguments);

/* Whenever control goes back to SQLite: no statement of ours may stay open, or sqlite3_close would fail. */
void call_pause(Call *call);

void call_close(Call *call);

/* Closes a call from a scalar or aggregate function, and raises any failure of the Job as an SQL error. */
void call_return(Call *call, sqlite3_context *context);

/* The result code and the message that SQLite gets for the Job's status. */
int call_code(const Call *call);
const char *call_message(const Call *call);

/* Records any failure of a statement that we ran on the connection. Its code is passed on, since clients tell
 * by that whether their transaction is gone. Returns whether the code is SQLITE_OK. */
bool call_check(Call *call, int code);

/* If the Job has failed by bad input or a plain SQLITE_ERROR, lets it go on, and returns true. */
bool call_clear_error(Call *call);

/* Fails if this call may come from a view, trigger, default or constraint, so that a database file cannot
 * call the functions that change something. SQLITE_DIRECTONLY is not enough: we cannot pass it before 3.31,
 * and it misses CHECK constraints in many later versions. */
bool call_is_direct(Call *call);

/* SQLite does not say which statement has called us, so all that can be told is in the text of those that are
 * running. This gives the one after `statement`, or the first for NULL, and NULL at the end. */
sqlite3_stmt *running_next(sqlite3 *db, sqlite3_stmt *statement);

/* Whether one of them has the word, in any letter case, even in a string or a comment. */
bool running_mentions(sqlite3 *db, const char *word);

/* Our own statements on the connection. As with a Text, nothing more is done once the Job has failed, so it
 * is enough to check the last step. */

/* The format is sqlite3_mprintf's. The statement lasts until sql_finalize or call_pause. */
sqlite3_stmt *sql_prepare(Call *call, const char *format, ...);

/* Finalizes that statement, and all that were prepared after it. */
void sql_finalize(Call *call, sqlite3_stmt *statement);

/* Text must last until the statement is reset. */
void sql_bind_all(Call *call, sqlite3_stmt *statement, int first, const Value *values, int count);
static inline void sql_bind(Call *call, sqlite3_stmt *statement, int index, Value value) {
    sql_bind_all(call, statement, index, &value, 1);
}

/* True on a row. Otherwise the statement is reset. */
bool sql_step(Call *call, sqlite3_stmt *statement);

/* A column of the statement's row, as text that ends in a NUL; empty for NULL. */
Span sql_text(Call *call, sqlite3_stmt *row, int column);

/* Runs the statement to its first row. False if it has none; else *number, if given, is that row's first
 * value. */
bool sql_number(Call *call, sqlite3_stmt *statement, int64_t *number);

/* Runs a statement that writes to its end. Returns whether it changed a row: a trigger may have kept it from
 * that. */
bool sql_write(Call *call, sqlite3_stmt *statement);

/* Arguments, in every form that clients send. `name` is the argument's, for messages. */

/* Left out, NULL, or text with nothing in it. */
bool argument_is_blank(const Call *call, int index);

/* The bytes of a BLOB as they are, or any other value as text; empty for NULL. */
Span argument_bytes(Call *call, int index);

/* The same in UTF-8: a BLOB may hold UTF-16 with a BOM. Valid until the call ends. */
bool argument_text(Call *call, int index, const char *name, Span *text);

/* Likewise, and JSONB comes as JSON text where the host knows it. */
bool argument_json(Call *call, int index, const char *name, Span *text);

/* From INTEGER, whole REAL or TEXT. */
bool argument_whole(Call *call, int index, const char *name, int64_t *number);

/* The same, but it leaves the number as it is for a blank argument, and refuses one below `least`. */
bool argument_optional(Call *call, int index, const char *name, int64_t least, int64_t *number);

/* Where every digit matters: refuses a REAL so large that it has lost some, or a number below `least`. */
bool argument_exact(Call *call, int index, const char *name, int64_t least, uint64_t *number);

/* 0 for a blank argument. */
bool argument_modulus(Call *call, int index, uint64_t *modulus);

/* Reads the first two arguments as a board's size. */
bool argument_rect(Call *call, const char *height_name, const char *width_name, Rect *rect);

/* Results, of a function or a table's column. They fail if the Job has. SQLite's copy of a text counts
 * towards memory_limit. */

/* By which SQLite's JSON functions know a text for JSON. */
enum { JSON_SUBTYPE = 'J' };

bool result_value(Job *job, sqlite3_context *context, Value value);
bool result_text(sqlite3_context *context, const Text *text);
bool result_json(sqlite3_context *context, const Text *json);

static inline bool result_integer(sqlite3_context *context, uint64_t number) {
    sqlite3_result_int64(context, (sqlite3_int64)number);
    return true;
}

/* As INTEGER up to 2^63-1. A longer count is an error, since SQLite's arithmetic would round its digits
 * without a word, and the advice says how to get it. In its place may stand one of these two. */
#define ALWAYS_TEXT NULL
#define TEXT_IF_LONG ""
bool result_count(Job *job, sqlite3_context *context, Big count, const char *advice);

/* The scalar functions. Each file of them ends in a list of these, closed by one with no name. */

enum { PURE = SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS };

/* A flag of our own: `run` is called even with a NULL among the required arguments. */
enum { TAKES_NULLS = 1 << 30 };

typedef struct Scalar {
    const char *name;
    int required, most; /* arguments; a NULL among the required ones gives NULL, and `run` is not called */
    int flags;
    bool (*run)(Call *call, sqlite3_context *context);
    /* A function that counts has these in place of `run`. See result_count. */
    bool (*count)(Call *call, Big *count);
    const char *advice;
} Scalar;

/* The entries of a function that counts, and of its twin for long counts. */
#define COUNTING_TWINS(name, required, most, count, more_advice)                                             \
    {name, required, most, PURE, NULL, count, "call " name "_text for TEXT" more_advice}, {                  \
        name "_text", required, most, PURE, NULL, count                                                      \
    }
#define OR_MODULUS ", or give a modulus for its remainder"

/* The table-valued functions. table.c does all that SQLite asks of a virtual table, so that each function is
 * only its columns and a few callbacks. Each file of them ends in a list, closed by one with no name. */

/* The type of a hidden column that holds a count as TEXT. SQLite 3.37 and later keep a column's collation
 * just behind its type. Having cut HIDDEN out, they take the last six letters of the old type for it, so the
 * type ends in the collation's name too. */
#define HIDDEN_COUNT "TEXT HIDDEN tiling COLLATE tiling"

typedef struct TableFunction {
    const char *name;
    /* As in CREATE TABLE, and at most 11 in all. The callbacks number them in this order, from 0. */
    const char *columns, *hidden_columns;
    const char *arguments[CALL_MOST_ARGUMENTS + 1];
    int required;
    bool takes_nulls; /* if not, a NULL among the required arguments gives no rows */
    /* Whether column 0 counts the rows. table.c then fills it. */
    enum { NOT_NUMBERED, NUMBERED_FROM_0, NUMBERED_FROM_1 } numbering;
    size_t state_bytes; /* zeroed before each scan */
    /* The arguments stay valid for the whole scan, and there is one Job for it. */
    bool (*start)(Call *call, void *state);
    /* Moves to the next row. False at the end, and on an error. NULL for a function of one row. */
    bool (*next)(Job *job, void *state);
    /* Optional. Runs before `column`, for work that only some columns need. What it allocates is kept. */
    bool (*prepare)(Job *job, void *state, int column);
    /* What it allocates is freed at once. */
    bool (*column)(Job *job, void *state, int column, sqlite3_context *context);
} TableFunction;

/* Its user data is a Binding to a TableFunction. */
extern const sqlite3_module tiling_table_module;
