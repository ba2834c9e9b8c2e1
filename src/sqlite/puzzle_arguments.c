#include "sqlite/puzzle_arguments.h"

#include "sqlite/arguments.h"

bool argument_board(Call *call, Board *board) {
    Grid grid;
    Span text;
    return argument_grid(call, "h", "w", &grid) && argument_json(call, 2, "rows_text", &text) &&
           board_parse(&call->job, grid, text, board);
}

bool argument_layout(Call *call, bool keep_order, Layout *layout) {
    Grid grid;
    Span text;
    return argument_grid(call, "n", "m", &grid) && argument_json(call, 2, "dominoes_json", &text) &&
           layout_parse(&call->job, grid, text, keep_order, layout);
}
