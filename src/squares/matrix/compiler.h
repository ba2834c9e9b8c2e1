/* Runs the steps of a pass on symbols instead of counts, and writes down the additions. */
#ifndef TILING_SQUARES_MATRIX_COMPILER_H
#define TILING_SQUARES_MATRIX_COMPILER_H

#include "base/interner.h"
#include "exact/sweep/pockets.h"
#include "squares/kernel/program.h"

typedef struct Term Term;
typedef struct Unsummed Unsummed;
typedef struct StepTests StepTests;

/* The terms that wait at one step. */
typedef struct TermQueue {
    Term *terms;
    size_t count, capacity;
} TermQueue;

/* Starts as `{job, plan}`. Call compiler_close at the end. */
typedef struct Compiler {
    Job *job;
    const Plan *plan;
    size_t first_step, end_step;
    Holders holders;
    StepTests *tests;  /* per step, if moves are many */
    TermQueue *queues; /* per step, and the end */
    size_t queue_count;
    Interner frontiers; /* of the current step */
    Unsummed *unsummed; /* per frontier */
    Addition *additions;
    size_t unsummed_capacity, addition_count, addition_capacity;
    uint32_t values;
    double heaviest; /* the most inputs, with repeats, that any output of the pass is the sum of */
} Compiler;

/* Makes ready for the steps of a pass. The `resting` bits are missing from the keys that it will get. What it
 * allocates for the pass may be rewound afterwards. */
bool compiler_start_pass(Compiler *compiler, size_t first_step, size_t end_step, uint64_t resting);

/* Completes a program of which only the inputs' places are known, given their keys. The outputs' places are
 * left open, and *output_keys gets their keys. */
bool compiler_run(Compiler *compiler, const uint64_t *input_keys, Program *program, uint64_t **output_keys);

void compiler_close(Compiler *compiler);

#endif
