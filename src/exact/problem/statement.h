/* A problem's JSON, read and checked. Items are numbered as they are listed. */
#ifndef TILING_EXACT_PROBLEM_STATEMENT_H
#define TILING_EXACT_PROBLEM_STATEMENT_H

#include "base/job.h"
#include "exact/field/range.h"

typedef struct Statement {
    Range *ranges;  /* per item */
    uint32_t *uses; /* the items of option after option */
    uint32_t *ends; /* per option: where its items end in `uses` */
    size_t item_count, option_count;
} Statement;

bool statement_parse(Job *job, Span items_json, Span options_json, Statement *statement);

#endif
