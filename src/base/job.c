/* The Job's errors, limits and polling. Its memory is in memory.c. */
#include "base/job.h"
#include "base/system.h"

enum { WORK_BETWEEN_POLLS = 200000 };

/* The host needs memory of its own to answer whether we should stop. Part of the limit is set aside
 * for that. */
enum { BYTES_FOR_ASKING = 160 << 10 };

static const double SECONDS_BETWEEN_PROGRESS_LINES = 0.5;

Phrase phrase_format(const char *format, ...) {
    Phrase phrase;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase.text, sizeof phrase.text, format, arguments);
    va_end(arguments);
    return phrase;
}

static Phrase bytes_phrase(double bytes) {
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < COUNT_OF(units); unit++) bytes /= 1024;
    int digits = 2;
    if (bytes >= 10 && bytes < 1e4) digits = bytes < 999.5 ? 3 : 4; /* so that %g needs no exponent */
    return phrase_format("%.*g %s", digits, bytes, units[unit]);
}

static Phrase seconds_phrase(double seconds) {
    if (seconds < 120) return phrase_format("%.*g s", seconds < 99.5 ? 2 : 3, seconds);
    if (seconds < 7200) return phrase_format("%.0f min", seconds / 60);
    return phrase_format("%.3g h", seconds / 3600);
}

static void show_progress(Job *job, double elapsed) {
    Progress *progress = &job->progress;
    if (progress->done <= 0 || elapsed - progress->shown_at < SECONDS_BETWEEN_PROGRESS_LINES) return;
    double done = MIN(progress->done, 0.99);
    uint64_t seconds_left = (uint64_t)MIN(elapsed * (1 - done) / done, 1e12) + 1;
    fprintf(stderr, "\r%s: %2.0f%%, about %s left    ", job->function, 100 * done,
            seconds_phrase((double)seconds_left).text);
    fflush(stderr);
    progress->shown_at = elapsed;
}

void job_open(Job *job, const char *function, Host host, Limits limits) {
    memset(job, 0, offsetof(Job, failure.message) + 1);
    job->host = host;
    job->limits = limits;
    job->function = function;
    job->poll_at = WORK_BETWEEN_POLLS;
    job->turn.least = DBL_MAX;
    job->progress.share = 1;
    job->bytes_held = MIN(BYTES_FOR_ASKING, limits.memory_bytes / 8);
}

/* The clock starts at the first poll, so a call of microseconds never reads it. */
static bool clock_runs(const Job *job) { return job->started_at != 0; }

void job_pause(Job *job) {
    if (clock_runs(job)) job->paused_at = system_seconds();
    if (job->progress.shown_at == 0) return;
    fprintf(stderr, "\r%60s\r", ""); /* erases the progress line */
    fflush(stderr);
    job->progress.shown_at = 0;
}

void job_resume(Job *job) {
    if (job->paused_at == 0) return;
    double pause = system_seconds() - job->paused_at;
    job->started_at += pause;
    job->polled_at += pause;
    job->paused_at = 0;
}

void job_record(Job *job, Status status, const char *format, ...) {
    if (!job_ok(job)) return;
    job->failure.status = status;
    job->poll_at = 0;
    size_t prefix =
        (size_t)snprintf(job->failure.message, sizeof job->failure.message, "%s: ", job->function);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(job->failure.message + prefix, sizeof job->failure.message - prefix, format, arguments);
    va_end(arguments);
}

bool job_explain(Job *job, const char *format, ...) {
    Failure failure = job->failure;
    char opening[sizeof failure.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(opening, sizeof opening, format, arguments);
    va_end(arguments);
    job->failure.status = STATUS_OK;
    job_record(job, failure.status, "%s%s", opening, failure.message + strlen(job->function) + strlen(": "));
    return false;
}

void job_advise(Job *job, const char *format, ...) {
    size_t length = strlen(job->failure.message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(job->failure.message + length, sizeof job->failure.message - length, format, arguments);
    va_end(arguments);
}

bool job_do_without(Job *job, JobMark mark) {
    if (job->failure.status == STATUS_MEMORY_LIMIT) job->failure.status = STATUS_OK;
    return job_rewind(job, mark);
}

bool job_hold_refusal(Job *job, Failure *held) {
    if (!status_is_refusal(job->failure.status)) return false;
    if (held->status == STATUS_OK) *held = job->failure;
    Failure latest = job->failure;
    job->failure.status = STATUS_OK;
    if (job_poll(job)) return true;
    if (job->failure.status == latest.status) job->failure = latest; /* which may hold advice */
    return false;
}

static const char *memory_advice(const Job *job) {
    return job->limits.memory_bytes < JOB_MOST_BYTES ? "raise it with tiling_setting('memory_limit', ...)"
                                                     : "a 32-bit program can have no more";
}

static bool refuse_memory(Job *job, const char *opening, double bytes) {
    Phrase need = bytes_phrase(bytes + (double)job->bytes_held);
    Phrase limit = bytes_phrase((double)job->limits.memory_bytes);
    if (strcmp(need.text, limit.text) == 0)
        job_record(job, STATUS_MEMORY_LIMIT, "this call needs more than memory_limit (%s); %s", limit.text,
                   memory_advice(job));
    else
        job_record(job, STATUS_MEMORY_LIMIT, "%s %s, above memory_limit (%s); %s", opening, need.text,
                   limit.text, memory_advice(job));
    return false;
}

void job_refuse_growth(Job *job, size_t step, size_t steps) {
    job_record(job, STATUS_MEMORY_LIMIT,
               "this call holds %s after %zu of its %zu steps, and grows too fast for memory_limit (%s); %s",
               bytes_phrase((double)job->bytes_held).text, step, steps,
               bytes_phrase((double)job->limits.memory_bytes).text, memory_advice(job));
}

#define TIME_ADVICE "time_limit (%g s); raise it with tiling_setting('time_limit', ...)"

void job_refuse_pace(Job *job, size_t step, size_t steps) {
    job_record(job, STATUS_TIME_LIMIT,
               "this call has done %zu of its %zu steps, at a pace too slow for " TIME_ADVICE, step, steps,
               job->limits.seconds);
}

static bool refuse_time(Job *job, double seconds) {
    job_record(job, STATUS_TIME_LIMIT, "this board needs about %s, above " TIME_ADVICE,
               seconds_phrase(seconds).text, job->limits.seconds);
    return false;
}

bool job_admit_bytes(Job *job, size_t bytes) {
    return job_has_room(job, (double)bytes) || refuse_memory(job, "this call needs at least", (double)bytes);
}

bool job_expect(Job *job, Cost cost) {
    double speedup = 8.0 * (double)(job->limits.helper_threads + 1);
    if (!job_has_room(job, cost.bytes)) return refuse_memory(job, "this board needs about", cost.bytes);
    return job->limits.seconds == 0 || cost.nanoseconds / 1e9 / speedup <= job->limits.seconds ||
           refuse_time(job, cost.nanoseconds / 1e9);
}

bool job_expect_seconds(Job *job, double seconds) {
    const double doubt = 1.5;
    double elapsed = clock_runs(job) ? system_seconds() - job->started_at : 0;
    return job->limits.seconds == 0 || elapsed + seconds / doubt <= job->limits.seconds ||
           refuse_time(job, elapsed + seconds);
}

void job_start_turn(Job *job, double least, double most) {
    job->turn = (Turn){job->work, least, most, job->progress};
    job->poll_at = MIN(job->poll_at, job->work + (uint64_t)MIN(least, WORK_BETWEEN_POLLS));
}

bool job_end_turn(Job *job) {
    bool is_over = job->failure.status == STATUS_TURN_OVER;
    job->turn.least = DBL_MAX;
    if (is_over) job->failure.status = STATUS_OK;
    return is_over;
}

double job_turn_outlook(const Job *job) {
    double done = (job->progress.done - job->turn.progress.start) / job->turn.progress.share;
    const double least_to_go_by = 0.05;
    return (double)(job->work - job->turn.start) / (done > 0 ? MAX(done, least_to_go_by) : 1);
}

static bool is_turn_over(const Job *job) {
    double used = (double)(job->work - job->turn.start);
    return used > job->turn.least && MAX(job_turn_outlook(job) - used, used / 2) > job->turn.most;
}

bool job_poll(Job *job) {
    if (is_turn_over(job)) job_record(job, STATUS_TURN_OVER, "its turn is over");
    if (!job_ok(job)) return false;
    job->poll_at = job->work + WORK_BETWEEN_POLLS;
    double now = system_seconds();
    if (!clock_runs(job)) job->started_at = now;
    double worked = job->polled_at == 0 ? WORK_BETWEEN_POLLS / 1e9 : now - job->polled_at;
    job->polled_at = now;
    if (job->limits.seconds > 0 && now - job->started_at > job->limits.seconds) {
        job_record(job, STATUS_TIME_LIMIT, "this call needs more than " TIME_ADVICE, job->limits.seconds);
        return false;
    }
    if (job->limits.show_progress) show_progress(job, now - job->started_at);
    Status status = job->host.interrupted(job->host.context, worked);
    if (status != STATUS_OK)
        job_record(job, status, status == STATUS_NO_MEMORY ? "out of memory" : "interrupted");
    return job_ok(job);
}
