/* boardcover_pack. */
#include "squares/pack/pack.h"

#include "sqlite/puzzle_arguments.h"
#include "sqlite/results.h"
#include "sqlite/table.h"
#include "sqlite/tiling_columns.h"

static bool start_pack(Call *call, void *state) {
    Packing *packing = state;
    Puzzle puzzle;
    return argument_packing_puzzle(call, &puzzle) && argument_placed(call, &puzzle) &&
           pack_puzzle(&call->job, &puzzle, packing) && packing->exists;
}

static bool pack_column(Job *job, void *state, int column, sqlite3_context *context) {
    enum { COPIES, GAPS };
    const Field *field = &((const Packing *)state)->field;
    switch (column) {
    case COPIES: return result_size(context, field->settled.count);
    case GAPS: return result_size(context, field->open_cells);
    default: return tiling_column(job, field, &(Placements){0}, column - GAPS, context);
    }
}

const TableFunction tiling_pack_tables[] = {
    {
        .name = "boardcover_pack",
        .columns = "copies INTEGER, gaps INTEGER, tiling TEXT, picture TEXT",
        .hidden_columns = PIECE_COLUMNS,
        .arguments = {"h", "w", "rows_text", "pieces", "placed"},
        .required = 3,
        .state_bytes = sizeof(Packing),
        .start = start_pack,
        .column = pack_column,
    },
    {0},
};
