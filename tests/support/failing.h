/* An allocator for SQLite that fails once, when told to. */
#pragma once

#include <stdbool.h>

/* Before anything else uses SQLite. */
void use_failing_allocator(void);

/* The allocation with that number, counted from 0 and from now, will fail. */
void fail_allocation(long number);

/* Returns whether it has failed. */
bool stop_failing(void);
