/* A Job is one call's limits, memory and first error.
 *
 * A function that takes a Job and returns bool or a pointer reports failure by false or NULL, with the cause
 * in the Job. It need not free anything on the way out: job_rewind or job_close does. */
#pragma once

#include "base/compiler.h"

/* What some work is expected to take. Its nanoseconds are the units of prices.h. */
typedef struct Cost {
    double nanoseconds, bytes;
} Cost;

/* Estimates stop here, so that their sums and products stay finite. */
#define BEYOND_ESTIMATES 1e100

/* These two spare us libm, which the documented link line lacks. Each follows a parabola between powers of
 * two. The first is good to 1%. */
static inline double rough_exp2(double exponent) {
    double whole = (double)(size_t)MIN(MAX(exponent, 0), 1000);
    double rest = MIN(MAX(exponent - whole, 0), 1);
    return power_of_two((size_t)whole) * (1 + rest * (0.656 + 0.344 * rest));
}

/* To within 0.01, for a number of at least 1. */
static inline double rough_log2(double number) {
    double whole = 0;
    for (int words = 0; words < 32 && number >= 0x1p32; words++) {
        whole += 32;
        number /= 0x1p32;
    }
    unsigned bits = bit_length((uint64_t)MAX(number, 1)) - 1;
    double rest = MAX(number, 1) / power_of_two(bits) - 1;
    return whole + bits + rest * (1.346 - 0.346 * rest);
}

/* Small calls never reach the host's allocator. Checked builds set 0, so that every block is a real one. */
#ifndef JOB_INLINE_BYTES
#define JOB_INLINE_BYTES 16384
#endif

typedef enum Status {
    STATUS_OK,
    STATUS_BAD_INPUT,
    STATUS_MEMORY_LIMIT,
    STATUS_TIME_LIMIT,
    STATUS_INTERRUPTED,
    STATUS_NO_MEMORY,
    STATUS_TURN_OVER, /* never reaches a user: job_end_turn takes it back */
} Status;

/* All that a Job knows of the program around it. Called only on the thread that owns the Job. */
typedef struct Host {
    void *(*allocate)(size_t bytes);
    void (*release)(void *block, size_t bytes);
    /* Is told the seconds of work since the last poll, and returns STATUS_OK to go on. */
    Status (*interrupted)(void *context, double seconds);
    void *context;
} Host;

/* Half of the address space. Within it, a sum of two sizes cannot wrap. */
#define JOB_MOST_BYTES (SIZE_TOO_LARGE + 1)

typedef struct Limits {
    size_t memory_bytes;
    double seconds; /* 0 for no limit */
    size_t helper_threads;
    bool show_progress;
} Limits;

/* How far a call has come. A step reports 0 to 1 of its own work, which is `share` of the whole. */
typedef struct Progress {
    double start, share, done;
    double shown_at; /* seconds into the call; 0 while no line is on the screen */
} Progress;

/* See job_start_turn. */
typedef struct Turn {
    uint64_t start;
    double least, most;
    Progress progress; /* at its start */
} Turn;

/* A few words for a message, which a function can return. */
typedef struct Phrase {
    char text[88];
} Phrase;

Phrase phrase_format(const char *format, ...) PRINTF_LIKE(1);

/* An error can hold a count of this many digits, beside its words. */
enum { FAILURE_MOST_DIGITS = 1000 };

typedef struct Failure {
    Status status;
    char message[400 + FAILURE_MOST_DIGITS];
} Failure;

typedef struct Job {
    Host host;
    Limits limits;
    const char *function;   /* the SQL name, for messages */
    uint64_t work, poll_at; /* what job_spend has been told so far, and when it next polls */
    Turn turn;
    double started_at, paused_at, polled_at;
    Progress progress;
    struct Allocation *newest[2]; /* blocks that job_rewind frees, and lasting ones */
    size_t blocks_made, bytes_held, inline_used;
    Failure failure; /* job_open clears all before its message */
    _Alignas(8) uint64_t inline_block[JOB_INLINE_BYTES / 8 + 1];
} Job;

typedef struct JobMark {
    size_t blocks_made, inline_used;
} JobMark;

void job_open(Job *job, const char *function, Host host, Limits limits);
void job_close(Job *job);

/* Time between these two belongs to the host and does not count towards time_limit. */
void job_pause(Job *job);
void job_resume(Job *job);

static inline bool job_ok(const Job *job) { return job->failure.status == STATUS_OK; }

/* Records a failure, unless there is one already. */
void job_record(Job *job, Status status, const char *format, ...) PRINTF_LIKE(3);

/* Reports bad input: `return JOB_REJECT(job, "row %d ...", row)`. */
#define JOB_REJECT(job, ...) (job_record(job, STATUS_BAD_INPUT, __VA_ARGS__), false)

/* Puts more words before the cause of the Job's failure. Returns false. */
bool job_explain(Job *job, const char *format, ...) PRINTF_LIKE(2);

/* Puts more words after it. */
void job_advise(Job *job, const char *format, ...) PRINTF_LIKE(2);

static inline bool job_blame_line(Job *job, size_t line) {
    return job->failure.status == STATUS_BAD_INPUT && job_explain(job, "line %zu: ", line);
}

static inline bool job_out_of_memory(Job *job) {
    job_record(job, STATUS_NO_MEMORY, "out of memory");
    return false;
}

/* A call is refused for memory_limit or time_limit, and rejected for bad input. */
static inline bool status_is_refusal(Status status) {
    return status == STATUS_MEMORY_LIMIT || status == STATUS_TIME_LIMIT;
}

/* If the Job was refused by a limit and has time left, lets it go on. The first such failure is kept in
 * `held`. */
bool job_hold_refusal(Job *job, Failure *held);

/* After a step that is only a help has failed: if that was for memory_limit, frees what it took and lets the
 * Job go on. */
bool job_do_without(Job *job, JobMark mark);

/* The bytes left within memory_limit. */
static inline double job_room(const Job *job) {
    return (double)job->limits.memory_bytes - (double)job->bytes_held;
}
static inline bool job_has_room(const Job *job, double bytes) { return bytes <= job_room(job); }

/* Refuses work whose table and operations are known beforehand, if it needs more bytes than are left, or if
 * even a machine that is 8 times as fast would pass time_limit. */
bool job_expect(Job *job, Cost cost);

/* time_limit as work. With none, a trend is held against ten minutes. */
static inline double job_patience(const Job *job) {
    return 1e9 * (job->limits.seconds > 0 ? job->limits.seconds : 600);
}

/* Refuse a sweep, after so many of its steps, whose table grows too fast to fit, or whose
 * pace is too slow. Their figures are of what has been seen. */
void job_refuse_growth(Job *job, size_t step, size_t steps);
void job_refuse_pace(Job *job, size_t step, size_t steps);

/* Refuses if work that has been timed at so many more seconds would end well past time_limit. */
bool job_expect_seconds(Job *job, double seconds);

/* Fails as an allocation of `bytes` would, for memory that the host takes on our behalf. */
bool job_admit_bytes(Job *job, size_t bytes);

bool job_poll(Job *job);

/* Accounts for about `work` nanoseconds, and now and then looks at the clock and the host. */
static inline bool job_spend(Job *job, uint64_t work) {
    job->work += work;
    return job->work < job->poll_at || job_poll(job);
}

static inline void job_report(Job *job, double fraction) {
    job->progress.done = job->progress.start + job->progress.share * fraction;
}

/* Bounds one attempt. Once that has used `least`, a poll fails if its progress shows that it needs more than
 * `most` from there on, or it has used twice that. Turns do not nest. */
void job_start_turn(Job *job, double least, double most);

/* Returns whether the attempt was stopped, and then lets the Job go on. */
bool job_end_turn(Job *job);

/* The work that the turn will take in all, by the progress reported in it. */
double job_turn_outlook(const Job *job);

/* Blocks are aligned to 8 bytes. A lasting block outlives job_rewind, until job_free_lasting. */
void *job_alloc(Job *job, size_t count, size_t size);
void *job_zalloc(Job *job, size_t count, size_t size);
void *job_alloc_lasting(Job *job, size_t count, size_t size);
void *job_duplicate(Job *job, const void *items, size_t count, size_t size);
void job_free(Job *job, void *items);

/* memset and memcpy that can be stopped: a gigabyte of fresh pages takes most of a second. */
bool job_fill(Job *job, void *target, int byte, size_t bytes);
bool job_copy(Job *job, void *target, const void *source, size_t bytes);

/* Gives the array `items`, which starts as NULL with a `capacity` of 0, room for `needed`. If it has less, it
 * moves, and at least doubles. False on a failure, and then it is as it was. */
#define JOB_RESERVE(job, items, capacity, needed)                                                            \
    job_reserve(job, &(items), &(capacity), needed, sizeof *(items), false)
#define JOB_RESERVE_LASTING(job, items, capacity, needed)                                                    \
    job_reserve(job, &(items), &(capacity), needed, sizeof *(items), true)

bool job_grow(Job *job, void *pointer, size_t *capacity, size_t needed, size_t size, bool is_lasting);
static inline bool job_reserve(Job *job, void *pointer, size_t *capacity, size_t needed, size_t size,
                               bool is_lasting) {
    return MAX(needed, 1) <= *capacity || job_grow(job, pointer, capacity, needed, size, is_lasting);
}

/* job_rewind frees all that was allocated or grown since the mark, and returns job_ok. */
static inline JobMark job_mark(const Job *job) { return (JobMark){job->blocks_made, job->inline_used}; }
bool job_rewind(Job *job, JobMark mark);

/* Frees the lasting blocks since the mark, and no others. */
void job_free_lasting(Job *job, JobMark mark);
