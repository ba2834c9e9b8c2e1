/* boardcover_score and domino_score: always one row. */
#include "sqlite/score.h"
#include "sqlite/table.h"

static bool start_board_score(Call *call, void *score) { return score_puzzle(call, BOARDS, score); }
static bool start_domino_score(Call *call, void *score) { return score_puzzle(call, DOMINOES, score); }

static bool score_table_column(Job *job, void *score, int column, sqlite3_context *context) {
    return result_value(job, context, ((const Score *)score)->column[column]);
}

const TableFunction tiling_score_tables[] = {
    {
        .name = "boardcover_score",
        .columns = "status TEXT, tilings, tilings_text TEXT, log10_tilings REAL, free_cells INTEGER, regions "
                   "INTEGER, why_none TEXT, error TEXT",
        .arguments = {"h", "w", "rows_text", "pieces", "placed"},
        .required = 3,
        .takes_nulls = true,
        .state_bytes = sizeof(Score),
        .start = start_board_score,
        .column = score_table_column,
    },
    {
        .name = "domino_score",
        .columns =
            "status TEXT, reach INTEGER, max_slides INTEGER, hole_row INTEGER, hole_col INTEGER, error TEXT",
        .arguments = {"n", "m", "dominoes_json"},
        .required = 3,
        .takes_nulls = true,
        .state_bytes = sizeof(Score),
        .start = start_domino_score,
        .column = score_table_column,
    },
    {0},
};
