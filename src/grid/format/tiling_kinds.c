/* Which piece is which: the names and letters of a tiling's pieces. */
#include "grid/format/tiling.h"

enum { LETTER_COUNT = sizeof TILING_LETTERS - 1 };

char *tiling_kind_letters(Job *job, const PieceSet *set) {
    char *letters = job_zalloc(job, set->piece_count, 1);
    bool is_taken[LETTER_COUNT] = {0};
    if (!letters || !job_spend(job, 20 * set->piece_count)) return NULL;
    const char *all = TILING_LETTERS;
    for (size_t kind = 0; kind < set->piece_count; kind++) {
        const char *own = memchr(all, set->pieces[kind].name[0], LETTER_COUNT);
        if (!own || is_taken[own - all]) continue;
        is_taken[own - all] = true;
        letters[kind] = *own;
    }
    for (size_t kind = 0, spare = 0; kind < set->piece_count; kind++) {
        while (spare < LETTER_COUNT && is_taken[spare]) spare++;
        if (letters[kind] == '\0' && spare < LETTER_COUNT) letters[kind] = all[spare++];
    }
    return letters;
}

void tiling_print_names(Text *json, const Tiling *tiling) {
    text_char(json, '[');
    for (size_t i = 0; i < tiling->pieces && job_spend(json->job, 20); i++) {
        text_string(json, i == 0 ? "\"" : ",\"");
        pieces_print_name(json, tiling->set, tiling->shapes[i]);
        text_char(json, '"');
    }
    text_char(json, ']');
}

bool tiling_print_kinds(Text *text, const Tiling *tiling) {
    if (tiling->set->piece_count > LETTER_COUNT)
        return JOB_REJECT(text->job,
                          "piece_picture has letters for %d kinds of piece, not %zu; use piece_names",
                          LETTER_COUNT, tiling->set->piece_count);
    const char *letters = tiling_kind_letters(text->job, tiling->set);
    for (size_t cell = 0; letters && cell < grid_cells(tiling->grid) && job_ok(text->job); cell++) {
        uint32_t piece = tiling->piece_at[cell];
        if (cell > 0 && cell % tiling->grid.width == 0) text_char(text, '\n');
        text_char(text,
                  (char)(piece > 0 ? letters[tiling_kind(tiling, piece)] : tiling_bare_mark(tiling, cell)));
    }
    return job_ok(text->job);
}
