/* A Program is some steps of a sweep, compiled to additions. It loads rows of counts into slots, adds slots,
 * and stores rows. A row's lanes are frontiers that differ only where those steps never look, so one program
 * serves them all. A count that only moves to another frontier costs nothing. */
#ifndef TILING_SQUARES_KERNEL_PROGRAM_H
#define TILING_SQUARES_KERNEL_PROGRAM_H

#include "base/job.h"

/* Slot 0 always holds zero. Slot 1 takes the inputs that nothing needs. */
enum { ZERO_SLOT, UNUSED_SLOT, FIRST_SLOT };

/* An output's lanes lie side by side from `offset`. An input's lie in runs, which are `stride` apart. */
typedef struct Row {
    size_t offset;
    uint32_t slot, stride;
} Row;

typedef struct Addition {
    uint32_t sum, terms[3];
} Addition;

typedef struct Program {
    Row *inputs, *outputs;
    Addition *additions;
    size_t input_count, output_count, addition_count, slot_count;
} Program;

/* A program is written with a new number, below `values`, for each input and each sum, and 0 for zero. This
 * turns them into slots, few enough to stay in the cache, and drops the additions that lead nowhere. */
bool program_assign_slots(Job *job, Program *program, size_t values);

#endif
