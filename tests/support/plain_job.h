/* A Job on the C library's allocator, for tests that call the solvers without SQLite. */
#pragma once

#include <stdlib.h>
#include <string.h>

#include "base/job.h"

/* Fresh memory is never zero by luck. */
static inline void *plain_allocate(size_t bytes) {
    void *block = malloc(bytes);
    return block ? memset(block, 0xA5, bytes) : NULL;
}

static inline void plain_release(void *block, size_t bytes) {
    (void)bytes;
    free(block);
}

static inline Status plain_go_on(void *context, double seconds) {
    (void)context, (void)seconds;
    return STATUS_OK;
}

static inline void plain_job_open(Job *job, size_t helper_threads) {
    job_open(job, "test", (Host){plain_allocate, plain_release, plain_go_on, NULL},
             (Limits){(size_t)1 << 30, 0, helper_threads, false});
}
