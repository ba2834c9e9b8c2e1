/* The one place where work is shared among threads. */
#pragma once

#include "base/job.h"

enum { PARALLEL_MOST_WORKERS = 64 };

/* Threads that write closer together than this share a line of the cache, and slow each other. */
enum { PARALLEL_GAP_BYTES = 128 };

typedef struct Loop {
    /* Must not touch the Job. `worker` is below parallel_workers(), and no two threads share one. */
    void (*run)(void *context, size_t item, size_t worker);
    void *context;
    size_t items;
    uint64_t work_per_item; /* about how many nanoseconds; a stop waits for the items under way */
} Loop;

/* How many threads the loop deserves, the calling one included. */
size_t parallel_workers(const Job *job, const Loop *loop);

/* Runs every item once, in any order. No thread outlives the call. */
bool parallel_for(Job *job, const Loop *loop);
