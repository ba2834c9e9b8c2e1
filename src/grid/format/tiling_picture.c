/* A tiling typed as a picture: the board, with each piece drawn in a letter. */
#include <stdio.h>

#include "grid/format/tiling.h"
#include "grid/model/picture.h"

MarkHint tiling_emptiness_hint(const Tiling *tiling, const char *name, uint32_t cell) {
    MarkHint hint = {""};
    if (tiling->marks && strchr("0oO", tiling->marks[cell]))
        (void)snprintf(hint.text, sizeof hint.text, "; if '%c' is an empty cell, use replace(%s, '%c', '.')",
                       tiling->marks[cell], name, tiling->marks[cell]);
    return hint;
}

MarkHint tiling_advice(const Tiling *tiling, const char *name, uint32_t cell) {
    MarkHint hint = {""};
    if (tiling->marks)
        (void)snprintf(hint.text, sizeof hint.text,
                       "; equal letters that touch are one piece, so give neighbours different letters%.80s",
                       tiling_emptiness_hint(tiling, name, cell).text);
    return hint;
}

/* Moves the last piece by whole rounds, so that its top row and left column lie on the board. */
static void bring_onto_board(Tiling *tiling) {
    Space space = tiling->space;
    uint32_t first = tiling->ends[tiling->pieces - 1], end = tiling->ends[tiling->pieces];
    Place corner = tiling->place_at[tiling->cells[first]];
    for (size_t i = first; i < end; i++) corner = place_least(corner, tiling->place_at[tiling->cells[i]]);
    Place rounds = {
        space.kind->joins_rows ? divide_down(corner.row, (int32_t)space.rows) * (int32_t)space.rows : 0,
        divide_down(corner.column, (int32_t)space.columns) * (int32_t)space.columns};
    tiling->ends[tiling->pieces] = first;
    for (size_t i = first; i < end; i++) {
        Place place = place_minus(tiling->place_at[tiling->cells[i]], rounds);
        if (space_is_upside_down(space, corner)) place.row = (int32_t)space.rows - 1 - place.row;
        tiling_add_cell(tiling, tiling->cells[i], place);
    }
}

/* Adds the cells that have the letter of `first`, and are connected to it, as the next piece. */
static bool gather_piece(Job *job, const char *name, uint32_t first, Tiling *tiling) {
    Space space = tiling->space;
    const Lattice *lattice = space.kind->lattice;
    Place places[PIECE_MOST_CELLS] = {space_place(space, first)};
    size_t size = 1;
    tiling_start_piece(tiling);
    tiling_add_cell(tiling, first, places[0]);
    for (size_t i = 0; i < size; i++) {
        for (size_t side = 0; side < lattice->neighbours; side++) {
            Place place =
                place_plus(places[i], lattice->phases[lattice_phase(lattice, places[i])].steps[side]);
            uint32_t other = 0;
            if (!space_cell(space, place, &other) || tiling->marks[other] != tiling->marks[first]) continue;
            if (tiling->piece_at[other] > 0 && places_compare(tiling_place(tiling, other), place) != 0)
                return JOB_REJECT(job,
                                  "piece %u of %s, at %s, goes all the way round, so a picture cannot tell "
                                  "where it ends; give it as JSON",
                                  tiling->pieces, name, space_name_cell(space, first).text);
            if (tiling->piece_at[other] > 0) continue;
            if (size == PIECE_MOST_CELLS)
                return JOB_REJECT(job, "piece %u of %s, at %s, has more than %d cells%s", tiling->pieces,
                                  name, space_name_cell(space, first).text, PIECE_MOST_CELLS,
                                  tiling_advice(tiling, name, first).text);
            places[size++] = place;
            tiling_add_cell(tiling, other, place);
        }
    }
    if (space_wraps(space)) bring_onto_board(tiling);
    return job_spend(job, size * (size + 60));
}

bool tiling_parse_picture(Job *job, const char *name, Span text, const Board *board, Tiling *tiling) {
    const GridKind *kind = board->space.kind;
    PictureRules rules = {name, TILING_LETTERS ".#",
                          "a JSON list of pieces, or a picture in letters, digits, '.' and '#'", "hw"};
    const char *marks = NULL;
    if (!board_take_kind(job, name, &text, &kind)) return false;
    if (kind != board->space.kind)
        return JOB_REJECT(job, "%s starts with '%s:', but the board's grid is '%s:'", name, kind->name,
                          board->space.kind->name);
    if (!picture_read(job, &rules, board->space, text, &marks) ||
        !tiling_start(job, board->space, grid_cells(board->grid), tiling))
        return false;
    tiling->marks = marks;
    for (uint32_t cell = 0; cell < grid_cells(board->grid) && job_spend(job, 4); cell++) {
        char mark = marks[cell];
        if ((mark != '#') != board->is_free[cell])
            return JOB_REJECT(job, "%s has '%c' at %s, which is %s", name, mark,
                              space_name_cell(board->space, cell).text,
                              board->is_free[cell] ? "free" : "blocked");
        if (mark == '#' || mark == '.' || tiling->piece_at[cell] > 0) continue;
        if (!gather_piece(job, name, cell, tiling)) return false;
    }
    return job_ok(job);
}
