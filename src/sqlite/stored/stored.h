/* Puzzles and their scores in the user's database: the schema, importing a file, and scoring what is due. */
#pragma once

#include "sqlite/functions/functions.h"
#include "sqlite/tiling.h"

extern const Scalar tiling_stored_scalars[];
extern const TableFunction tiling_stored_tables[];

/* Writing, such that no failure leaves a transaction open. It starts as `{call}`. */
typedef struct Transaction {
    Call *call;
    sqlite3_stmt *begin, *lock, *commit, *rollback, *abort;
    bool is_nested, is_open;
    int64_t last_rowid; /* what last_insert_rowid() gives after transaction_close */
} Transaction;

/* A transaction, or a savepoint inside the caller's. It waits for the main database's write lock, and takes
 * no other. Where there are no tables yet, the caller's first write does that. After a commit, it may begin
 * again. */
bool transaction_begin(Transaction *transaction);
bool transaction_commit(Transaction *transaction);

/* Undoes what is not committed, and finalizes all the call's statements. Returns whether the Job is sound. */
bool transaction_close(Transaction *transaction);

/* The schema, which is sql/schema.sql. */

enum { SCHEMA_FORMAT = 3, MOST_INPUTS = 5, MOST_OUTPUTS = 8 };

/* What a kind of puzzle is called there. Its inputs are the arguments of its function in tiling_score_tables,
 * and its outputs the first columns of that. */
typedef struct KindNames {
    const char *kind;
    const char *puzzles, *scores, *report;
    const char *required_inputs, *inputs, *input_marks; /* the marks are ?1, ?2 ... */
    const char *score_columns;                          /* a copy of the inputs, and then the outputs */
    int input_count, output_count;
} KindNames;
extern const KindNames KIND_NAMES[KINDS];

typedef enum SchemaAction {
    SCHEMA_READ,    /* the tables must be there, in today's format */
    SCHEMA_UPGRADE, /* they must be there */
    SCHEMA_CREATE,
} SchemaAction;

/* Checks, creates and upgrades the tables, all or nothing. Fails on a newer format, or on a table or view of
 * another shape. */
bool schema_require(Call *call, SchemaAction action);

/* Importing. */

/* Where a puzzle of the file is stored. */
typedef struct Match {
    bool is_stored;
    int64_t id;
    bool is_edited, is_renamed; /* where the file gives the id */
} Match;

typedef struct Import {
    PuzzleFile file;
    Span name, pieces;
    HashTable given_ids; /* each with its puzzle's number */
    Match *matches;      /* by the puzzle's number, less 1 */
} Import;

/* Reads the arguments name, file_text, answers_text and pieces, and checks the file. */
bool import_open(Call *call, Import *import);

/* Fills in the matches. No stored puzzle matches two of the file. */
bool import_match(Call *call, Import *import);

/* All or nothing: adds the puzzles that have no match, and brings the others up to date. */
bool import_write(Call *call, Import *import, int64_t *added);

/* The puzzles that are due for a score. */

/* The columns of a row. The puzzle's inputs come last. */
enum { BACKLOG_ID, BACKLOG_VERSION, BACKLOG_INPUTS };

typedef struct Backlog {
    int64_t unfinished; /* as in score_attempts, for all the puzzles of this pass */
    Bookmark start;     /* of this pass */
    enum { FROM_START, OTHER_KIND, BEFORE_START } range;
    Kind kind;
    bool has_row, is_over;
    int64_t id;
    sqlite3_stmt *rows[KINDS], *next_unfinished;
} Backlog;

Backlog backlog_open(const Connection *connection);

/* Prepares its statements, also anew after call_pause. */
void backlog_prepare(Call *call, Backlog *backlog);

/* The statement, on the next puzzle's row; NULL at the end, and on an error. Reset it to let go of the
 * database: the next call goes on from the same place. */
sqlite3_stmt *backlog_next(Call *call, Backlog *backlog);

/* What a refusal stores as refused_at, and what a later limit must exceed. */
double backlog_limit(const Connection *connection, Status status);

/* Scores up to `most` puzzles of the backlog. With `shows_progress`, it reports each hundredth on standard
 * error. */
bool scorer_run(Call *call, int64_t most, bool shows_progress, int64_t *scored);
