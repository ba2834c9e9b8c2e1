#include "sqlite/score.h"

#include "cover/count.h"
#include "sqlite/arguments.h"
#include "sqlite/puzzle_arguments.h"
#include "squares/survey/regions.h"

static bool has_no_null(Call *call, const char *const names[3]) {
    for (int i = 0; i < 3; i++)
        if (argument_is_null(call, i)) return JOB_REJECT(&call->job, "%s is NULL", names[i]);
    return true;
}

/* Printing is done here too, so that reading a column cannot run into a limit. */
static bool score_board(Call *call, Score *score) {
    enum { TILINGS = 1, TILINGS_TEXT, LOG10_TILINGS, FREE_CELLS, REGIONS, WHY_NONE };
    Job *job = &call->job;
    Puzzle puzzle;
    Big tilings;
    Parts regions;
    Text digits = {.job = job};
    int64_t small = 0;
    score->verdict = (Verdict){0};
    if (!has_no_null(call, (const char *[]){"h", "w", "rows_text"}) || !argument_puzzle(call, &puzzle) ||
        !argument_placed(call, &puzzle) || !count_tilings(job, &puzzle, &tilings, &score->verdict))
        return false;
    big_print(&digits, tilings);
    JobMark mark = job_mark(job);
    if (!job_ok(job) || !regions_find(job, &puzzle.board, &regions)) return false;
    if (tilings.length == 0 && !regions_explain(job, &puzzle, &regions, &score->verdict)) return false;
    Value *column = score->column;
    column[TILINGS_TEXT] = value_text(text_span(&digits));
    column[TILINGS] = big_to_int64(tilings, &small) ? value_integer(small) : column[TILINGS_TEXT];
    if (tilings.length > 0) column[LOG10_TILINGS] = value_real(big_log10(tilings));
    column[FREE_CELLS] = value_integer((int64_t)parts_whole(&regions).count);
    column[REGIONS] = value_integer((int64_t)regions.count);
    column[WHY_NONE] = value_text(span_of(score->verdict.why_none));
    job_rewind(job, mark);
    return job_admit_bytes(job, digits.length);
}

static bool score_dominoes(Call *call, Score *score) {
    enum { REACH = 1, MAX_SLIDES, HOLE_ROW, HOLE_COL };
    Sliding sliding;
    SlidingReach reach;
    if (!has_no_null(call, (const char *[]){"n", "m", "dominoes_json"}) ||
        !argument_sliding(call, false, &sliding) || !sliding_reach(&call->job, &sliding, &reach))
        return false;
    score->column[REACH] = value_integer((int64_t)reach.others);
    score->column[MAX_SLIDES] = value_integer((int64_t)reach.most_slides);
    score->lot = sliding.lot;
    if (sliding.lot) return true;
    score->column[HOLE_ROW] = value_integer(sliding.layout.hole / sliding.layout.grid.width + 1);
    score->column[HOLE_COL] = value_integer(sliding.layout.hole % sliding.layout.grid.width + 1);
    return true;
}

void score_failure(Kind kind, Score *score) {
    Status status = score->failure.status;
    memset(score->column, 0, sizeof score->column);
    score->column[0] = value_text(span_of(status == STATUS_BAD_INPUT    ? "invalid"
                                          : status == STATUS_TIME_LIMIT ? "time_limit"
                                                                        : "memory_limit"));
    score->column[score_columns(kind) - 1] = value_text(span_of(score->failure.message));
}

bool score_puzzle(Call *call, Kind kind, Score *score) {
    Failure *failure = &call->job.failure;
    memset(score->column, 0, sizeof score->column);
    score->column[0] = value_text(span_of("ok"));
    score->failure.status = STATUS_OK;
    score->lot = NULL;
    if (kind == BOARDS ? score_board(call, score) : score_dominoes(call, score)) return true;
    if (failure->status != STATUS_BAD_INPUT && !status_is_refusal(failure->status)) return false;
    score->failure = *failure;
    failure->status = STATUS_OK;
    score_failure(kind, score);
    return true;
}
