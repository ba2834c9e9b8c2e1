/* The entry point, which registers every function on a connection, and the way into each scalar function.
 *
 * sqlite/ reads the arguments, and grid/ makes a board an exact cover problem. cover/ chooses a method: those
 * of exact/ solve any problem, and those of squares/ only flat boards of squares. A count starts at
 * count_tilings, and a listing at lister_next. */
#include "sqlite/stored/stored.h"

/* The one global, which SQLite's extension interface requires. Every load writes the same value. */
#ifndef SQLITE_CORE
const sqlite3_api_routines *sqlite3_api = NULL;
#endif

static Binding *bind(Connection *connection, const void *definition) {
    ASSERT(connection->references < COUNT_OF(connection->bindings));
    connection->bindings[connection->references] = (Binding){connection, definition};
    return &connection->bindings[connection->references++];
}

static void unbind(void *binding) {
    Connection *connection = ((Binding *)binding)->connection;
    connection->released++;
    if (connection->released == connection->references) sqlite3_free(connection);
}

static void run_scalar(sqlite3_context *context, int count, sqlite3_value **arguments) {
    const Binding *binding = sqlite3_user_data(context);
    const Scalar *scalar = binding->definition;
    for (int i = 0; i < scalar->required; i++)
        if (sqlite3_value_type(arguments[i]) == SQLITE_NULL && !(scalar->flags & TAKES_NULLS)) return;
    Call call;
    Big number;
    call_open(&call, binding->connection, scalar->name, count, arguments);
    if (job_ok(&call.job) && scalar->run) scalar->run(&call, context);
    if (job_ok(&call.job) && scalar->count && scalar->count(&call, &number))
        result_count(&call.job, context, number, scalar->advice);
    call_return(&call, context);
}

/* Older hosts take a flag that they do not know for part of the text encoding. */
static int flags_for_host(int flags) {
    if (!host_is_at_least(3045000)) flags &= ~SQLITE_RESULT_SUBTYPE;
    if (!host_is_at_least(3031000)) flags &= SQLITE_DETERMINISTIC;
    return (flags & ~TAKES_NULLS) | SQLITE_UTF8;
}

static int register_scalars(Connection *connection, const Scalar *scalar) {
    int code = SQLITE_OK;
    for (; scalar->name; scalar++)
        for (int count = scalar->required; code == SQLITE_OK && count <= scalar->most; count++)
            code =
                sqlite3_create_function_v2(connection->db, scalar->name, count, flags_for_host(scalar->flags),
                                           bind(connection, scalar), run_scalar, NULL, NULL, unbind);
    return code;
}

static int register_all(Connection *connection) {
    const Scalar *const scalars[] = {
        tiling_board_scalars,  tiling_domino_scalars,   tiling_setting_scalars, tiling_long_count_scalars,
        tiling_stored_scalars, tiling_sequence_scalars, tiling_exact_scalars};
    const TableFunction *const tables[] = {
        tiling_score_tables,  tiling_file_tables,     tiling_listing_tables, tiling_position_tables,
        tiling_stored_tables, tiling_sequence_tables, tiling_exact_tables,   tiling_tally_tables};
    int code = settings_start(connection);
    /* A locked connection keeps the copy that it has, so loading again undoes nothing. */
    if (connection->settings[LOCKED] != 0) return code;
    for (size_t i = 0; code == SQLITE_OK && i < COUNT_OF(scalars); i++)
        code = register_scalars(connection, scalars[i]);
    if (code == SQLITE_OK) code = long_counts_register(bind(connection, NULL), flags_for_host(PURE), unbind);
    /* Before 3.26, a table has no way to refuse a plan in which an argument is not yet known. */
    if (!host_is_at_least(3026000)) return code;
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const TableFunction *table = tables[i]; code == SQLITE_OK && table->name; table++)
            code = sqlite3_create_module_v2(connection->db, table->name, &tiling_table_module,
                                            bind(connection, table), unbind);
    return code;
}

/* SQLITE_CORE marks the static library, which calls SQLite directly and is not loaded. */
#ifndef _WIN32
#define EXPORTED __attribute__((visibility("default")))
#elif defined SQLITE_CORE
#define EXPORTED
#else
#define EXPORTED __declspec(dllexport)
#endif

/* Neither entry point calls the other: the dynamic linker would pick that of any copy loaded earlier. */
static int load(sqlite3 *db, char **error, const sqlite3_api_routines *api UNUSED) {
#ifndef SQLITE_CORE
    /* Exchanged atomically, and only if it differs, as connections on other threads may be reading it. */
    if (__atomic_load_n(&sqlite3_api, __ATOMIC_ACQUIRE) != api)
        __atomic_store_n(&sqlite3_api, api, __ATOMIC_RELEASE);
#endif
    if (!host_is_at_least(3009000)) {
        *error = sqlite3_mprintf("sqlite-tiling needs SQLite 3.9 or later, not %s", sqlite3_libversion());
        return SQLITE_ERROR;
    }
    Connection *connection = sqlite3_malloc(sizeof *connection);
    if (!connection) return SQLITE_NOMEM;
    *connection = (Connection){.db = db};
    Binding *own = bind(connection, NULL);
    int code = register_all(connection);
    unbind(own);
    if (code == SQLITE_BUSY)
        *error =
            sqlite3_mprintf("sqlite-tiling is already loaded, and cannot be replaced while a statement runs");
    return code;
}

EXPORTED int sqlite3_tiling_init(sqlite3 *db, char **error, const sqlite3_api_routines *api) {
    return load(db, error, api);
}

#ifndef SQLITE_CORE
/* SQLite tries this name first, so the library loads under any file name. */
EXPORTED int sqlite3_extension_init(sqlite3 *db, char **error, const sqlite3_api_routines *api);
EXPORTED int sqlite3_extension_init(sqlite3 *db, char **error, const sqlite3_api_routines *api) {
    return load(db, error, api);
}
#endif
