#include "squares/order/blank.h"

bool blank_open(Job *job, const PieceSet *pieces, const Range *supplies, Grid grid, Field *field) {
    Puzzle puzzle = {.pieces = pieces};
    if (!board_filled(job, grid, true, &puzzle.board) || !scene_open(job, &puzzle, field)) return false;
    for (size_t piece = 0; piece < pieces->piece_count; piece++)
        field->ranges[piece] = (Range){0, supplies && supplies[piece].most == 0 ? 0 : UNLIMITED};
    return scene_fit(job, field);
}

bool blank_plan(Job *job, const Field *field, Lines lines, Plan *plan) {
    Grid grid = field->scene->grid;
    Parts parts;
    if (!parts_find(job, field, &parts)) return false;
    const uint32_t *order = candidate_lines(job, grid, parts_whole(&parts), (Box){0, 0, grid}, lines);
    return order && plan_make(job, field, parts_whole(&parts), order, plan);
}
