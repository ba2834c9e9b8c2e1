/* How the extension behaves inside a host: interrupts, handlers, authorizers, memory, threads and small
 * stacks. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "sqlite/tiling.h"
#include "support/check.h"
#include "support/shapes.h"

#define NUMBERS(last) "json_each('[' || replace(printf('%." #last "c', 'x'), 'x', '0,') || '0]')"
/* The arguments for n queens, where `last` is n - 1 and `last_item` is 6n - 1. */
#define QUEENS(n, last, last_item)                                                                           \
    "(SELECT json_group_object(key || '', (key < 2 * " #n                                                    \
    ") || '..1') FROM " NUMBERS(last_item) "), "                                                             \
                                           "(SELECT json_group_array(json_array(r.key, " #n                  \
                                           " + c.key, 2 * " #n " + r.key + c.key, 5 * " #n                   \
                                           " + r.key - c.key)) "                                             \
                                           "FROM " NUMBERS(last) " AS r, " NUMBERS(last) " AS c)"

/* Each would run for minutes. */
static const char *const LONG_QUERIES[] = {
    "SELECT boardcover(3000, 20, boardcover_rect(3000, 20))",
    "SELECT boardcover(3000, 16, boardcover_rect(3000, 16), 'I1, I2')",
    "SELECT boardcover(30000, 20, printf('#%.599999c', '.'), 'I1, I2', 1000000007)",
    "SELECT count(tiling) FROM boardcover_tilings(131, 145, boardcover_rect(131, 145), 'Y5')",
    "SELECT boardcover(500, 500, boardcover_rect(500, 500), 'I2')",
    "SELECT boardcover(300, 13, printf('#%.3899c', '.'), 'I2, I3')",
    "SELECT count(tilings) FROM boardcover_placements(3000, 16, boardcover_rect(3000, 16))",
    ("SELECT boardcover(3000, 3000, replace(printf('%.300c', 'a'), 'a', '#...') || printf('%.8997600c', '.') "
     "|| replace(printf('%.300c', 'a'), 'a', '#...'), 'I2')"),
    "SELECT count(*) FROM boardcover_samples(3000, 16, boardcover_rect(3000, 16))",
    "SELECT boardcover_distinct(3000, 18, boardcover_rect(3000, 18))",
    "SELECT count(*) FROM boardcover_tally(3000, 8, boardcover_rect(3000, 8), 'I2', 'I2:fixed')",
    ("SELECT count(*) FROM exact_cover_tally(" QUEENS(14, 13, 83) ", 0)"),
    "SELECT guesses FROM boardcover_score(8, 9, boardcover_rect(8, 9), 'I2')",
    "SELECT count(tiling) FROM boardcover_tilings(30, 30, boardcover_rect(30, 30))",
    "SELECT count(layout) FROM domino_positions(9, 9999, domino_random(9, 9999, 2, 24999))",
    "SELECT domino_reach(8, 30, 'cars:' || replace('AA_BB_CC_DD_EE_FF_GG_HH_', '_', printf('%.28c', '.')))",
    ("SELECT count(*) FROM domino_positions(8, 30, 'cars:' || replace('AA_BB_CC_DD_EE_FF_GG_HH_', '_', "
     "printf('%.28c', '.')))"),
    "SELECT gaps FROM boardcover_pack(60, 60, boardcover_rect(60, 60), 'X5')",
    "SELECT boardcover_strip(6, 10000000)",
    "SELECT count(tilings_text) FROM boardcover_terms(8)",
    "SELECT count(*) FROM boardcover_recurrence(13)",
    "SELECT boardcover(5, 5, boardcover_rect(5, 5, 6), 'Y5')",
    ("SELECT exact_cover(" QUEENS(18, 17, 107) ")"),
    ("SELECT count(chosen) FROM exact_cover_solutions(" QUEENS(30, 29, 179) ")"),
};

static atomic_bool is_over;

static void *keep_interrupting(void *db) {
    while (!atomic_load(&is_over)) {
        usleep(150000);
        sqlite3_interrupt(db);
    }
    return NULL;
}

static void check_stopped(sqlite3 *db, const char *sql) {
    const char *got = query(db, "%s", sql);
    check(sqlite3_errcode(db) == SQLITE_INTERRUPT && !strcmp(sqlite3_errmsg(db), "interrupted"),
          "%s gave %.200s", sql, got);
    check(!sqlite3_next_stmt(db, NULL), "a statement was left open");
}

static void interrupt_each(sqlite3 *db) {
    for (size_t i = 0; i < COUNT_OF(LONG_QUERIES); i++) {
        pthread_t thread;
        atomic_store(&is_over, false);
        pthread_create(&thread, NULL, keep_interrupting, db);
        check_stopped(db, LONG_QUERIES[i]);
        atomic_store(&is_over, true);
        pthread_join(thread, NULL);
    }
    check_query(db, "2", "SELECT boardcover(2, 3, '.../...')");
    sqlite3_close(db);
}

static sqlite3 *open_unlimited(void) {
    sqlite3 *db = open_database();
    query(db, "SELECT tiling_setting('time_limit', 0); PRAGMA threads = 2");
    return db;
}

static void an_interrupt_stops_a_call(void) { interrupt_each(open_unlimited()); }

static int deny_recursion(void *unused, int action, const char *a, const char *b, const char *c,
                          const char *d) {
    (void)unused, (void)a, (void)b, (void)c, (void)d;
    return action == SQLITE_RECURSIVE ? SQLITE_DENY : SQLITE_OK;
}

static void an_interrupt_gets_past_an_authorizer(void) {
    sqlite3 *db = open_unlimited();
    sqlite3_set_authorizer(db, deny_recursion, NULL);
    interrupt_each(db);
}

static int count_down(void *calls_left) { return --*(int *)calls_left <= 0; }

static void a_progress_handler_stops_a_call(void) {
    sqlite3 *db = open_unlimited();
    for (size_t i = 0; i < 2 * COUNT_OF(LONG_QUERIES); i++) {
        int calls_left = 3;
        sqlite3_progress_handler(db, i % 2 ? 1000 : 20000, count_down, &calls_left);
        check_stopped(db, LONG_QUERIES[i / 2]);
    }
    sqlite3_close(db);
}

static void count_one(sqlite3_context *context, int count, sqlite3_value **arguments) {
    (void)count, (void)arguments;
    ++*(int *)sqlite3_user_data(context);
}

/* Each row takes a millisecond or more, but so few instructions that SQLite alone would run thousands of
 * them. */
static void a_rare_progress_handler_stops_a_run_of_short_calls(void) {
    static const char *const queries[] = {
        "SELECT count(seen(layout)) FROM domino_positions(9, 9999, domino_random(9, 9999, 2, 24999))",
        "SELECT count(seen(boardcover_text(18 + 0 * ordinal, 18, boardcover_rect(18, 18)))) FROM "
        "boardcover_tilings(9, 12, boardcover_rect(9, 12))",
    };
    sqlite3 *db = open_unlimited();
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        int rows = 0, calls_left = 1;
        sqlite3_create_function(db, "seen", 1, SQLITE_UTF8, &rows, count_one, NULL, NULL);
        sqlite3_progress_handler(db, 28000, count_down, &calls_left);
        check_stopped(db, queries[i]);
        check(rows < 1000, "%s ran for %d rows", queries[i], rows);
    }
    sqlite3_close(db);
}

/* A score catches bad input and refusals, but must not swallow an interrupt. */
static void a_score_passes_an_interrupt_on(void) {
    sqlite3 *db = open_unlimited();
    int calls_left = 3;
    sqlite3_progress_handler(db, 1000, count_down, &calls_left);
    check_stopped(db, "SELECT status FROM boardcover_score(3000, 16, printf('%.48000c', '.'), 'I1, I2')");
    sqlite3_close(db);
}

/* Each is one call, in a statement too short to run the handler by itself. */
static void a_progress_handler_stops_arithmetic_on_a_long_count(void) {
    static const char *const queries[] = {"SELECT tiling_mod(x, 7) FROM t",
                                          "SELECT length(tiling_sum(x)) FROM t"};
    sqlite3 *db = open_unlimited();
    query(db, "CREATE TABLE t AS SELECT 1 || hex(zeroblob(20000000)) AS x");
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        int calls_left = 1;
        sqlite3_progress_handler(db, 1000, count_down, &calls_left);
        check_stopped(db, queries[i]);
    }
    sqlite3_close(db);
}

/* While the host sleeps between rows, the scan's clock stands still. */
static void time_limit_counts_only_our_own_work(void) {
    sqlite3 *db = open_database();
    sqlite3_stmt *scan = NULL;
    query(db, "SELECT tiling_setting('time_limit', 1)");
    sqlite3_prepare_v2(db, "SELECT tiling FROM boardcover_tilings(6, 60, boardcover_rect(6, 60))", -1, &scan,
                       NULL);
    for (int row = 0; row < 200; row++) {
        if (row == 100) usleep(1100000);
        check(sqlite3_step(scan) == SQLITE_ROW, "%s", sqlite3_errmsg(db));
    }
    sqlite3_finalize(scan);
    check(sqlite3_close(db) == SQLITE_OK, "the connection is still busy");
}

static void time_limit_stops_a_call(void) {
    sqlite3 *db = open_database();
    query(db, "SELECT tiling_setting('time_limit', 0.1); PRAGMA threads = 1");
    query(db, "SELECT tiling_setting('memory_limit', '1000 TiB')"); /* or a fast machine refuses for that */
    for (size_t i = 0; i < COUNT_OF(LONG_QUERIES); i++) {
        const char *got = query(db, "%s", LONG_QUERIES[i]);
        check(strstr(got, "time_limit (0.1 s)"), "%s gave %.200s", LONG_QUERIES[i], got);
    }
    sqlite3_close(db);
}

/* Stored refusals are tried again by a higher number. */
static void the_version_and_its_number_agree(void) {
    const int number = SQLITE_TILING_VERSION_NUMBER;
    char version[40];
    snprintf(version, sizeof version, "%d.%d.%d", number / 1000000, number / 1000 % 1000, number % 1000);
    check(strcmp(version, SQLITE_TILING_VERSION) == 0, "the number stands for %s", version);
}

static void peak_memory_stays_within_the_limit(void) {
    static const char *const queries[] = {
        "SELECT boardcover_text(60, 18, printf('%.1080c', '.'), NULL, 1000000007)",
        "SELECT boardcover_text(80, 16, printf('%.1280c', '.'), 'I1, I2', 1000000007)",
        "SELECT boardcover_text(240, 240, printf('%.57600c', '.'), 'I2') <> '0'",
        "SELECT boardcover(5, 12, printf('%.60c', '.'), 'pentominoes*1')",
        "SELECT length(boardcover_rect(1000, 1000))",
        "SELECT count(tilings) FROM boardcover_placements(12, 15, printf('%.180c', '.'))",
        "SELECT length(boardcover_svg(150, 150, printf('%.22500c', '.')))",
    };
    sqlite3 *db = open_database();
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        bool is_refused = true;
        int refusals = 0;
        for (int limit = 1 << 20; is_refused; limit += limit / 8, refusals += is_refused) {
            query(db, "SELECT tiling_setting('memory_limit', %d)", limit);
            sqlite3_int64 before = sqlite3_memory_used();
            sqlite3_memory_highwater(1);
            is_refused = strstr(query(db, "%s", queries[i]), "memory_limit") != NULL;
            sqlite3_int64 peak = sqlite3_memory_highwater(0) - before;
            /* SQLite holds the argument, which the limit does not cover. */
            const char *cells = strstr(queries[i], "%.");
            peak -= cells ? strtol(cells + 2, NULL, 10) : 0;
            check(peak <= limit, "%s took %lld bytes of %d", queries[i], peak, limit);
        }
        check(refusals > 0 && last_query()[0] != 'e', "%s gave %s after %d refusals", queries[i],
              last_query(), refusals);
    }
    sqlite3_close(db);
}

static void a_board_that_fits_is_not_refused_by_its_estimate(void) {
    static const struct {
        const char *pieces;
        int side, unit;
    } sets[] = {{"L3", 21, 3}, {"I2", 18, 2}, {"trominoes", 11, 3}, {"tetrominoes", 9, 4}, {"I1, O4", 22, 1}};
    static Drawing board;
    sqlite3 *db = open_database();
    for (size_t round = 0; round < 3 * COUNT_OF(sets); round++) {
        int side = sets[round / 3].side + 2 * (round % 3 == 2);
        drawing_random(&board, side, side, round % 3 == 1, round % 3 == 2 ? 1 : sets[round / 3].unit);
        for (int row = 0; round % 3 == 2 && row < side; row++) /* a staircase */
            drawing_paint(&board, row, row + 1, 1, side - row - 1, '#');
        const char *sql =
            "SELECT tiling_setting('memory_limit', %lld); SELECT boardcover_text(%d, %d, %Q, %Q)";
        sqlite3_int64 before = sqlite3_memory_used();
        sqlite3_memory_highwater(1);
        query(db, sql, 1LL << 31, side, side, drawing_text(&board), sets[round / 3].pieces);
        sqlite3_int64 limit = sqlite3_memory_highwater(0) - before + (200 << 10);
        const char *got = query(db, sql, limit, side, side, drawing_text(&board), sets[round / 3].pieces);
        check(got[0] != 'e', "%s on %s gave %s", sets[round / 3].pieces, drawing_text(&board), got);
    }
    sqlite3_close(db);
}

/* Just below the least memory that will do, the product of the regions' counts is what fails. */
static void a_count_near_the_limit_is_right_or_refused(void) {
    const char *sql =
        "SELECT tiling_setting('memory_limit', %d); WITH r(d, x) AS (SELECT printf('%%.6000c', '.'), "
        "printf('%%.6000c', '#')) "
        "SELECT length(boardcover_text(8, 6000, d || d || x || d || d || x || d || d, 'I2')) FROM r";
    const char *digits = "3762"; /* of the cube of the 6,001st Fibonacci number */
    sqlite3 *db = open_database();
    int low = 100000, high = 4000000;
    while (high - low > 500) {
        int middle = (low + high) / 2;
        bool is_refused = query(db, sql, middle)[0] == 'e';
        low = is_refused ? middle : low;
        high = is_refused ? high : middle;
    }
    for (int limit = high - 8000; limit < high + 8000; limit += 500) {
        const char *got = query(db, sql, limit);
        check(strstr(got, "memory_limit") || strcmp(got, digits) == 0, "within %d bytes it gave %s", limit,
              got);
    }
    check_query(db, digits, sql, high);
    sqlite3_close(db);
}

/* In straight lines its front would be as long as the strip, and its plan would take 400 MiB. */
static void a_twisted_strip_takes_little_memory(void) {
    sqlite3 *db = open_database();
    sqlite3_int64 before = sqlite3_memory_used();
    sqlite3_memory_highwater(1);
    check_query(db, "1", "SELECT boardcover(20000, 4, 'moebius:' || boardcover_rect(20000, 4), 'I2', 7) < 7");
    check(sqlite3_memory_highwater(0) - before < 40 << 20, "it took %lld bytes",
          sqlite3_memory_highwater(0) - before);
    sqlite3_close(db);
}

static void a_heap_limit_holds_for_huge_blocks_too(void) {
    sqlite3 *db = open_unlimited();
    sqlite3_hard_heap_limit64(1LL << 31);
    check_query(db, "error: out of memory",
                "SELECT tiling_setting('memory_limit', '100 GiB'); SELECT boardcover(30, 29, "
                "boardcover_rect(30, 29), NULL, 7)");
    sqlite3_hard_heap_limit64(0);
    sqlite3_close(db);
}

static void load_again(sqlite3 *db) {
    sqlite3_enable_load_extension(db, 1);
    check(sqlite3_load_extension(db, getenv("TILING_LIBRARY"), NULL, NULL) == SQLITE_OK, "it did not load");
}

static void loading_again_keeps_the_settings(void) {
    sqlite3 *db = open_database();
    query(db, "SELECT tiling_setting('time_limit', 7)");
    load_again(db);
    const char *got = query(db, "SELECT load_extension(%Q)", getenv("TILING_LIBRARY"));
    check(strstr(got, "already loaded"), "got %s", got);
    query(db, "SELECT tiling_setting('locked', 1)");
    load_again(db);
    check_query(db, "7|1", "SELECT tiling_setting('time_limit'), tiling_setting('locked')");
    sqlite3_close(db);
}

static double cpu_seconds(clockid_t clock) {
    struct timespec time = {0, 0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* Whether other threads do a share of a count. */
static bool has_helpers(sqlite3 *db) {
    double all = cpu_seconds(CLOCK_PROCESS_CPUTIME_ID), own = cpu_seconds(CLOCK_THREAD_CPUTIME_ID);
    check_query(db, "73712", "SELECT exact_cover(%s)", QUEENS(13, 12, 77));
    own = cpu_seconds(CLOCK_THREAD_CPUTIME_ID) - own;
    return cpu_seconds(CLOCK_PROCESS_CPUTIME_ID) - all > 1.01 * own;
}

static void locked_covers_the_helper_threads(void) {
    sqlite3 *db = open_database();
    query(db, "SELECT tiling_setting('locked', 1); PRAGMA threads = 2");
    check(!has_helpers(db), "the pragma got past the lock");
    load_again(db);
    check(!has_helpers(db), "loading again got past the lock");
    sqlite3_close(db);
    db = open_database();
    query(db, "PRAGMA threads = 2; SELECT tiling_setting('locked', 1)");
    load_again(db);
    check(has_helpers(db), "the lock took the helpers away");
    sqlite3_close(db);
}

static void helper_threads_change_no_digit(void) {
    static Drawing board;
    sqlite3 *db = open_database();
    for (int round = 0; round < 4; round++) {
        char want[200];
        drawing_random(&board, 20 + round % 2, 18, round / 2, 3);
        snprintf(want, sizeof want, "%s",
                 query(db, "PRAGMA threads = 0; SELECT boardcover_text(%d, %d, %Q)", board.h, board.w,
                       drawing_text(&board)));
        check(want[0] == '\'', "%s gave %s", drawing_text(&board), want);
        query(db, "PRAGMA threads = %d", round + 1);
        check_query(db, want, "SELECT boardcover_text(%d, %d, %Q)", board.h, board.w, drawing_text(&board));
    }
    /* The search, on queens (OEIS A000170). */
    check_query(db, "73712", "PRAGMA threads = 2; SELECT exact_cover(%s)", QUEENS(13, 12, 77));
    sqlite3_close(db);
}

typedef struct Guest {
    pthread_t thread;
    int number;
    char got[400];
} Guest;

static char comb[DRAWING_SIDE * DRAWING_SIDE];

static void *run_guest(void *argument) {
    Guest *guest = argument;
    sqlite3 *db = open_database();
    query(db, "SELECT tiling_setting('time_limit', %d); PRAGMA threads = %d", 1000 + guest->number,
          guest->number % 2);
    snprintf(guest->got, sizeof guest->got, "%s",
             query(db,
                   "SELECT boardcover_text(18, 18, boardcover_rect(18, 18)), boardcover_text(3, 20, "
                   "boardcover_rect(3, "
                   "20), 'pentominoes*1'), "
                   "length(boardcover_text(2, 60000, boardcover_rect(2, 60000))), boardcover_text(23, 23, "
                   "%Q) <> '0', "
                   "domino_reach(1, 3, '[[1,2,1,3]]'), tiling_setting('time_limit') - %d",
                   comb, guest->number));
    forget_query();
    sqlite3_close(db);
    return NULL;
}

static void many_connections_work_at_once_on_small_stacks(void) {
    static Drawing drawing;
    Guest guests[8];
    pthread_attr_t small_stack;
    shape_draw(&drawing, COMB, 24, 5);
    snprintf(comb, sizeof comb, "%s", drawing_text(&drawing));
    pthread_attr_init(&small_stack);
    check(pthread_attr_setstacksize(&small_stack, 256 << 10) == 0, "no such stack");
    for (int i = 0; i < (int)COUNT_OF(guests); i++) {
        guests[i].number = i;
        pthread_create(&guests[i].thread, &small_stack, run_guest, &guests[i]);
    }
    for (size_t i = 0; i < COUNT_OF(guests); i++) {
        pthread_join(guests[i].thread, NULL);
        check(strcmp(guests[i].got, "'15105645789047859299613180380516'|'8'|6021|1|1|1000") == 0,
              "guest %zu got %s", i, guests[i].got);
    }
    pthread_attr_destroy(&small_stack);
}

int main(void) {
    RUN(an_interrupt_stops_a_call);
    RUN(an_interrupt_gets_past_an_authorizer);
    RUN(a_progress_handler_stops_a_call);
    RUN(a_rare_progress_handler_stops_a_run_of_short_calls);
    RUN(a_progress_handler_stops_arithmetic_on_a_long_count);
    RUN(time_limit_stops_a_call);
    RUN(the_version_and_its_number_agree);
    RUN(a_score_passes_an_interrupt_on);
    RUN(time_limit_counts_only_our_own_work);
    if (!getenv("ONLY_THREADS")) { /* ThreadSanitizer takes minutes on these, and has a thread of its own */
        RUN(peak_memory_stays_within_the_limit);
        RUN(a_board_that_fits_is_not_refused_by_its_estimate);
        RUN(locked_covers_the_helper_threads);
        RUN(a_count_near_the_limit_is_right_or_refused);
        RUN(a_twisted_strip_takes_little_memory);
    }
    RUN(a_heap_limit_holds_for_huge_blocks_too);
    RUN(loading_again_keeps_the_settings);
    RUN(helper_threads_change_no_digit);
    RUN(many_connections_work_at_once_on_small_stacks);
    return 0;
}
