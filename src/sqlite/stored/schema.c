
#include "sqlite/stored/store.h"

/* The parts of sql/schema.sql; see embed.awk. */
extern const char tiling_schema_misfits[], tiling_schema_format[], tiling_schema_tables[],
    tiling_schema_indexes[], tiling_schema_reports[], tiling_schema_views[];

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

/* Gives the statements that make the user's triggers on the old reports, each closed by a NUL. */
static Text read_triggers(Store *store) {
    Text definitions = {.job = &store->call->job};
    sqlite3_stmt *triggers =
        store_prepare(store,
                      "SELECT start || substr(sql, length('CREATE TRIGGER ') + 1) FROM ("
                      "SELECT 'CREATE TRIGGER main.' AS start, * FROM main.sqlite_master UNION ALL "
                      "SELECT 'CREATE TEMP TRIGGER IF NOT EXISTS ', * FROM sqlite_temp_master) "
                      "WHERE type = 'trigger' AND lower(tbl_name) IN (SELECT name FROM (%s) WHERE is_old)",
                      tiling_schema_reports);
    while (store_step(store, triggers)) {
        const char *definition = (const char *)sqlite3_column_text(triggers, 0);
        if (!definition) job_out_of_memory(definitions.job);
        if (definition) text_append(&definitions, (Span){definition, strlen(definition) + 1});
    }
    return definitions;
}

/* Repairs the old reports too. A view takes its triggers with it, so those are made again. */
static bool make_views(Store *store) {
    sqlite3_stmt *is_old =
        store_prepare(store, "SELECT 1 FROM (%s) WHERE is_old AND name = ?", tiling_schema_reports);
    Text triggers = {0};
    bool has_dropped = false;
    for (Kind kind = 0; kind < KINDS; kind++) {
        int64_t found = 0;
        store_bind(store, is_old, 1, value_text(span_of(store_names(kind)->report)));
        if (!store_number(store, is_old, &found)) continue;
        if (!has_dropped) triggers = read_triggers(store);
        has_dropped = true;
        store_write(store, store_prepare(store, "DROP VIEW main.%s", store_names(kind)->report));
    }
    store_run(store, tiling_schema_views);
    for (size_t at = 0; at < triggers.length; at += strlen(triggers.bytes + at) + 1)
        store_run_first(store, triggers.bytes + at);
    return job_ok(&store->call->job);
}

/* Views that needed repair can be checked only afterwards. */
static bool make_schema(Store *store, SchemaAction action) {
    sqlite3_stmt *version = store_prepare(store, "PRAGMA main.schema_version");
    int64_t before = 0, after = 0;
    return store_run(store, tiling_schema_format) && check_schema(store, action) &&
           store_number(store, version, &before) && store_run(store, tiling_schema_tables) &&
           make_views(store) && store_number(store, version, &after) &&
           (after == before || check_schema(store, action));
}

/* A new index expires the statements that could end a transaction, so the indexes come after it. */
bool schema_require(Call *call, SchemaAction action) {
    if (!host_is_at_least(3026000)) return JOB_REJECT(&call->job, "stored puzzles need SQLite 3.26 or later");
    Store store = {call};
    if (action == SCHEMA_READ || (action == SCHEMA_UPGRADE && !store_has_tables(&store))) {
        check_schema(&store, action);
    } else if (store_begin(&store) && make_schema(&store, action) && store_commit(&store)) {
        store_run(&store, tiling_schema_indexes);
    }
    return store_close(&store);
}
