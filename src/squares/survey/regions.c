#include "squares/survey/regions.h"

#include "squares/survey/balance.h"

bool regions_find(Job *job, const Board *board, Parts *regions) {
    /* The regions are the parts that dominoes would link. */
    static const Piece domino = {"I2", {0, UNLIMITED}};
    static const Offset lying[] = {{0, 0}, {0, 1}}, standing[] = {{0, 0}, {1, 0}};
    static const Shape shapes[] = {{0, 2, lying}, {0, 2, standing}};
    static const PieceSet dominoes = {&domino, shapes, 1, COUNT_OF(shapes), &SQUARE_LATTICE};
    PieceSet links = dominoes;
    if (!space_is_flat_squares(board->space) &&
        !pieces_parse(job, board->space.kind, span_of(domino.name), false, &links))
        return false;
    Field field;
    return scene_open(job, &(Puzzle){.board = *board, .pieces = &links}, &field) && scene_fit(job, &field) &&
           parts_find(job, &field, regions);
}

bool regions_explain(Job *job, const Puzzle *puzzle, const Parts *regions, Verdict *verdict) {
    Field field;
    if (!scene_open(job, puzzle, &field)) return false;
    if (puzzle->placed.count > 0 || field_has_limited_supply(&field)) return true;
    Balance balance = balance_of(puzzle->pieces, field.ranges);
    balance.colourings = 0;
    Verdict found = {""};
    for (size_t i = 0; i < regions->count && !verdict_is_reached(&found); i++) {
        Part region = parts_at(regions, i);
        if (!balance_check(job, &balance, &field, region.items, region.count, &found)) return false;
    }
    if (verdict_is_reached(&found)) *verdict = found;
    return true;
}
