/* The one statement of which stored puzzles are due: those that are new or edited, were refused under a lower
 * limit than today's, or were refused or called invalid by an older version.
 *
 * Those that were under way when a run ended come last, the more often the later. So a puzzle for which the
 * system kills the process cannot keep the others waiting. There is one pass for each such number of times,
 * over the boards and then the dominoes. The first starts at the connection's bookmark and comes round to it,
 * so that many short runs together read the tables only once. */
#include "base/system.h"
#include "sqlite/stored/stored.h"

double backlog_limit(const Connection *connection, Status status) {
    const double *settings = connection->settings;
    if (status == STATUS_TIME_LIMIT)
        return settings[TIME_LIMIT] > 0 ? settings[TIME_LIMIT] : 1e300; /* none */
    double heap = (double)host_heap_limit();
    double process = system_memory_limit();
    double limit = MIN(MIN(settings[MEMORY_LIMIT], (double)JOB_MOST_BYTES), process);
    return heap > 0 ? MIN(limit, heap) : limit;
}

static const Bookmark FIRST_PUZZLE = {.is_set = true, .kind = BOARDS, .id = INT64_MIN};

Backlog backlog_open(const Connection *connection) {
    Bookmark start = connection->bookmark.is_set ? connection->bookmark : FIRST_PUZZLE;
    return (Backlog){.start = start, .kind = start.kind};
}

void backlog_prepare(Call *call, Backlog *backlog) {
    const Value today[] = {value_integer(SQLITE_TILING_VERSION_NUMBER),
                           value_real(backlog_limit(call->connection, STATUS_TIME_LIMIT)),
                           value_real(backlog_limit(call->connection, STATUS_MEMORY_LIMIT))};
    for (Kind kind = 0; kind < KINDS; kind++) {
        const KindNames *names = &KIND_NAMES[kind];
        backlog->rows[kind] = sql_prepare(
            call,
            "SELECT r.id, a.version, %s FROM main.%s AS r "
            "LEFT JOIN main.score_attempts AS a ON a.kind = %Q AND a.id = r.id "
            "WHERE r.id BETWEEN ?1 AND ?2 AND status <> 'ok' AND ifnull(unfinished, 0) = ?3 AND "
            "(ifnull(version, 0) < ?4 OR status <> 'invalid' AND "
            "ifnull(refused_at < CASE status WHEN 'time_limit' THEN ?5 ELSE ?6 END, 1)) ORDER BY r.id",
            names->inputs, names->report, names->kind);
        sql_bind_all(call, backlog->rows[kind], 4, today, COUNT_OF(today));
    }
    backlog->next_unfinished = sql_prepare(
        call, "SELECT unfinished FROM main.score_attempts WHERE unfinished > ? ORDER BY 1 LIMIT 1");
}

/* Binds the ids that are left of the range. False if there are none. */
static bool bind_range(Call *call, const Backlog *backlog, sqlite3_stmt *rows) {
    if (backlog->range == BEFORE_START && backlog->start.id == INT64_MIN) return false;
    if (backlog->has_row && backlog->id == INT64_MAX) return false;
    int64_t first = backlog->range == FROM_START ? backlog->start.id : INT64_MIN;
    int64_t last = backlog->range == BEFORE_START ? backlog->start.id - 1 : INT64_MAX;
    if (backlog->has_row) first = backlog->id + 1;
    const Value range[] = {value_integer(first), value_integer(last), value_integer(backlog->unfinished)};
    sql_bind_all(call, rows, 1, range, COUNT_OF(range));
    return true;
}

static void start_next_range(Call *call, Backlog *backlog) {
    if (backlog->range != BEFORE_START) {
        backlog->range++;
        backlog->kind = backlog->kind == BOARDS ? DOMINOES : BOARDS;
        return;
    }
    backlog->start = FIRST_PUZZLE;
    backlog->kind = FIRST_PUZZLE.kind;
    backlog->range = FROM_START;
    sql_bind(call, backlog->next_unfinished, 1, value_integer(backlog->unfinished));
    backlog->is_over = !sql_number(call, backlog->next_unfinished, &backlog->unfinished);
}

sqlite3_stmt *backlog_next(Call *call, Backlog *backlog) {
    while (!backlog->is_over && job_ok(&call->job)) {
        sqlite3_stmt *rows = backlog->rows[backlog->kind];
        backlog->has_row =
            (sqlite3_stmt_busy(rows) || bind_range(call, backlog, rows)) && sql_step(call, rows);
        if (backlog->has_row) {
            backlog->id = sqlite3_column_int64(rows, BACKLOG_ID);
            return rows;
        }
        start_next_range(call, backlog);
    }
    return NULL;
}
