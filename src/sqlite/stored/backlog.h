/* The stored puzzles that are due for a score: new, edited, refused under a lower limit than today's, or
 * refused or called invalid by an older version.
 *
 * Those that were under way when a run ended come last, the more often the later. So a puzzle for which the
 * system kills the process cannot keep the others waiting.
 *
 * The others are listed in one lap over the boards and then the dominoes. It starts at the connection's
 * bookmark, so that many short runs together read the tables only once. */
#ifndef TILING_SQLITE_STORED_BACKLOG_H
#define TILING_SQLITE_STORED_BACKLOG_H

#include "sqlite/stored/store.h"

/* The columns of a row. The puzzle's inputs come last. */
enum { BACKLOG_ID, BACKLOG_VERSION, BACKLOG_INPUTS };

/* The stretches of a lap: from its start to the end of that kind, the other kind, and back up to the
 * start. */
typedef enum Leg { LEG_ONWARDS, LEG_OTHER_KIND, LEG_UP_TO_START } Leg;

typedef struct Backlog {
    int64_t unfinished; /* how many runs the puzzles of this lap have outlasted */
    Bookmark start;
    Leg leg;
    Kind kind;
    bool has_row, is_over;
    int64_t id;
    sqlite3_stmt *rows[KINDS], *next_round;
} Backlog;

Backlog backlog_open(const Connection *connection);

/* Where the next run starts, if this one ends now. */
Bookmark backlog_bookmark(const Backlog *backlog);

/* Prepares its statements, also anew after store_close. */
void backlog_attach(Store *store, Backlog *backlog);

/* The statement, on the next puzzle's row; NULL at the end, and on an error. */
sqlite3_stmt *backlog_next(Store *store, Backlog *backlog);

/* Lets go of the database until the next backlog_next. */
void backlog_pause(Backlog *backlog);

/* What a refusal stores as refused_at, and what a later limit must exceed. */
double backlog_limit(const Connection *connection, Status status);

/* This version, as 2000 for 0.2.0. */
int64_t backlog_version(void);

/* Scores up to `most` puzzles of the backlog. No lock is held while one is counted: scores wait in memory,
 * and are committed about every half second, also in the middle of a long count. With `shows_progress`, it
 * reports each hundredth on standard error. */
bool scorer_run(Call *call, int64_t most, bool shows_progress, int64_t *scored);

#endif
