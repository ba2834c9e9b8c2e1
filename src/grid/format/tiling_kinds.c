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
    const char *by_kind = tiling_kind_letters(text->job, tiling->set);
    char *letters = job_alloc(text->job, tiling->pieces + 1, 1);
    if (!by_kind || !letters) return false;
    for (uint32_t piece = 1; piece <= tiling->pieces; piece++)
        letters[piece] = by_kind[tiling_kind(tiling, piece)];
    tiling_print_picture(text, tiling, letters);
    return job_ok(text->job);
}
