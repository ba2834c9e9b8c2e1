/* Exact arithmetic on counts of any length: tiling_mod, tiling_sum and COLLATE tiling. */
#include "sqlite/functions/functions.h"

static bool read_count(Call *call, Big *count) {
    uint64_t number = 0;
    Span text;
    if (!value_has_bytes(call->arguments[0]))
        return argument_exact(call, 0, "count", 0, &number) && big_from_u64(&call->job, number, count);
    return argument_text(call, 0, "count", &text) && count_text_parse(&call->job, "count", text, count);
}

static bool tiling_mod(Call *call, sqlite3_context *context) {
    Big count;
    uint64_t modulus = 0, remainder = 0;
    return read_count(call, &count) && argument_exact(call, 1, "modulus", 1, &modulus) &&
           big_remainder(&call->job, count, modulus, &remainder) && result_integer(context, remainder);
}

const Scalar tiling_long_count_scalars[] = {
    {"tiling_mod", 2, 2, PURE, tiling_mod},
    {0},
};

/* The state of tiling_sum, which skips NULLs. Each row and each result is a Call of its own, so the digits
 * come straight from SQLite's allocator. */
typedef struct Sum {
    Big total;
    int64_t rows;
    bool has_failed;
} Sum;

static bool add_count(Job *job, Sum *sum, Big count) {
    size_t bytes = (MAX(sum->total.length, count.length) + 1) * sizeof *count.digit;
    if (!job_admit_bytes(job, bytes)) return false;
    uint32_t *digits = sqlite3_realloc64(sum->total.digit, bytes);
    if (!digits) return job_out_of_memory(job);
    sum->total.digit = digits;
    sum->rows++;
    return big_add(job, &sum->total, count);
}

static bool remove_count(Job *job, Sum *sum, Big count) {
    sum->rows--;
    if (big_is_less(sum->total, count)) return JOB_REJECT(job, "count changed while it was in the window");
    return big_subtract(job, &sum->total, count);
}

static void change_sum(sqlite3_context *context, int count, sqlite3_value **arguments,
                       bool (*change)(Job *, Sum *, Big)) {
    if (sqlite3_value_type(arguments[0]) == SQLITE_NULL) return;
    const Binding *binding = sqlite3_user_data(context);
    Sum *sum = sqlite3_aggregate_context(context, sizeof *sum);
    Call call;
    Big term;
    call_open(&call, binding->connection, "tiling_sum", count, arguments);
    if (!sum) {
        job_out_of_memory(&call.job);
    } else if (!job_ok(&call.job) || !read_count(&call, &term) || !change(&call.job, sum, term)) {
        sum->has_failed = true;
    }
    call_return(&call, context);
}

static void tiling_sum_step(sqlite3_context *context, int count, sqlite3_value **arguments) {
    change_sum(context, count, arguments, add_count);
}

static void tiling_sum_inverse(sqlite3_context *context, int count, sqlite3_value **arguments) {
    change_sum(context, count, arguments, remove_count);
}

static void tiling_sum_value(sqlite3_context *context) {
    const Binding *binding = sqlite3_user_data(context);
    const Sum *sum = sqlite3_aggregate_context(context, 0);
    if (!sum || sum->rows == 0 || sum->has_failed) return;
    Call call;
    call_open(&call, binding->connection, "tiling_sum", 0, NULL);
    result_count(&call.job, context, sum->total, TEXT_IF_LONG);
    call_return(&call, context);
}

/* SQLite also calls this to clean up after an error. */
static void tiling_sum_final(sqlite3_context *context) {
    tiling_sum_value(context);
    const Sum *sum = sqlite3_aggregate_context(context, 0);
    if (sum) sqlite3_free(sum->total.digit);
}

static int collate(void *context UNUSED, int a_length, const void *a, int b_length, const void *b) {
    return count_text_compare((Span){a ? a : "", (size_t)a_length}, (Span){b ? b : "", (size_t)b_length});
}

int long_counts_register(Binding *binding, int flags, void (*destroy)(void *binding)) {
    sqlite3 *db = binding->connection->db;
    int code =
        host_is_at_least(3025000)
            ? sqlite3_create_window_function(db, "tiling_sum", 1, flags, binding, tiling_sum_step,
                                             tiling_sum_final, tiling_sum_value, tiling_sum_inverse, destroy)
            : sqlite3_create_function_v2(db, "tiling_sum", 1, flags, binding, NULL, tiling_sum_step,
                                         tiling_sum_final, destroy);
    return code == SQLITE_OK ? sqlite3_create_collation(db, "tiling", SQLITE_UTF8, NULL, collate) : code;
}
