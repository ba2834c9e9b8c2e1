/* boardcover_tally and exact_cover_tally. */
#include "cover/cover.h"
#include "sqlite/functions/functions.h"

typedef struct TallyRows {
    Tally tally;
    size_t passed; /* the terms up to this row's */
    const char *advice;
} TallyRows;

static bool start_board_tally(Call *call, void *state) {
    TallyRows *rows = state;
    Puzzle puzzle;
    Span counted;
    rows->advice = "read the column tilings_text for TEXT";
    if (!argument_puzzle(call, &puzzle) || !argument_text(call, 4, "counted", &counted)) return false;
    bool counts_all = span_trim(counted).length == 0;
    uint8_t is_counted[PIECES_MOST_SHAPES];
    memset(is_counted, counts_all, sizeof is_counted);
    return (counts_all ||
            pieces_select(&call->job, puzzle.board.space.grid, counted, puzzle.pieces, is_counted)) &&
           tally_tilings(&call->job, &puzzle, is_counted, &rows->tally);
}

static bool start_exact_tally(Call *call, void *state) {
    TallyRows *rows = state;
    ExactCover cover;
    Span item;
    Text number = {.job = &call->job};
    int64_t whole = 0;
    rows->advice = "read the column solutions_text for TEXT";
    if (!argument_text(call, 2, "item", &item)) return false;
    /* As in the JSON, 7.0 is the name 7. */
    if (call->arguments[2].type == VALUE_REAL && argument_whole(call, 2, "item", &whole)) {
        text_format(&number, "%lld", (long long)whole);
        item = text_span(&number);
    }
    return job_ok(&call->job) && argument_problem(call, &item, &cover) &&
           tally_solutions(&call->job, &cover.problem, &rows->tally);
}

static bool next_tally_row(Job *job, void *state) {
    TallyRows *rows = state;
    const Polynomial *polynomial = &rows->tally.polynomial;
    while (rows->tally.factor.length > 0 && rows->passed < polynomial->count && job_spend(job, 2))
        if (polynomial->terms[rows->passed++].magnitude.length > 0) return true;
    return false;
}

static bool tally_column(Job *job, void *state, int column, sqlite3_context *context) {
    enum { COPIES, COUNT, COUNT_TEXT };
    const TallyRows *rows = state;
    Big count;
    if (column == COPIES) return result_integer(context, rows->tally.least + rows->passed - 1);
    Big term = rows->tally.polynomial.terms[rows->passed - 1].magnitude;
    return big_multiply(job, rows->tally.factor, term, &count) &&
           result_count(job, context, count, column == COUNT_TEXT ? ALWAYS_TEXT : rows->advice);
}

#define TALLY_TABLE                                                                                          \
    .required = 3, .state_bytes = sizeof(TallyRows), .next = next_tally_row, .column = tally_column

const TableFunction tiling_tally_tables[] = {
    {"boardcover_tally", "copies INTEGER, tilings INTEGER", "tilings_text " HIDDEN_COUNT,
     .arguments = {"h", "w", "rows_text", "pieces", "counted"}, TALLY_TABLE, .start = start_board_tally},
    {"exact_cover_tally", "copies INTEGER, solutions INTEGER", "solutions_text " HIDDEN_COUNT,
     .arguments = {"items_json", "options_json", "item"}, TALLY_TABLE, .start = start_exact_tally},
    {0},
};
