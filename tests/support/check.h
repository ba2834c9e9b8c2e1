/* What the test programs share: checks in the runner's format, seeded dice, and a way to query. */
#pragma once

#include <sqlite3.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/compiler.h"

/* Runs a test and prints "ok NAME", unless one of its checks failed or it made none. */
void run_test(const char *name, void (*test)(void));
#define RUN(test) run_test(#test, test)

/* Only a test's first failure is printed. */
bool check(bool holds, const char *format, ...) PRINTF_LIKE(2);

/* 0 to limit - 1. Each test starts from the seed in the environment variable SEED, or from 1. */
int roll(int limit);
void restart_dice(void);
int roll_between(int least, int most);

/* A connection with the statically linked extension. */
sqlite3 *open_database(void);

/* The outcome of the SQL, which is formatted as by sqlite3_mprintf.
 * It lasts until this thread's next query. */
const char *query(sqlite3 *db, const char *format, ...);
const char *last_query(void);
void forget_query(void);

/* Checks the outcome of the SQL. */
bool check_query(sqlite3 *db, const char *want, const char *format, ...);

/* A number as text that lasts for the next few calls. */
const char *decimal(uint64_t number);
