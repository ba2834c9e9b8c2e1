/* Threads claim the items of a loop from one counter. Only the calling thread polls the Job. */
#include <stdatomic.h>

#include "base/parallel.h"
#include "base/system.h"

/* Starting a thread costs up to 100 microseconds. */
enum { WORK_PER_WORKER = 300000, MOST_ITEMS_PER_CLAIM = 64, WORK_PER_CLAIM = 20000 };

typedef struct Worker {
    const Loop *loop;
    atomic_size_t *next_item;
    size_t number;
    Thread thread;
} Worker;

/* Claims and runs a few items. Returns how many: 0 when none is left. */
static size_t run_some(const Worker *worker) {
    const Loop *loop = worker->loop;
    size_t claim = (size_t)MIN(1 + WORK_PER_CLAIM / (loop->work_per_item + 1), MOST_ITEMS_PER_CLAIM);
    size_t first = atomic_fetch_add(worker->next_item, claim);
    size_t end = MAX(first, MIN(first + claim, loop->items));
    for (size_t item = first; item < end; item++) loop->run(loop->context, item, worker->number);
    return end - first;
}

static void help(void *worker) {
    while (run_some(worker) > 0) continue;
}

size_t parallel_workers(const Job *job, const Loop *loop) {
    size_t deserved = (size_t)MIN(loop->items, loop->items * loop->work_per_item / WORK_PER_WORKER);
    size_t allowed = MIN(job->limits.helper_threads + 1, PARALLEL_MOST_WORKERS);
    return MAX(MIN(deserved, allowed), 1);
}

bool parallel_for(Job *job, const Loop *loop) {
    atomic_size_t next_item = 0;
    Worker workers[PARALLEL_MOST_WORKERS];
    workers[0] = (Worker){.loop = loop, .next_item = &next_item};
    size_t started = 1, wanted = parallel_workers(job, loop);
    for (; started < wanted; started++) {
        Worker *helper = &workers[started];
        *helper = (Worker){loop, &next_item, started, {.run = help, .argument = helper}};
        if (!thread_start(&helper->thread)) break; /* the others do its share */
    }
    /* The Job is told an even share of the work, whichever thread did it, so that its turns repeat. */
    for (size_t told = 0; told < loop->items && job_ok(job);) {
        run_some(workers);
        size_t claimed = atomic_load(&next_item), done = MIN(claimed, loop->items);
        job_spend(job, (done - told) * (loop->work_per_item / wanted));
        told = done;
    }
    atomic_store(&next_item, loop->items);
    while (started > 1) thread_join(&workers[--started].thread);
    return job_ok(job);
}
