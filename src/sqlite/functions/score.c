/* boardcover_score and domino_score: one row for any puzzle, which holds its answer or says why not. */
#include "cover/cover.h"
#include "grid/format/format.h"
#include "sqlite/functions/functions.h"
#include "squares/presolve/presolve.h"

/* Printing is done here too, so that reading a column cannot run into a limit. */
static bool score_board(Call *call, Score *score) {
    Job *job = &call->job;
    Puzzle *puzzle = &score->puzzle;
    Big tilings;
    Regions regions;
    Text digits = {.job = job};
    int64_t small = 0;
    score->reason = (Reason){0};
    if (!argument_puzzle(call, puzzle) || !argument_placed(call, puzzle) ||
        !count_tilings(job, puzzle, 0, &tilings, &score->reason))
        return false;
    big_print(&digits, tilings);
    JobMark mark = job_mark(job);
    if (!job_ok(job) || !regions_find(job, &puzzle->board, &regions)) return false;
    if (tilings.length == 0 && !regions_explain(job, puzzle, &regions, &score->reason)) return false;
    Value *column = score->column;
    column[BOARD_TILINGS_TEXT] = value_text(text_span(&digits));
    column[BOARD_TILINGS] = big_to_int64(tilings, &small) ? value_integer(small) : column[BOARD_TILINGS_TEXT];
    if (tilings.length > 0) column[BOARD_LOG10_TILINGS] = value_real(big_log10(tilings));
    column[BOARD_FREE_CELLS] = value_integer((int64_t)regions.cell_count);
    column[BOARD_REGIONS] = value_integer((int64_t)regions.ends.count);
    column[BOARD_WHY_NONE] = value_string(score->reason.why_none);
    if (score->reason.colouring) column[BOARD_WHY_COLOURING] = value_string(score->reason.colouring);
    job_rewind(job, mark);
    return job_admit_bytes(job, digits.length);
}

/* Moves a failure that is the puzzle's own out of the Job. False for any other. */
static bool take_failure(Job *job, Failure *taken) {
    if (job->failure.status != STATUS_BAD_INPUT && !status_is_refusal(job->failure.status)) return false;
    *taken = job->failure;
    job->failure.status = STATUS_OK;
    return true;
}

/* Frees the search, which would take room from the reach. */
static bool score_moves(Job *job, const Lot *lot, bool wants_solution, Score *score) {
    JobMark mark = job_mark(job);
    Text solution = {.job = job};
    int64_t moves = NO_WAY;
    if (moves_find(job, lot, &moves, wants_solution ? &solution : NULL) && moves != NO_WAY) {
        char *kept = job_alloc_lasting(job, solution.length, 1);
        if (kept && job_copy(job, kept, solution.bytes, solution.length))
            score->column[DOMINO_SOLUTION] = value_text((Span){kept, solution.length});
        score->column[DOMINO_MOVES] = value_integer(moves);
    }
    return job_rewind(job, mark) || take_failure(job, &score->of_moves);
}

/* The moves come first: they may take a moment where the reach takes all the time there is. */
static bool score_dominoes(Call *call, Score *score) {
    Sliding sliding;
    Reach reach;
    if (!argument_sliding(call, false, &sliding)) return false;
    if (sliding.lot && (call_uses_column(call, DOMINO_MOVES) || call_uses_column(call, DOMINO_SOLUTION))) {
        if (!score_moves(&call->job, sliding.lot, call_uses_column(call, DOMINO_SOLUTION), score))
            return false;
        if (!call_uses_column(call, DOMINO_REACH) && !call_uses_column(call, DOMINO_MAX_SLIDES)) return true;
    }
    if (!sliding_reach(&call->job, &sliding, &reach)) return false;
    score->column[DOMINO_REACH] = value_integer((int64_t)reach.positions - 1);
    score->column[DOMINO_MAX_SLIDES] = value_integer((int64_t)reach.most_slides);
    if (sliding.lot) return true;
    score->column[DOMINO_HOLE_ROW] = value_integer(sliding.layout.hole / sliding.layout.rect.width + 1);
    score->column[DOMINO_HOLE_COL] = value_integer(sliding.layout.hole % sliding.layout.rect.width + 1);
    return true;
}

void score_failure(Kind kind, Score *score) {
    Status status = score->failure.status;
    size_t error = kind == BOARDS ? BOARD_ERROR : DOMINO_ERROR;
    memset(score->column, 0, error * sizeof(Value));
    const char *limit = status == STATUS_TIME_LIMIT ? "time_limit" : "memory_limit";
    score->column[0] = value_string(status == STATUS_BAD_INPUT ? "invalid" : limit);
    score->column[error] = value_string(score->failure.message);
}

bool score_puzzle(Call *call, Kind kind, Score *score) {
    memset(score->column, 0, sizeof score->column);
    score->column[0] = value_string("ok");
    score->failure.status = score->of_moves.status = STATUS_OK;
    for (int i = 0; i < 3; i++)
        if (call->arguments[i].type == VALUE_NULL)
            job_record(&call->job, STATUS_BAD_INPUT, "%s is NULL", tiling_score_tables[kind].arguments[i]);
    if (job_ok(&call->job) && (kind == BOARDS ? score_board(call, score) : score_dominoes(call, score)))
        return true;
    if (!take_failure(&call->job, &score->failure)) return false;
    score_failure(kind, score);
    return true;
}

static bool start_board_score(Call *call, void *score) { return score_puzzle(call, BOARDS, score); }

/* The guesses are counted when they are first read. */
static bool board_score_column(Job *job, void *state, int column, sqlite3_context *context) {
    Score *score = state;
    if (column == BOARD_WHY_CELL && score->failure.status == STATUS_OK && score->reason.cell > 0) {
        Text json = {.job = job};
        Space space = score->puzzle.board.space;
        point_print(&json, space, space_point(space, score->reason.cell - 1));
        return result_json(context, &json);
    }
    if (column == BOARD_GUESSES && score->failure.status == STATUS_OK &&
        score->column[column].type == VALUE_NULL) {
        Value tilings = score->column[BOARD_TILINGS];
        int64_t known_tilings = tilings.type == VALUE_INTEGER ? tilings.integer : INT64_MAX;
        uint64_t guesses = 0;
        if (!guesses_count(job, &score->puzzle, known_tilings, &guesses)) return false;
        score->column[column] = value_integer((int64_t)guesses);
    }
    return result_value(job, context, score->column[column]);
}

static bool start_domino_score(Call *call, void *score) { return score_puzzle(call, DOMINOES, score); }

/* A NULL for the moves would say that there is no way, so their failure is raised. */
static bool domino_score_column(Job *job, void *state, int column, sqlite3_context *context) {
    const Score *score = state;
    if (column >= DOMINO_MOVES && score->of_moves.status != STATUS_OK) {
        job->failure = score->of_moves;
        return false;
    }
    if (!result_value(job, context, score->column[column])) return false;
    if (column == DOMINO_SOLUTION) sqlite3_result_subtype(context, JSON_SUBTYPE);
    return true;
}

/* In the order of Kind. */
const TableFunction tiling_score_tables[] = {
    {
        .name = "boardcover_score",
        .columns = "status TEXT, tilings COLLATE tiling, tilings_text TEXT COLLATE tiling, "
                   "log10_tilings REAL, free_cells INTEGER, regions INTEGER, why_none TEXT, error TEXT",
        .hidden_columns = "guesses INTEGER HIDDEN, why_cell TEXT HIDDEN, why_colouring TEXT HIDDEN",
        PLAYED_PUZZLE_ARGUMENTS,
        .takes_nulls = true,
        .state_bytes = sizeof(Score),
        .start = start_board_score,
        .column = board_score_column,
    },
    {
        .name = "domino_score",
        .columns =
            "status TEXT, reach INTEGER, max_slides INTEGER, hole_row INTEGER, hole_col INTEGER, error TEXT",
        .hidden_columns = "moves INTEGER HIDDEN, solution TEXT HIDDEN",
        .arguments = {"n", "m", "dominoes_json"},
        .required = 3,
        .takes_nulls = true,
        .state_bytes = sizeof(Score),
        .start = start_domino_score,
        .column = domino_score_column,
    },
    {0},
};
