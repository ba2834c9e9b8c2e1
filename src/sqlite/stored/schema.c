/* Checks, creates and upgrades the tables for stored puzzles. */
#include "sqlite/stored/stored.h"

/* The named parts of sql/schema.sql and install.sql; see embed.awk. */
extern const char tiling_schema_format[], tiling_schema_tables[], tiling_schema_stamp[],
    tiling_schema_indexes[], tiling_schema_misfits[], tiling_schema_missing_columns[],
    tiling_schema_clashes[], tiling_schema_old_reports[], tiling_schema_report_triggers[],
    tiling_schema_dependents[], tiling_schema_to_format_3[];

const KindNames KIND_NAMES[KINDS] = {
    [BOARDS] = {.kind = "board",
                .puzzles = "boards",
                .scores = "board_scores",
                .report = "board_report",
                .required_inputs = "h, w, rows_text",
                .inputs = "h, w, rows_text, pieces, placed",
                .input_marks = "?1, ?2, ?3, ?4, ?5",
                .score_columns =
                    "scored_h, scored_w, scored_rows_text, scored_pieces, scored_placed, "
                    "status, tilings, tilings_text, log10_tilings, free_cells, regions, why_none, error",
                .input_count = 5,
                .output_count = BOARD_ERROR + 1},
    [DOMINOES] = {.kind = "domino",
                  .puzzles = "domino_puzzles",
                  .scores = "domino_scores",
                  .report = "domino_report",
                  .required_inputs = "n, m, dominoes_json",
                  .inputs = "n, m, dominoes_json",
                  .input_marks = "?1, ?2, ?3",
                  .score_columns = "scored_n, scored_m, scored_dominoes_json, "
                                   "status, reach, max_slides, hole_row, hole_col, error, moves",
                  .input_count = 3,
                  .output_count = DOMINO_MOVES + 1},
};

static bool run_script(Call *call, const char *sql) {
    return job_ok(&call->job) && call_check(call, sqlite3_exec(call->db, sql, NULL, NULL, NULL));
}

/* If the query has a row, fails with that as the message. */
static bool reject_any(Call *call, const char *query) {
    sqlite3_stmt *causes = sql_prepare(call, "%s", query);
    if (sql_step(call, causes)) return JOB_REJECT(&call->job, "%s", sql_text(call, causes, 0).bytes);
    return job_ok(&call->job);
}

/* The query's first column, as strings one after another. Empty on a failure. */
static Span list_strings(Call *call, const char *query) {
    Text list = {.job = &call->job};
    for (sqlite3_stmt *rows = sql_prepare(call, "%s", query); sql_step(call, rows);) {
        text_string(&list, sql_text(call, rows, 0).bytes);
        text_char(&list, '\0');
    }
    return job_ok(&call->job) ? text_span(&list) : span_of("");
}

/* Runs only the first statement of each string, since they may come from the database. */
static bool run_each(Call *call, Span list) {
    for (size_t at = 0; at < list.length; at += strlen(list.bytes + at) + 1) {
        sqlite3_stmt *statement = sql_prepare(call, "%s", list.bytes + at);
        if (statement) sql_write(call, statement);
        sql_finalize(call, statement);
    }
    return job_ok(&call->job);
}

/* Adds what is missing, and checks the shapes. */
static bool complete_schema(Call *call) {
    return run_each(call, list_strings(call, tiling_schema_missing_columns)) &&
           run_script(call, tiling_schema_tables) && reject_any(call, tiling_schema_misfits) &&
           run_script(call, tiling_schema_stamp);
}

/* By a checksum of its text without blanks and quotes, which renaming a table may add. */
static bool is_released_report(const char *sql) {
    static const uint32_t released[] = {
        0x52CB7435, 0x6E37D41B, 0xDAB6FD62, /* board_report of 0.1.0, 0.2.0 and 0.3.0 */
        0x49044A4B, 0xA27AA98C, 0xE7BB6046, /* domino_report */
        0xC76416C4,                         /* puzzle_report */
    };
    uint32_t sum = 0;
    for (const uint8_t *at = (const uint8_t *)sql; *at; at++)
        if (*at > ' ' && *at != '"') sum = 31 * sum + *at;
    for (size_t i = 0; i < COUNT_OF(released); i++)
        if (sum == released[i]) return true;
    return false;
}

static bool drop_reports(Call *call) {
    for (sqlite3_stmt *reports = sql_prepare(call, "%s", tiling_schema_old_reports); sql_step(call, reports);)
        if (!is_released_report(sql_text(call, reports, 1).bytes))
            return JOB_REJECT(
                &call->job,
                "the view %s has your own text, which would be lost. Make it again under another "
                "name, and drop it",
                sql_text(call, reports, 0).bytes);
    return run_script(call, "DROP VIEW IF EXISTS main.board_report; DROP VIEW IF EXISTS main.domino_report; "
                            "DROP VIEW IF EXISTS main.puzzle_report");
}

/* A bit for each of SELECT, INSERT, DELETE and UPDATE that SQLite can compile for that table or view, with
 * its triggers. It is an obstacle if one of the `required` is not among them. */
static uint8_t working_statements(Call *call, const char *name, unsigned required) {
    enum { SELECT, UPDATE = 3 };
    static const char *const forms[] = {"SELECT * FROM \"%w\"", "INSERT INTO \"%w\" DEFAULT VALUES",
                                        "DELETE FROM \"%w\"", "UPDATE \"%w\" SET %s"};
    Job *job = &call->job;
    uint8_t working = 0;
    /* The UPDATE sets every column, so that it takes in every trigger. */
    sqlite3_stmt *columns = sql_prepare(
        call, "SELECT group_concat(printf('\"%%w\" = NULL', name)) FROM pragma_table_info(%Q)", name);
    for (int i = SELECT; i <= UPDATE; i++) {
        const char *settings = i == UPDATE && sql_step(call, columns) ? sql_text(call, columns, 0).bytes : "";
        if (!job_ok(job)) break;
        if (sql_prepare(call, forms[i], name, settings)) {
            working |= (uint8_t)(1U << i);
        } else if (required >> i & 1 && call_code(call) == SQLITE_ERROR) {
            job_explain(job, "with the new columns placed and moves, %s %s would fail: ",
                        i == SELECT ? "the view" : "a trigger on", name);
            job_advise(job, ". Name its columns, with their tables");
        } else {
            call_clear_error(call);
        }
        if (!working) break;
    }
    sql_finalize(call, columns);
    return working;
}

/* Takes format 1 or 2 to format 3. The tables only gain columns, so the user's columns, indexes and rows stay
 * in place. Three reports are made anew. It stops rather than lose or break something of the user's. */
static bool migrate(Call *call) {
    Span names = list_strings(call, tiling_schema_dependents);
    Span triggers = list_strings(call, tiling_schema_report_triggers);
    uint8_t *working = job_alloc(&call->job, names.length, 1); /* for the name that starts at that byte */
    if (!working) return false;
    for (size_t at = 0; at < names.length; at += strlen(names.bytes + at) + 1)
        working[at] = working_statements(call, names.bytes + at, 0);
    if (!reject_any(call, tiling_schema_clashes) || !drop_reports(call) || !complete_schema(call) ||
        !run_each(call, triggers))
        return false;
    for (size_t at = 0; at < names.length; at += strlen(names.bytes + at) + 1)
        working_statements(call, names.bytes + at, working[at]);
    return run_script(call, tiling_schema_to_format_3);
}

/* 0 where there are no tables yet. If tiling_format has been emptied or dropped, the scores tell. */
static int64_t read_format(Call *call) {
    int64_t format = 0;
    const char *has_column =
        "SELECT 0 FROM pragma_table_info('tiling_format', 'main') WHERE name = 'version'";
    if (sql_number(call, sql_prepare(call, has_column), &format))
        sql_number(call, sql_prepare(call, "SELECT max(version) FROM main.tiling_format"), &format);
    const char *by_shape = "SELECT max(CASE name WHEN 'scored_h' THEN 2 WHEN 'scored_placed' THEN 3 END) "
                           "FROM pragma_table_info('board_scores', 'main')";
    if (format == 0) sql_number(call, sql_prepare(call, by_shape), &format);
    return format;
}

static bool meet_format(Call *call, SchemaAction action) {
    Job *job = &call->job;
    int64_t format = read_format(call);
    if (!job_ok(job)) return false;
    if (format > SCHEMA_FORMAT) return JOB_REJECT(job, "this database is from a newer sqlite-tiling");
    if (format == 0 && action != SCHEMA_CREATE)
        return JOB_REJECT(job,
                          "this database has no puzzle tables; create them with tiling_create_tables() or "
                          "sql/schema.sql");
    if (format < SCHEMA_FORMAT && action == SCHEMA_READ)
        return JOB_REJECT(job, "this database has an older format; upgrade it with tiling_create_tables()");
    if (action == SCHEMA_READ) return reject_any(call, tiling_schema_misfits);
    if (format == 0 || format == SCHEMA_FORMAT) return complete_schema(call);
    if (!migrate(call) && job->failure.status == STATUS_BAD_INPUT)
        job_explain(job, "the database cannot be upgraded to format 3: ");
    return job_ok(job);
}

/* A new index expires the statements that could end a transaction, so the indexes come after it. */
bool schema_require(Call *call, SchemaAction action) {
    if (!host_is_at_least(3026000)) return JOB_REJECT(&call->job, "stored puzzles need SQLite 3.26 or later");
    if (action == SCHEMA_READ) return meet_format(call, action);
    Transaction transaction = {call};
    if (transaction_begin(&transaction) && run_script(call, tiling_schema_format) &&
        meet_format(call, action) && transaction_commit(&transaction))
        run_script(call, tiling_schema_indexes);
    return transaction_close(&transaction);
}
