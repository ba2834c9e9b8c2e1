/* An exact cover problem as users write it: items by name, and options that list them. */
#ifndef TILING_EXACT_PROBLEM_PROBLEM_H
#define TILING_EXACT_PROBLEM_PROBLEM_H

#include "exact/field/field.h"

/* The field's first shapes are the options, in their order. Any others stand for leaving an option out. */
typedef struct Problem {
    Field field;
    size_t option_count;
} Problem;

/* Reads and checks the arguments items_json and options_json. */
bool problem_parse(Job *job, Span items_json, Span options_json, Problem *problem);

#endif
