/* The arguments that describe a puzzle, read in one way for every function. */
#ifndef TILING_SQLITE_PUZZLE_ARGUMENTS_H
#define TILING_SQLITE_PUZZLE_ARGUMENTS_H

#include "domino/sliding.h"
#include "grid/scene/scene.h"
#include "sqlite/call.h"

/* h, w and rows_text. */
bool argument_board(Call *call, Board *board);

/* The default set if the argument is absent, NULL or blank. The same list is parsed once per statement. */
bool argument_pieces(Call *call, int index, const GridKind *kind, const PieceSet **pieces);

/* h, w, rows_text and pieces. */
bool argument_puzzle(Call *call, Puzzle *puzzle);

/* The same on flat squares, but a piece need not be connected. */
bool argument_packing_puzzle(Call *call, Puzzle *puzzle);

/* The fifth argument, if there is one, as the pieces already played. */
bool argument_placed(Call *call, Puzzle *puzzle);

/* n, m and dominoes_json. */
bool argument_sliding(Call *call, bool keep_order, Sliding *sliding);

#endif
