/* Ties a Job to SQLite: its allocator, its interrupts, and its result codes. */
#include "sqlite/call/call.h"

/* SQLite's allocator refuses blocks near 2 GiB, which a raised memory_limit may need. */
enum { LARGEST_SQLITE_BLOCK = 2000000000 };

/* The shortest poll takes some 50 microseconds, or 1% of the time, and 1,800 of SQLite's instructions. */
enum { SHORTEST_POLL_ROWS = 100, LONGEST_POLL_MULTIPLE = 64 };
static const double SECONDS_BETWEEN_POLLS = 0.005;

static void *allocate(size_t bytes) {
    if (bytes <= LARGEST_SQLITE_BLOCK) return sqlite3_malloc64(bytes);
    return host_heap_limit() > 0 ? NULL : malloc(bytes);
}

static void release(void *block, size_t bytes) {
    if (bytes <= LARGEST_SQLITE_BLOCK) {
        sqlite3_free(block);
    } else {
        free(block);
    }
}

/* Without what an extended result code adds. */
static int primary_code(int code) { return code & 0xFF; }

/* STATUS_OK for any code that does not mean "stop". */
static Status status_of(int code) {
    if (primary_code(code) == SQLITE_INTERRUPT) return STATUS_INTERRUPTED;
    return primary_code(code) == SQLITE_NOMEM ? STATUS_NO_MEMORY : STATUS_OK;
}

/* Finds out whether the host wants us to stop. It does so by a short statement, which sees sqlite3_interrupt
 * on every version, and runs the progress handler, on which Python's Ctrl-C and many time limits depend. */
static Status poll_host(void *context, double seconds) {
    static const char sql[] =
        "WITH RECURSIVE tiling_poll(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM tiling_poll WHERE i < ?) "
        "SELECT i FROM tiling_poll WHERE i < 0";
    Call *call = context;
    Connection *connection = call->connection;
    connection->unpolled_seconds += seconds;
    if (connection->unpolled_seconds < SECONDS_BETWEEN_POLLS) return STATUS_OK;
    connection->unpolled_seconds = 0;
    int rows = SHORTEST_POLL_ROWS;
    if (!call->poll) {
        /* SQLite counts the instructions up to the next progress call per statement, so short calls and table
         * rows, which each prepare their own, would never reach a long period. Lengths of 1, 2, 1, 4, 1, 2,
         * 1, 8 ... reach it about as soon as one statement would. */
        connection->polls++;
        rows <<= __builtin_ctz(connection->polls | LONGEST_POLL_MULTIPLE);
        Status status = status_of(sqlite3_prepare_v2(call->db, sql, -1, &call->poll, NULL));
        if (status != STATUS_OK) return status;
    }
    /* If an authorizer has denied it, parsing an empty statement still sees an interrupt. */
    if (!call->poll) return status_of(sqlite3_prepare_v2(call->db, ";", -1, &call->poll, NULL));
    sqlite3_bind_int(call->poll, 1, rows);
    sqlite3_step(call->poll);
    return status_of(sqlite3_reset(call->poll));
}

void call_open(Call *call, Connection *connection, const char *function, int count,
               sqlite3_value **arguments) {
    const double *settings = connection->settings;
    int threads = sqlite3_limit(connection->db, SQLITE_LIMIT_WORKER_THREADS, -1);
    if (settings[LOCKED] != 0) threads = MIN(threads, connection->locked_threads);
    Limits limits = {.memory_bytes = (size_t)MIN(settings[MEMORY_LIMIT], (double)JOB_MOST_BYTES),
                     .seconds = settings[TIME_LIMIT],
                     .helper_threads = (size_t)threads,
                     .show_progress = settings[PROGRESS] != 0};
    memset(call, 0, offsetof(Call, statements)); /* to clear it all would take longer than a small puzzle */
    call->connection = connection;
    call->db = connection->db;
    call->error_code = SQLITE_ERROR;
    job_open(&call->job, function, (Host){allocate, release, poll_host, call}, limits);
    for (int i = 0; i < count; i++) value_read(&call->job, arguments[i], &call->arguments[i]);
}

void call_pause(Call *call) {
    if (call->statement_count > 0) sql_finalize(call, call->statements[0]);
    sqlite3_finalize(call->poll);
    call->poll = NULL;
    job_pause(&call->job);
}

void call_close(Call *call) {
    call_pause(call);
    job_close(&call->job);
}

void call_return(Call *call, sqlite3_context *context) {
    int code = call_code(call);
    if (code == SQLITE_NOMEM) {
        sqlite3_result_error_nomem(context);
    } else if (code != SQLITE_OK) {
        sqlite3_result_error(context, call_message(call), -1);
        sqlite3_result_error_code(context, code);
    }
    call_close(call);
}

/* Our own refusals are plain errors: SQLITE_NOMEM would roll back the user's transaction and drop the
 * message. */
int call_code(const Call *call) {
    switch (call->job.failure.status) {
    case STATUS_OK: return SQLITE_OK;
    case STATUS_INTERRUPTED: return SQLITE_INTERRUPT;
    case STATUS_NO_MEMORY: return SQLITE_NOMEM;
    default: return call->error_code;
    }
}

/* An interrupt keeps SQLite's own words: Datasette knows its time limit by them. */
const char *call_message(const Call *call) {
    return call_code(call) == SQLITE_INTERRUPT ? sqlite3_errstr(SQLITE_INTERRUPT) : call->job.failure.message;
}

bool call_check(Call *call, int code) {
    if (code == SQLITE_OK) return true;
    Status status = status_of(code);
    bool is_latest = primary_code(sqlite3_errcode(call->db)) == primary_code(code);
    if (job_ok(&call->job)) call->error_code = is_latest ? sqlite3_extended_errcode(call->db) : code;
    job_record(&call->job, status == STATUS_OK ? STATUS_BAD_INPUT : status, "%s",
               is_latest ? sqlite3_errmsg(call->db) : sqlite3_errstr(code));
    return false;
}

bool call_clear_error(Call *call) {
    if (call->job.failure.status != STATUS_BAD_INPUT || primary_code(call->error_code) != SQLITE_ERROR)
        return false;
    call->job.failure.status = STATUS_OK;
    call->error_code = SQLITE_ERROR;
    return true;
}
