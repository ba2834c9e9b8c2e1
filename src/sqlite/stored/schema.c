#include "sqlite/stored/schema.h"

#include "sqlite/stored/store.h"

/* The parts of sql/schema.sql; see embed.awk. */
extern const char tiling_schema_misfits[], tiling_schema_format[], tiling_schema_tables[],
    tiling_schema_indexes[], tiling_schema_views[];

/* 0 where there are no tables yet. */
static int64_t read_format(Store *store) {
    int64_t format = 0;
    const char *has_column =
        "SELECT 0 FROM pragma_table_info('tiling_format', 'main') WHERE name = 'version'";
    if (store_number(store, store_prepare(store, has_column), &format))
        store_number(store, store_prepare(store, "SELECT ifnull(max(version), 1) FROM main.tiling_format"),
                     &format);
    return format;
}

static bool check_schema(Store *store, SchemaAction action) {
    Job *job = &store->call->job;
    int64_t format = read_format(store);
    if (format > SCHEMA_FORMAT) return JOB_REJECT(job, "this database is from a newer sqlite-tiling");
    sqlite3_stmt *misfits = store_prepare(store, "%s", tiling_schema_misfits);
    if (store_step(store, misfits)) {
        const unsigned char *misfit = sqlite3_column_text(misfits, 0);
        return misfit ? JOB_REJECT(job, "%s", misfit) : job_out_of_memory(job);
    }
    if (format == 0 && action != SCHEMA_CREATE)
        return JOB_REJECT(job,
                          "this database has no puzzle tables; create them with tiling_create_tables() or "
                          "sql/schema.sql");
    if (format < SCHEMA_FORMAT && action == SCHEMA_READ)
        return JOB_REJECT(job, "this database has an older format; upgrade it with tiling_create_tables()");
    return job_ok(job);
}

/* The reports of 0.1.0 and 0.2.0 do not say which table a column comes from. */
#define OLD_REPORTS                                                                                          \
    "SELECT name FROM main.sqlite_master WHERE type = 'view' AND name IN ('board_report', 'domino_report') " \
    "AND sql GLOB '*ON s.id = [bp].id AND scored_[hn] IS *'"

/* Gives the definitions of the user's triggers on the old reports, each closed by a NUL. */
static Text read_triggers(Store *store) {
    Text definitions = {.job = &store->call->job};
    sqlite3_stmt *triggers = store_prepare(
        store, "SELECT sql FROM (SELECT type, tbl_name, sql FROM main.sqlite_master UNION ALL "
               "SELECT type, tbl_name, 'CREATE TEMP' || substr(sql, 7) FROM sqlite_temp_master) "
               "WHERE type = 'trigger' AND lower(tbl_name) IN (" OLD_REPORTS ")");
    while (store_step(store, triggers)) {
        const char *definition = (const char *)sqlite3_column_text(triggers, 0);
        if (!definition) job_out_of_memory(definitions.job);
        if (definition) text_append(&definitions, (Span){definition, strlen(definition) + 1});
    }
    return definitions;
}

/* A view takes its triggers with it, so those are made again too. */
static bool make_views(Store *store) {
    static const char *const reports[] = {"board_report", "domino_report"};
    Text triggers = read_triggers(store);
    sqlite3_stmt *old_report = store_prepare(store, "SELECT 1 FROM (" OLD_REPORTS ") WHERE name = ?");
    for (size_t i = 0; i < COUNT_OF(reports); i++) {
        int64_t is_old = 0;
        store_bind(store, old_report, 1, value_text(span_of(reports[i])));
        if (store_number(store, old_report, &is_old))
            store_write(store, store_prepare(store, "DROP VIEW main.%s", reports[i]));
    }
    store_run(store, tiling_schema_views);
    for (size_t at = 0; at < triggers.length; at += strlen(triggers.bytes + at) + 1)
        store_run_first(store, triggers.bytes + at);
    return job_ok(&store->call->job);
}

/* A new index expires the statements that could end a transaction, so the indexes come after it. */
bool schema_require(Call *call, SchemaAction action) {
    if (!host_is_at_least(3026000)) return JOB_REJECT(&call->job, "stored puzzles need SQLite 3.26 or later");
    Store store = {call};
    if (action == SCHEMA_READ || (action == SCHEMA_UPGRADE && !store_has_tables(&store))) {
        check_schema(&store, action);
    } else if (store_begin(&store) && store_run(&store, tiling_schema_format) &&
               check_schema(&store, action) && store_run(&store, tiling_schema_tables) &&
               make_views(&store) && store_commit(&store)) {
        store_run(&store, tiling_schema_indexes);
    }
    return store_close(&store);
}
