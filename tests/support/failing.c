#include "support/failing.h"

#include <sqlite3.h>
#include <stddef.h>

static sqlite3_mem_methods real;
static long allocations_left = -1; /* until the one that fails; negative for none */
static bool has_failed;

static bool is_due(void) {
    bool due = allocations_left >= 0 && allocations_left-- == 0;
    has_failed |= due;
    return due;
}

static void *failing_malloc(int bytes) { return is_due() ? NULL : real.xMalloc(bytes); }
static void *failing_realloc(void *block, int bytes) { return is_due() ? NULL : real.xRealloc(block, bytes); }

void use_failing_allocator(void) {
    sqlite3_config(SQLITE_CONFIG_GETMALLOC, &real);
    sqlite3_mem_methods failing = real;
    failing.xMalloc = failing_malloc;
    failing.xRealloc = failing_realloc;
    sqlite3_config(SQLITE_CONFIG_MALLOC, &failing);
    sqlite3_config(SQLITE_CONFIG_LOOKASIDE, 0, 0);
}

void fail_allocation(long number) { allocations_left = number; }

bool stop_failing(void) {
    bool failed = has_failed;
    allocations_left = -1;
    has_failed = false;
    return failed;
}
