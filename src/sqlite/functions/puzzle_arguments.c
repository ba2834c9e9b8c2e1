/* Reads the arguments that describe a puzzle. */
#include "grid/format/format.h"
#include "sqlite/functions/functions.h"

bool argument_board(Call *call, Board *board) {
    Rect rect;
    Span text;
    return argument_rect(call, "h", "w", &rect) && argument_json(call, 2, "rows_text", &text) &&
           board_parse(&call->job, rect, text, board);
}

static bool read_pieces(Call *call, int index, const Grid *grid, bool may_be_split, const PieceSet **pieces) {
    Span list;
    if (!argument_text(call, index, "pieces", &list)) return false;
    *pieces = &L_TROMINOES;
    if (span_trim(list).length == 0) {
        if (grid->lattice == &SQUARE_LATTICE) return true;
        if (!grid->lattice->default_pieces)
            return JOB_REJECT(&call->job, "a board of %s needs pieces, such as 'I2'", grid->name);
        list = span_of(grid->lattice->default_pieces);
    }
    PieceSet *set = job_alloc(&call->job, 1, sizeof *set);
    *pieces = set;
    return set && pieces_parse(&call->job, grid, list, may_be_split, set);
}

bool argument_pieces(Call *call, int index, const Grid *grid, const PieceSet **pieces) {
    return read_pieces(call, index, grid, false, pieces);
}

bool argument_board_and_pieces(Call *call, bool may_be_split, Puzzle *puzzle) {
    puzzle->placed = (Options){0};
    return argument_board(call, &puzzle->board) &&
           read_pieces(call, 3, puzzle->board.space.grid, may_be_split, &puzzle->pieces);
}

bool argument_puzzle(Call *call, Puzzle *puzzle) { return argument_board_and_pieces(call, false, puzzle); }

bool argument_placed(Call *call, Puzzle *puzzle) {
    Span text;
    Tiling tiling;
    if (!argument_json(call, 4, "placed", &text)) return false;
    if (text.length == 0) return true;
    return tiling_parse(&call->job, "placed", text, &puzzle->board, &tiling) &&
           tiling_play(&call->job, &tiling, puzzle);
}

bool argument_sliding(Call *call, bool keep_order, Sliding *sliding) {
    Rect rect;
    Span text;
    return argument_rect(call, "n", "m", &rect) && argument_json(call, 2, "dominoes_json", &text) &&
           sliding_parse(&call->job, rect, text, keep_order, sliding);
}
