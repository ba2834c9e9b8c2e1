/* All that differs between operating systems and CPUs. */
#pragma once

#include "base/compiler.h"

#if !defined _WIN32 && !defined __wasm__
#include <pthread.h>
#endif

/* A monotonic clock, always above 0. */
double system_seconds(void);

/* The most memory that the system will give this process, where it says so; otherwise 2^64. */
double system_memory_limit(void);

/* A hint that spares a large table most of its page faults and TLB misses. */
void system_prefer_huge_pages(void *block, size_t bytes);

/* Each includes those before it. The choice is made at run time, so that one build suits every CPU of its
 * kind. */
typedef enum InstructionSet { SET_BASELINE, SET_AVX2, SET_AVX512 } InstructionSet;
InstructionSet system_instruction_set(void);

typedef struct Thread {
    void (*run)(void *argument);
    void *argument;
#if defined _WIN32 || defined __wasm__
    void *handle;
#else
    pthread_t handle;
#endif
} Thread;

/* Calls run(argument) on a new thread. The Thread must stay in place until it is joined. */
bool thread_start(Thread *thread);
void thread_join(Thread *thread);
