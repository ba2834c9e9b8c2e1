/* A tiling typed as a picture: the board, with each piece drawn in a letter. */
#include <stdio.h>

#include "base/json.h"
#include "grid/format/tiling.h"

static bool is_letter(uint32_t character) {
    return character > 0 && character < 128 && strchr(TILING_LETTERS, (int)character);
}

/* `marks` gets a byte for each cell. `plain` gets the text with '.' for each letter, which is a rows_text. */
static bool take_marks(const char *name, Span text, Text *marks, Text *plain) {
    for (size_t at = 0, next = 0; at < text.length && job_spend(marks->job, 30); at = next) {
        uint32_t character = span_next(text, &next);
        bool is_mark = is_letter(character) || character == '.' || character == '#';
        if (is_mark) {
            text_char(marks, (char)character);
        } else if (character == ELLIPSIS) {
            text_string(marks, "...");
        } else if (character == '\\' && next < text.length &&
                   (text.bytes[next] == 'n' || text.bytes[next] == 'r')) {
            next++;
        } else if (!is_blank(character) && !board_is_separator(character)) {
            return JOB_REJECT(marks->job,
                              "%s has %s, but is a JSON list of pieces, or a picture in letters, digits, "
                              "'.' and '#'",
                              name, span_quote_character(text, at).text);
        }
        text_append(plain, is_mark ? span_of(".") : span_slice(text, at, next));
    }
    return job_ok(marks->job);
}

/* The board's own parser judges the rows, so that both split alike. */
static bool check_picture_rows(Job *job, const char *name, Grid grid, Span plain) {
    Board unused;
    return board_parse(job, grid, plain, &unused) ||
           (job->failure.status == STATUS_BAD_INPUT &&
            job_explain(job, "%s is not a picture of this board: ", name));
}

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

/* Adds the cells that have the letter of `first`, and are connected to it, as the next piece. */
static bool gather_piece(Job *job, const char *name, const char *marks, uint32_t first, Tiling *tiling) {
    uint32_t *cells = tiling->cells + tiling->ends[tiling->pieces], size = 1;
    tiling->piece_at[cells[0] = first] = ++tiling->pieces;
    for (size_t i = 0; i < size; i++) {
        uint32_t beside[4];
        for (size_t side = grid_neighbours(tiling->grid, cells[i], beside); side-- > 0;) {
            uint32_t other = beside[side];
            if (marks[other] != marks[first] || tiling->piece_at[other] > 0) continue;
            if (size == PIECE_MOST_CELLS)
                return JOB_REJECT(job, "piece %u of %s, at " CELL_FORMAT ", has more than %d cells%s",
                                  tiling->pieces, name, CELL_ARGUMENTS(tiling->grid, first), PIECE_MOST_CELLS,
                                  tiling_advice(tiling, name, first).text);
            tiling->piece_at[cells[size++] = other] = tiling->pieces;
        }
    }
    for (size_t i = 1; i < size; i++) tiling_insert_cell(cells, i, cells[i]);
    tiling->ends[tiling->pieces] = tiling->ends[tiling->pieces - 1] + size;
    return job_spend(job, (size_t)size * (size + 20));
}

bool tiling_parse_picture(Job *job, const char *name, Span text, const Board *board, Tiling *tiling) {
    Grid grid = board->grid;
    Text marks = {.job = job}, plain = {.job = job};
    if ((text.bytes[0] == '[' && !json_join_lines(job, name, &text)) ||
        !take_marks(name, text, &marks, &plain))
        return false;
    if (marks.length == 0) return JOB_REJECT(job, "%s is a picture with no cells", name);
    if (!check_picture_rows(job, name, grid, text_span(&plain)) ||
        !tiling_start(job, grid, marks.length, tiling))
        return false;
    ASSERT(marks.length == grid_cells(grid));
    tiling->marks = marks.bytes;
    for (uint32_t cell = 0; cell < marks.length && job_spend(job, 4); cell++) {
        char mark = marks.bytes[cell];
        if ((mark != '#') != board->is_free[cell])
            return JOB_REJECT(job, "%s has '%c' at " CELL_FORMAT ", which is %s", name, mark,
                              CELL_ARGUMENTS(grid, cell), board->is_free[cell] ? "free" : "blocked");
        if (mark == '#' || mark == '.' || tiling->piece_at[cell] > 0) continue;
        if (!gather_piece(job, name, marks.bytes, cell, tiling)) return false;
    }
    return job_ok(job);
}
