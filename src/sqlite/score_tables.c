/* boardcover_score and domino_score: always one row, which holds any error of the puzzle's own. */
#include "cover/count.h"
#include "cover/regions.h"
#include "domino/reach.h"
#include "sqlite/arguments.h"
#include "sqlite/puzzle_arguments.h"
#include "sqlite/results.h"
#include "sqlite/table.h"

static bool has_no_null(Call *call, const char *const names[3]) {
    for (int i = 0; i < 3; i++)
        if (argument_is_null(call, i)) return JOB_REJECT(&call->job, "%s is NULL", names[i]);
    return true;
}

/* Moves the Job's failure into the row, unless it is an interrupt or a lack of memory. */
static bool catch_failure(Job *job, Failure *failure) {
    if (job->failure.status != STATUS_BAD_INPUT && !status_is_refusal(job->failure.status)) return false;
    *failure = job->failure;
    job->failure.status = STATUS_OK;
    return true;
}

static const char *status_name(Status status) {
    return status == STATUS_OK           ? "ok"
           : status == STATUS_BAD_INPUT  ? "invalid"
           : status == STATUS_TIME_LIMIT ? "time_limit"
                                         : "memory_limit";
}

typedef struct BoardScore {
    Failure failure;
    Big tilings;
    Text digits;
    size_t free_cells, regions;
    Verdict verdict;
} BoardScore;

/* Printing is done here too, so that reading a column cannot run into a limit. */
static bool score_board(Call *call, BoardScore *score) {
    Job *job = &call->job;
    Puzzle puzzle;
    Parts regions;
    if (!has_no_null(call, (const char *[]){"h", "w", "rows_text"}) || !argument_puzzle(call, &puzzle) ||
        !argument_placed(call, &puzzle) || !count_tilings(job, &puzzle, &score->tilings, &score->verdict))
        return false;
    score->digits.job = job;
    big_print(&score->digits, score->tilings);
    JobMark mark = job_mark(job);
    if (!job_ok(job) || !regions_find(job, &puzzle.board, &regions)) return false;
    score->free_cells = parts_whole(&regions).count;
    score->regions = regions.count;
    if (score->tilings.length == 0 && !regions_explain(job, &puzzle, &regions, &score->verdict)) return false;
    job_rewind(job, mark);
    return job_admit_bytes(job, score->digits.length);
}

static bool start_board_score(Call *call, void *state) {
    BoardScore *score = state;
    return score_board(call, score) || catch_failure(&call->job, &score->failure);
}

static bool board_score_column(Job *job, void *state, int column, sqlite3_context *context) {
    enum { STATUS, TILINGS, TILINGS_TEXT, LOG10_TILINGS, FREE_CELLS, REGIONS, WHY_NONE, ERROR };
    (void)job;
    const BoardScore *score = state;
    int64_t small = 0;
    if (column == STATUS) return result_string(context, status_name(score->failure.status));
    if (score->failure.status != STATUS_OK)
        return result_string(context, column == ERROR ? score->failure.message : "");
    switch (column) {
    case TILINGS:
        return big_to_int64(score->tilings, &small) ? result_size(context, (size_t)small)
                                                    : result_text(context, &score->digits);
    case TILINGS_TEXT: return result_text(context, &score->digits);
    case LOG10_TILINGS: return score->tilings.length == 0 || result_real(context, big_log10(score->tilings));
    case FREE_CELLS: return result_size(context, score->free_cells);
    case REGIONS: return result_size(context, score->regions);
    default: return result_string(context, column == WHY_NONE ? score->verdict.why_none : "");
    }
}

typedef struct DominoScore {
    Failure failure;
    Layout layout;
    Reach reach;
} DominoScore;

static bool start_domino_score(Call *call, void *state) {
    DominoScore *score = state;
    return (has_no_null(call, (const char *[]){"n", "m", "dominoes_json"}) &&
            argument_layout(call, false, &score->layout) &&
            reach_find(&call->job, &score->layout, &score->reach)) ||
           catch_failure(&call->job, &score->failure);
}

static bool domino_score_column(Job *job, void *state, int column, sqlite3_context *context) {
    enum { STATUS, REACH, MAX_SLIDES, HOLE_ROW, HOLE_COL, ERROR };
    (void)job;
    const DominoScore *score = state;
    if (column == STATUS) return result_string(context, status_name(score->failure.status));
    if (score->failure.status != STATUS_OK)
        return result_string(context, column == ERROR ? score->failure.message : "");
    switch (column) {
    case REACH: return result_size(context, score->reach.positions - 1);
    case MAX_SLIDES: return result_size(context, score->reach.most_slides);
    case HOLE_ROW: return result_size(context, score->layout.hole / score->layout.grid.width + 1);
    case HOLE_COL: return result_size(context, score->layout.hole % score->layout.grid.width + 1);
    default: return true;
    }
}

const TableFunction tiling_score_tables[] = {
    {
        .name = "boardcover_score",
        .columns = "status TEXT, tilings, tilings_text TEXT, log10_tilings REAL, free_cells INTEGER, regions "
                   "INTEGER, why_none TEXT, error TEXT",
        .arguments = {"h", "w", "rows_text", "pieces", "placed"},
        .required = 3,
        .takes_nulls = true,
        .state_bytes = sizeof(BoardScore),
        .start = start_board_score,
        .column = board_score_column,
    },
    {
        .name = "domino_score",
        .columns =
            "status TEXT, reach INTEGER, max_slides INTEGER, hole_row INTEGER, hole_col INTEGER, error TEXT",
        .arguments = {"n", "m", "dominoes_json"},
        .required = 3,
        .takes_nulls = true,
        .state_bytes = sizeof(DominoScore),
        .start = start_domino_score,
        .column = domino_score_column,
    },
    {0},
};
