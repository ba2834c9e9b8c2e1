/* The scalar functions on boards. */
#include "base/svg.h"
#include "cover/cover.h"
#include "grid/format/format.h"
#include "sqlite/functions/functions.h"

static bool boardcover(Call *call, Big *tilings) {
    Puzzle puzzle;
    uint64_t modulus = 0;
    return argument_puzzle(call, &puzzle) && argument_modulus(call, 4, &modulus) &&
           count_tilings(&call->job, &puzzle, modulus, tilings, NULL);
}

static bool boardcover_distinct(Call *call, Big *classes) {
    Puzzle puzzle;
    Span word;
    if (!argument_puzzle(call, &puzzle) || !argument_text(call, 4, "up_to", &word)) return false;
    word = span_trim(word);
    bool may_flip = !span_is(word, "turns");
    if (may_flip && word.length > 0 && !span_is(word, "turns and flips"))
        return JOB_REJECT(&call->job, "up_to is %s, but must be 'turns', or 'turns and flips', the default",
                          span_quote(word).text);
    if (!may_flip && puzzle.board.space.grid->is_twisted)
        return JOB_REJECT(&call->job,
                          "up_to is 'turns', but a Moebius strip has one side, so every flip is a turn");
    return count_distinct(&call->job, &puzzle, may_flip, classes);
}

static bool result_board(Job *job, sqlite3_context *context, const Board *board) {
    Text text = {.job = job};
    board_print(&text, board);
    return result_text(context, &text);
}

static bool boardcover_rect(Call *call, sqlite3_context *context) {
    Rect rect;
    Board board;
    int64_t depth = 1;
    if (!argument_rect(call, "h", "w", &rect) || !argument_optional(call, 2, "depth", INT64_MIN, &depth))
        return false;
    if (!rect_is_allowed(depth, (int64_t)rect_cells(rect)))
        return JOB_REJECT(&call->job,
                          "depth is %lld, but must be from 1 to %zu: a board has at most %d cells",
                          (long long)depth, BOARD_MOST_CELLS / MAX(rect_cells(rect), 1), BOARD_MOST_CELLS);
    const Grid *grid = argument_is_blank(call, 2) ? SQUARE_GRID : grid_named(span_of("cubes"));
    Space space = {grid, .rows = rect.height, .columns = rect.width, .layers = (uint32_t)depth};
    if (!board_filled(&call->job, space_stacked(space), true, &board)) return false;
    board.space = space;
    return result_board(&call->job, context, &board);
}

static bool boardcover_canonical(Call *call, sqlite3_context *context) {
    Puzzle puzzle = {0};
    Text text = {.job = &call->job};
    if (!argument_board(call, &puzzle.board)) return false;
    if (!space_is_flat_squares(puzzle.board.space))
        return JOB_REJECT(&call->job, "it serves only flat boards of squares, and this one starts with '%s:'",
                          puzzle.board.space.grid->name);
    return argument_pieces(call, 3, SQUARE_GRID, &puzzle.pieces) && argument_placed(call, &puzzle) &&
           canonical_print(&text, &puzzle) && result_text(context, &text);
}

static bool boardcover_random(Call *call, sqlite3_context *context) {
    Rect rect;
    int64_t free_cells = 0, seed = 0;
    const PieceSet *pieces = NULL;
    Board board;
    if (!argument_rect(call, "h", "w", &rect) || !argument_whole(call, 2, "free_cells", &free_cells) ||
        !argument_whole(call, 3, "seed", &seed) || !argument_pieces(call, 4, SQUARE_GRID, &pieces))
        return false;
    if ((uint64_t)free_cells > rect_cells(rect))
        return JOB_REJECT(&call->job, "free_cells is %lld, but must be from 0 to h * w, which is %zu",
                          (long long)free_cells, rect_cells(rect));
    return random_board(&call->job, rect, pieces, (size_t)free_cells, seed, &board) &&
           result_board(&call->job, context, &board);
}

/* With no list of pieces, a picture may hold any shapes, and does not tell kinds apart. */
static bool identify_pieces(Call *call, Tiling *tiling) {
    Span list;
    const PieceSet *pieces = NULL;
    if (!argument_text(call, 4, "pieces", &list)) return false;
    if (span_trim(list).length == 0) return true;
    return argument_pieces(call, 4, tiling->space.grid, &pieces) &&
           tiling_identify(&call->job, "tiling", pieces, tiling);
}

static bool boardcover_svg(Call *call, sqlite3_context *context) {
    Job *job = &call->job;
    Board board;
    Span json;
    Tiling tiling;
    Text svg = {.job = job};
    return argument_board(call, &board) && svg_allows(job, board.rect) &&
           argument_json(call, 3, "tiling", &json) && tiling_parse(job, "tiling", json, &board, &tiling) &&
           identify_pieces(call, &tiling) && tiling_print_svg(&svg, &board, &tiling) &&
           result_text(context, &svg);
}

const Scalar tiling_board_scalars[] = {
    COUNTING_TWINS("boardcover", 3, 5, boardcover, OR_MODULUS),
    COUNTING_TWINS("boardcover_distinct", 3, 5, boardcover_distinct, ""),
    {"boardcover_rect", 2, 3, PURE, boardcover_rect},
    {"boardcover_canonical", 3, 5, PURE, boardcover_canonical},
    {"boardcover_random", 4, 5, PURE, boardcover_random},
    {"boardcover_svg", 3, 5, PURE, boardcover_svg},
    {0},
};
