/* The one virtual table behind every table-valued function.
 *
 * The arguments are hidden columns, so they reach xBestIndex as constraints. It sums up what it found in one
 * number, the plan, and xFilter opens a Call on their values. A cursor keeps that Call for the whole scan. */
#include "sqlite/call/call.h"

/* The bit at which each field of a plan starts. xFilter gets the arguments' values, and then any bounds. */
enum {
    GIVEN = 0,                                /* a bit for each argument that is given */
    BOUND = GIVEN + CALL_MOST_ARGUMENTS,      /* whether the row number has a bound */
    RETESTED = BOUND + 1,                     /* the arguments that SQLite is sure to test again with `=` */
    MISSING = RETESTED + CALL_MOST_ARGUMENTS, /* those that are needed but not given */
    TOO_MANY = MISSING + CALL_MOST_ARGUMENTS, /* whether there is one too many */
    USED = TOO_MANY + 1,                      /* Call.columns_used */
    PLAN_BITS = 31
};

/* SQLite tests any further constraint again, whatever `omit` says. */
enum { OMITTABLE_CONSTRAINTS = 16 };

static unsigned first_bits(uint64_t bits, int count) { return (unsigned)bits & ((1U << count) - 1); }

/* SQLite sees the visible columns, then the arguments, then any other hidden columns. It fills hidden columns
 * with arguments in their order, so a spare one comes before those others, to catch an argument too many. */
typedef struct VirtualTable {
    sqlite3_vtab base;
    Connection *connection;
    const TableFunction *function;
    int first_argument, argument_count;
} VirtualTable;

typedef struct Cursor {
    sqlite3_vtab_cursor base;
    sqlite3_value *arguments[CALL_MOST_ARGUMENTS];
    int plan;
    bool is_scanning, has_row;
    int64_t number;
    double last_number;
    uint64_t first_rowid; /* 0 until one is asked for */
    Call call;
    uint64_t state[];
} Cursor;

static VirtualTable *table_of(const Cursor *cursor) { return (VirtualTable *)cursor->base.pVtab; }

static int table_connect(sqlite3 *db, void *user_data, int count UNUSED, const char *const *words UNUSED,
                         sqlite3_vtab **result, char **error UNUSED) {
    const Binding *binding = user_data;
    VirtualTable table = {
        .connection = binding->connection, .function = binding->definition, .first_argument = 1};
    const TableFunction *function = table.function;
    for (const char *at = function->columns; *at; at++)
        if (*at == ',') table.first_argument++;
    char *sql = sqlite3_mprintf("CREATE TABLE x(%s", function->columns);
    for (; sql && function->arguments[table.argument_count]; table.argument_count++)
        sql = sqlite3_mprintf("%z, arg_%s HIDDEN", sql, function->arguments[table.argument_count]);
    if (sql && function->hidden_columns)
        sql = sqlite3_mprintf("%z, extra_argument HIDDEN, %s", sql, function->hidden_columns);
    if (sql) sql = sqlite3_mprintf("%z)", sql);
    int code = sql ? sqlite3_declare_vtab(db, sql) : SQLITE_NOMEM;
    sqlite3_free(sql);
    if (code != SQLITE_OK) return code;
    if (host_is_at_least(3031000)) sqlite3_vtab_config(db, SQLITE_VTAB_INNOCUOUS);
    *result = sqlite3_malloc(sizeof table);
    if (!*result) return SQLITE_NOMEM;
    memcpy(*result, &table, sizeof table);
    return SQLITE_OK;
}

static int table_disconnect(sqlite3_vtab *table) {
    sqlite3_free(table);
    return SQLITE_OK;
}

/* The plan's bit that a constraint can supply, or -1. */
static int role_of(const VirtualTable *table, const struct sqlite3_index_constraint *constraint) {
    int argument = constraint->iColumn - table->first_argument, op = constraint->op;
    bool is_equality = op == SQLITE_INDEX_CONSTRAINT_EQ || op == SQLITE_INDEX_CONSTRAINT_IS;
    if (argument >= 0 && argument < table->argument_count) return is_equality ? argument : -1;
    bool is_bound = is_equality || op == SQLITE_INDEX_CONSTRAINT_LE || op == SQLITE_INDEX_CONSTRAINT_LT;
    return table->function->numbering != NOT_NUMBERED && constraint->iColumn == 0 && is_bound ? BOUND : -1;
}

static bool is_strict(const sqlite3_index_info *info, int constraint) {
    return info->aConstraint[constraint].op == SQLITE_INDEX_CONSTRAINT_EQ;
}

/* Only the order of these costs matters. Two bounded scans must cost more than one without a bound. Otherwise
 * SQLite scans once for each side of an OR, and then tests the arguments again, which fails for a NULL. A
 * plan that leaves a bound unused may never end. One with a fault is reported only when the scan starts:
 * SQLite also asks about plans that it will not use. */
static void estimate_plan(const TableFunction *function, bool misses_bound, sqlite3_index_info *info) {
    int rows = info->idxNum >> BOUND & 1 ? 750 : 1000;
    info->estimatedRows = function->next ? rows : 1;
    info->estimatedCost = rows * (misses_bound ? 1e8 : 1e3);
    if (first_bits((unsigned)info->idxNum >> MISSING, USED - MISSING) != 0) info->estimatedCost = 1e50;
}

/* The plan's bits for arguments that the query lacks, or has too many of. One that is optional is needed all
 * the same if the query tests or reads it: to go by the default would answer another question. */
static unsigned faults_of(const VirtualTable *table, const sqlite3_index_info *info, unsigned given) {
    uint64_t named = info->colUsed >> table->first_argument;
    for (int i = 0; i < info->nConstraint; i++)
        if (info->aConstraint[i].iColumn >= table->first_argument)
            named |= (uint64_t)1 << (info->aConstraint[i].iColumn - table->first_argument);
    uint64_t needed = named | first_bits(UINT64_MAX, table->function->required);
    unsigned missing = first_bits(needed & ~given, table->argument_count);
    unsigned is_too_many = named >> table->argument_count & 1;
    return missing << MISSING | is_too_many << TOO_MANY;
}

static unsigned own_columns_used(const VirtualTable *table, const sqlite3_index_info *info) {
    uint64_t visible = first_bits(info->colUsed, table->first_argument);
    uint64_t hidden = info->colUsed >> (table->first_argument + table->argument_count + 1);
    return first_bits(visible | hidden << table->first_argument, PLAN_BITS - USED);
}

static int table_best_index(sqlite3_vtab *base, sqlite3_index_info *info) {
    const VirtualTable *table = (VirtualTable *)base;
    int chosen[BOUND + 1] = {0}, used = 0;
    unsigned usable = 0, unusable = 0, retested = 0;
    for (int i = 0; i < info->nConstraint; i++) {
        int role = role_of(table, &info->aConstraint[i]);
        if (role < 0) continue;
        if (!info->aConstraint[i].usable) {
            unusable |= 1U << role;
        } else if (!(usable >> role & 1) || !is_strict(info, chosen[role])) {
            /* SQLite tests the constraints that are not chosen, and only IS holds for a NULL. */
            usable |= 1U << role;
            chosen[role] = i;
        }
    }
    if (first_bits(unusable & ~usable, CALL_MOST_ARGUMENTS) != 0) return SQLITE_CONSTRAINT;
    for (int role = 0; role < CALL_MOST_ARGUMENTS; role++) {
        if (!(usable >> role & 1)) continue;
        info->aConstraintUsage[chosen[role]] =
            (struct sqlite3_index_constraint_usage){.argvIndex = ++used, .omit = true};
        if (chosen[role] >= OMITTABLE_CONSTRAINTS && is_strict(info, chosen[role])) retested |= 1U << role;
    }
    for (int i = 0; i < info->nConstraint; i++)
        if (role_of(table, &info->aConstraint[i]) == BOUND && info->aConstraint[i].usable)
            info->aConstraintUsage[i].argvIndex = ++used;
    unsigned faults = faults_of(table, info, usable);
    info->idxNum = (int)(usable | retested << RETESTED | faults | own_columns_used(table, info) << USED);
    estimate_plan(table->function, unusable >> BOUND, info);
    info->orderByConsumed = table->function->numbering != NOT_NUMBERED && info->nOrderBy == 1 &&
                            info->aOrderBy[0].iColumn == 0 && !info->aOrderBy[0].desc;
    return SQLITE_OK;
}

static int table_open(sqlite3_vtab *table, sqlite3_vtab_cursor **result) {
    Cursor *cursor = sqlite3_malloc64(sizeof *cursor + ((VirtualTable *)table)->function->state_bytes);
    if (!cursor) return SQLITE_NOMEM;
    memset(cursor, 0, offsetof(Cursor, call));
    *result = &cursor->base;
    return SQLITE_OK;
}

static void end_scan(Cursor *cursor) {
    if (cursor->is_scanning) call_close(&cursor->call);
    for (size_t i = 0; i < CALL_MOST_ARGUMENTS; i++) {
        sqlite3_value_free(cursor->arguments[i]);
        cursor->arguments[i] = NULL;
    }
    cursor->is_scanning = cursor->has_row = false;
}

static int table_close(sqlite3_vtab_cursor *base) {
    end_scan((Cursor *)base);
    sqlite3_free(base);
    return SQLITE_OK;
}

/* Every callback that may have failed the Job returns through this. */
static int hand_back(Cursor *cursor) {
    call_pause(&cursor->call);
    int code = call_code(&cursor->call);
    if (code == SQLITE_OK || code == SQLITE_NOMEM) return code;
    sqlite3_vtab *table = cursor->base.pVtab;
    sqlite3_free(table->zErrMsg);
    table->zErrMsg = sqlite3_mprintf("%s", call_message(&cursor->call));
    return table->zErrMsg ? code : SQLITE_NOMEM;
}

static int table_next(sqlite3_vtab_cursor *base) {
    Cursor *cursor = (Cursor *)base;
    const TableFunction *function = table_of(cursor)->function;
    job_resume(&cursor->call.job);
    cursor->number++;
    cursor->has_row = function->next && (double)cursor->number <= cursor->last_number &&
                      function->next(&cursor->call.job, cursor->state);
    return hand_back(cursor);
}

/* SQLite still tests each row against the bound, so this only has to be late enough. */
static double last_number_for(sqlite3_value *bound) {
    int type = sqlite3_value_numeric_type(bound);
    if (type == SQLITE_NULL) return -1;
    return type == SQLITE_INTEGER || type == SQLITE_FLOAT ? sqlite3_value_double(bound) : DBL_MAX;
}

/* The spare column counts as the argument after the last. */
static void reject_argument(Cursor *cursor, int argument) {
    const VirtualTable *table = table_of(cursor);
    Job *job = &cursor->call.job;
    const char *name = table->function->arguments[argument];
    if (argument == table->argument_count) {
        job_record(job, STATUS_BAD_INPUT, "too many arguments: it takes at most %d, and the last is %s",
                   argument, table->function->arguments[argument - 1]);
    } else if (argument < table->function->required) {
        job_record(job, STATUS_BAD_INPUT, "the argument %s is missing", name);
    } else {
        job_record(
            job, STATUS_BAD_INPUT,
            "the query uses arg_%s, but does not give the argument %s; give it in the call, or by = or IN, "
            "and put the function after any table that it comes from",
            name, name);
    }
}

static int table_filter(sqlite3_vtab_cursor *base, int plan, const char *plan_text UNUSED, int count,
                        sqlite3_value **values) {
    Cursor *cursor = (Cursor *)base;
    const VirtualTable *table = table_of(cursor);
    const TableFunction *function = table->function;
    Job *job = &cursor->call.job;
    end_scan(cursor);
    call_open(&cursor->call, table->connection, function->name, 0, NULL);
    cursor->call.columns_used = (unsigned)plan >> USED;
    cursor->plan = plan;
    cursor->is_scanning = true;
    cursor->number = function->numbering == NUMBERED_FROM_0 ? -1 : 0; /* of the row before the first */
    cursor->last_number = DBL_MAX;
    cursor->first_rowid = 0;
    for (int i = __builtin_popcount(first_bits((unsigned)plan, CALL_MOST_ARGUMENTS)); i < count; i++)
        cursor->last_number = MIN(cursor->last_number, last_number_for(values[i]));
    memset(cursor->state, 0, function->state_bytes);
    bool has_null = false;
    if (plan >> TOO_MANY & 1) reject_argument(cursor, table->argument_count);
    for (int i = 0; i < table->argument_count; i++) {
        if (plan >> i & 1) {
            if (i < function->required && sqlite3_value_type(*values) == SQLITE_NULL) has_null = true;
            cursor->arguments[i] = sqlite3_value_dup(*values++);
            if (!cursor->arguments[i]) return SQLITE_NOMEM;
            value_read(job, cursor->arguments[i], &cursor->call.arguments[i]);
        } else if (plan >> (MISSING + i) & 1) {
            reject_argument(cursor, i);
        }
    }
    cursor->has_row =
        job_ok(job) && (!has_null || function->takes_nulls) && function->start(&cursor->call, cursor->state);
    return cursor->has_row && function->next ? table_next(base) : hand_back(cursor);
}

static int table_eof(sqlite3_vtab_cursor *base) { return !((Cursor *)base)->has_row; }

/* Why SQLite may be reading the argument only to test it again with `=`; or NULL. Before 3.31 it does so in a
 * LEFT JOIN, of which it tells us nothing. */
static const char *cause_of_retest(const Cursor *cursor, int argument) {
    if (cursor->plan >> (RETESTED + argument) & 1) return "with more than 16 arguments and conditions";
    if (host_is_at_least(3031000)) return NULL;
    Phrase column = phrase_format("arg_%s", table_of(cursor)->function->arguments[argument]);
    bool is_asked_for =
        running_mentions(cursor->call.db, column.text) && !running_mentions(cursor->call.db, "LEFT");
    return is_asked_for ? NULL : "in a LEFT JOIN before version 3.31";
}

/* No value of ours is equal to NULL, so an error is the only way not to lose the row in silence. Older hosts
 * do not tell the plan of an argument that they withhold, so that shows only here. */
static int read_argument(Cursor *cursor, int argument, sqlite3_context *context) {
    sqlite3_value *value = argument < table_of(cursor)->argument_count ? cursor->arguments[argument] : NULL;
    if (!value) {
        reject_argument(cursor, argument);
        return hand_back(cursor);
    }
    const char *cause = sqlite3_value_type(value) == SQLITE_NULL ? cause_of_retest(cursor, argument) : NULL;
    if (!cause) {
        sqlite3_result_value(context, value);
        return SQLITE_OK;
    }
    job_record(&cursor->call.job, STATUS_BAD_INPUT,
               "%s is NULL, and SQLite drops such rows %s; pass ifnull(..., '') instead",
               table_of(cursor)->function->arguments[argument], cause);
    return hand_back(cursor);
}

static int table_column(sqlite3_vtab_cursor *base, sqlite3_context *context, int column) {
    Cursor *cursor = (Cursor *)base;
    const VirtualTable *table = table_of(cursor);
    int argument = column - table->first_argument;
    if (argument >= 0 && argument <= table->argument_count) return read_argument(cursor, argument, context);
    if (column == 0 && table->function->numbering != NOT_NUMBERED) {
        sqlite3_result_int64(context, cursor->number);
        return SQLITE_OK;
    }
    Job *job = &cursor->call.job;
    int own_column = argument < 0 ? column : column - table->argument_count - 1;
    job_resume(job);
    if (table->function->prepare) table->function->prepare(job, cursor->state, own_column);
    JobMark mark = job_mark(job);
    if (job_ok(job)) table->function->column(job, cursor->state, own_column, context);
    job_rewind(job, mark);
    return hand_back(cursor);
}

/* For `WHERE a OR b`, SQLite scans twice and drops the rows whose rowid it has seen. So rowids must be equal
 * for equal arguments, and differ otherwise: they start at a hash of them. */
static int table_rowid(sqlite3_vtab_cursor *base, sqlite3_int64 *rowid) {
    Cursor *cursor = (Cursor *)base;
    if (cursor->first_rowid == 0) {
        uint64_t hash = 0;
        for (int i = 0; i < table_of(cursor)->argument_count; i++)
            hash = span_hash(argument_bytes(&cursor->call, i), hash);
        cursor->first_rowid = hash >> 2 | 1; /* not 0, and with room for the row number */
    }
    *rowid = (sqlite3_int64)cursor->first_rowid + cursor->number;
    return SQLITE_OK;
}

const sqlite3_module tiling_table_module = {
    .xConnect = table_connect,
    .xBestIndex = table_best_index,
    .xDisconnect = table_disconnect,
    .xOpen = table_open,
    .xClose = table_close,
    .xFilter = table_filter,
    .xNext = table_next,
    .xEof = table_eof,
    .xColumn = table_column,
    .xRowid = table_rowid,
};
