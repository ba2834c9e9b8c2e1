#include "sqlite/stored/schema.h"

#include "sqlite/stored/store.h"

/* The parts of sql/schema.sql; see embed.awk. */
extern const char tiling_schema_misfits[], tiling_schema_tables[], tiling_schema_indexes[];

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

/* A new index expires the statements that could end a transaction, so the indexes come after it. */
bool schema_require(Call *call, SchemaAction action) {
    if (!host_is_at_least(3026000)) return JOB_REJECT(&call->job, "stored puzzles need SQLite 3.26 or later");
    Store store = {call};
    if (action == SCHEMA_READ) {
        check_schema(&store, action);
    } else if (store_begin(&store) && check_schema(&store, action) &&
               store_run(&store, tiling_schema_tables) && store_commit(&store)) {
        store_run(&store, tiling_schema_indexes);
    }
    return store_close(&store);
}
