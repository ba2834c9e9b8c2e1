#include "support/check.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sqlite/tiling.h"
#include "support/outcome.h"

static const char *running;
static long checks, failures;
static uint64_t dice = 1;
static _Thread_local char *last_outcome;

void restart_dice(void) {
    const char *seed = getenv("SEED");
    dice = seed ? strtoull(seed, NULL, 10) : 1;
}

void run_test(const char *name, void (*test)(void)) {
    restart_dice();
    running = name;
    checks = failures = 0;
    test();
    forget_query();
    if (checks == 0) check(false, "it made no check");
    if (failures == 0) printf("ok %s\n", name);
    fflush(stdout);
}

bool check(bool holds, const char *format, ...) {
    checks++;
    if (holds || failures++ > 0) return holds;
    printf("FAIL %s: ", running);
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    printf("\n");
    return false;
}

int roll(int limit) {
    dice = dice * 6364136223846793005U + 1442695040888963407U;
    return (int)((dice >> 33) % (uint64_t)limit);
}

int roll_between(int least, int most) { return least + roll(most - least + 1); }

sqlite3 *open_database(void) {
    sqlite3 *db = NULL;
    sqlite3_auto_extension((void (*)(void))sqlite3_tiling_init);
    if (sqlite3_open(":memory:", &db) != SQLITE_OK) abort();
    return db;
}

const char *last_query(void) { return last_outcome; }

void forget_query(void) {
    free(last_outcome);
    last_outcome = NULL;
}

static const char *run(sqlite3 *db, const char *sql) {
    int code = 0;
    forget_query();
    last_outcome = outcome_run(db, sql, &code);
    return last_outcome;
}

const char *query(sqlite3 *db, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *sql = sqlite3_vmprintf(format, arguments);
    va_end(arguments);
    run(db, sql);
    sqlite3_free(sql);
    return last_outcome;
}

bool check_query(sqlite3 *db, const char *want, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *sql = sqlite3_vmprintf(format, arguments), *wanted = sqlite3_mprintf("%s", want);
    va_end(arguments);
    const char *got = run(db, sql);
    bool holds = check(strcmp(got, wanted) == 0, "%.2000s: want %.500s, got %.500s", sql, wanted, got);
    sqlite3_free(sql);
    sqlite3_free(wanted);
    return holds;
}

const char *decimal(uint64_t number) {
    static char texts[4][24];
    static unsigned next;
    char *text = texts[next++ % COUNT_OF(texts)];
    snprintf(text, sizeof texts[0], "%" PRIu64, number);
    return text;
}
