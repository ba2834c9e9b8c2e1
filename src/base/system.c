#include "base/system.h"

#ifdef _WIN32
/* In the one file, the rest of windows.h would clash with our names. */
#define WIN32_LEAN_AND_MEAN
#define NOGDI
#include <windows.h>

double system_seconds(void) {
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return 1 + (double)ticks.QuadPart / (double)per_second.QuadPart;
}

double system_memory_limit(void) { return 0x1p64; }

static DWORD WINAPI thread_main(void *self) {
    Thread *thread = self;
    thread->run(thread->argument);
    return 0;
}

bool thread_start(Thread *thread) {
    thread->handle = CreateThread(NULL, 0, thread_main, thread, 0, NULL);
    return thread->handle != NULL;
}

void thread_join(Thread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

#else
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>

double system_seconds(void) {
    struct timespec now = {0, 0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1 + (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double system_memory_limit(void) {
    struct rlimit space = {RLIM_INFINITY, RLIM_INFINITY}, data = space;
    getrlimit(RLIMIT_AS, &space);
    getrlimit(RLIMIT_DATA, &data);
    return (double)(space.rlim_cur < data.rlim_cur ? space.rlim_cur : data.rlim_cur);
}

static void *thread_main(void *self) {
    Thread *thread = self;
    thread->run(thread->argument);
    return NULL;
}

bool thread_start(Thread *thread) {
    /* The host's signal handlers expect the host's threads. A new thread inherits the mask. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    bool started = pthread_create(&thread->handle, NULL, thread_main, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return started;
}

void thread_join(Thread *thread) { pthread_join(thread->handle, NULL); }
#endif

void system_prefer_huge_pages(void *block UNUSED, size_t bytes UNUSED) {
#ifdef MADV_HUGEPAGE
    const size_t huge_page = (size_t)2 << 20;
    size_t skipped = (huge_page - (uintptr_t)block % huge_page) % huge_page;
    if (bytes >= skipped + huge_page)
        madvise((char *)block + skipped, (bytes - skipped) / huge_page * huge_page, MADV_HUGEPAGE);
#endif
}

InstructionSet system_instruction_set(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt") && __builtin_cpu_supports("bmi"))
        return __builtin_cpu_supports("avx512f") ? SET_AVX512 : SET_AVX2;
#endif
    return SET_BASELINE;
}
