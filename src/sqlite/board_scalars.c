#include "cover/count.h"
#include "sqlite/arguments.h"
#include "sqlite/puzzle_arguments.h"
#include "sqlite/results.h"
#include "sqlite/scalar.h"

static bool boardcover(Call *call, sqlite3_context *context) {
    Puzzle puzzle;
    Big tilings;
    return argument_puzzle(call, &puzzle) && count_tilings(&call->job, &puzzle, &tilings, NULL) &&
           result_count(&call->job, context, tilings);
}

static bool result_board(Job *job, sqlite3_context *context, const Board *board) {
    Text text = {.job = job};
    board_print(&text, board);
    return result_text(context, &text);
}

static bool boardcover_rect(Call *call, sqlite3_context *context) {
    Grid grid;
    Board board;
    return argument_grid(call, "h", "w", &grid) && board_filled(&call->job, grid, true, &board) &&
           result_board(&call->job, context, &board);
}

static bool boardcover_canonical(Call *call, sqlite3_context *context) {
    Board board;
    Text text = {.job = &call->job};
    return argument_board(call, &board) && board_print_canonical(&text, &board) &&
           result_text(context, &text);
}

const Scalar tiling_board_scalars[] = {
    {"boardcover", 3, 4, PURE, boardcover},
    {"boardcover_rect", 2, 2, PURE, boardcover_rect},
    {"boardcover_canonical", 3, 3, PURE, boardcover_canonical},
    {0},
};
