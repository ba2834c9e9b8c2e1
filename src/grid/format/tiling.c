/* Builds a Tiling, and prints it as JSON or as a picture in letters. */
#include "grid/format/format.h"

enum { ALPHABET = 26, MOST_COLOURS = 2 * ALPHABET, LETTER_COUNT = sizeof TILING_LETTERS - 1 };

bool tiling_start(Job *job, Space space, size_t cells, Tiling *tiling) {
    size_t all = rect_cells(space_stacked(space));
    *tiling = (Tiling){space, .piece_at = job_zalloc(job, all, sizeof(uint32_t)),
                       .cells = job_alloc(job, cells, sizeof(uint32_t)),
                       .ends = job_zalloc(job, cells + 2, sizeof(uint32_t))};
    if (space_wraps(space)) tiling->point_at = job_alloc(job, all, sizeof(Point));
    return tiling->piece_at && tiling->cells && tiling->ends && job_ok(job);
}

void tiling_add_cell(Tiling *tiling, uint32_t cell, Point point) {
    size_t at = tiling->ends[tiling->pieces]++;
    tiling->piece_at[cell] = tiling->pieces;
    if (tiling->point_at) tiling->point_at[cell] = point;
    for (; at > tiling->ends[tiling->pieces - 1]; at--) {
        uint32_t before = tiling->cells[at - 1];
        if (tiling->point_at ? points_compare(tiling->point_at[before], point) < 0 : before < cell) break;
        tiling->cells[at] = before;
    }
    tiling->cells[at] = cell;
}

static void add_option(Tiling *tiling, const Puzzle *puzzle, Option option) {
    const Shape *shape = &puzzle->pieces->shapes[option.shape];
    Point origin = tiling->point_at ? puzzle_origin(puzzle, option) : (Point){0};
    tiling_start_piece(tiling);
    for (size_t i = 0; i < shape->size; i++) {
        Point point = point_plus(origin, shape->cell[i]);
        uint32_t cell = option.anchor + shape_offset(shape, space_layer(tiling->space), i);
        if (tiling->point_at) space_cell(puzzle->board.space, point, &cell);
        tiling_add_cell(tiling, cell, point);
    }
}

bool tiling_of(Job *job, const Puzzle *puzzle, const Options *laid, Tiling *tiling) {
    size_t cells = rect_cells(puzzle->board.rect), count = laid->count;
    uint32_t *index_at = job_zalloc(job, cells, sizeof *index_at); /* plus 1, by first cell */
    uint16_t *shapes = job_alloc(job, count, sizeof *shapes);
    if (!index_at || !shapes || !tiling_start(job, puzzle->board.space, cells, tiling)) return false;
    for (uint32_t i = 0; i < count && job_spend(job, 3); i++) {
        Option option = puzzle_placement(puzzle, laid->items[i]);
        if (tiling->point_at) space_cell(puzzle->board.space, puzzle_origin(puzzle, option), &option.anchor);
        index_at[option.anchor] = i + 1;
    }
    for (uint32_t cell = 0; cell < cells && job_spend(job, 5); cell++) {
        if (index_at[cell] == 0) continue;
        Option option = puzzle_placement(puzzle, laid->items[index_at[cell] - 1]);
        shapes[tiling->pieces] = (uint16_t)option.shape;
        add_option(tiling, puzzle, option);
    }
    job_free(job, index_at);
    tiling->set = puzzle->pieces;
    tiling->shapes = shapes;
    return job_ok(job);
}

void point_print(Text *json, Space space, Point point) {
    const int64_t numbers[] = {point.row + 1, point.column + 1, point.layer + 1};
    text_numbers(json, numbers, lattice_is_solid(space.grid->lattice) ? 3 : 2);
}

void tiling_print_placement(Text *json, const Puzzle *puzzle, Option option) {
    option = puzzle_placement(puzzle, option);
    const Shape *shape = &puzzle->pieces->shapes[option.shape];
    Point origin = puzzle_origin(puzzle, option);
    for (size_t i = 0; i < shape->size; i++) {
        text_char(json, i == 0 ? '[' : ',');
        point_print(json, puzzle->board.space, point_plus(origin, shape->cell[i]));
    }
    text_char(json, ']');
}

void tiling_print(Text *json, const Tiling *tiling) {
    text_char(json, '[');
    for (size_t piece = 0; piece < tiling->pieces && job_ok(json->job); piece++) {
        if (piece > 0) text_char(json, ',');
        for (size_t first = tiling->ends[piece], i = first; i < tiling->ends[piece + 1]; i++) {
            text_char(json, i == first ? '[' : ',');
            point_print(json, tiling->space, tiling_point(tiling, tiling->cells[i]));
        }
        text_char(json, ']');
    }
    text_char(json, ']');
}

static uint64_t colour_if_earlier(const Tiling *tiling, const uint8_t *colours, size_t other, uint32_t cell) {
    uint32_t piece = tiling->piece_at[other];
    return piece > 0 && piece < tiling->piece_at[cell] ? (uint64_t)1 << colours[piece] : 0;
}

/* A bit for the colour of each earlier piece around the cell. */
static uint64_t colours_around(const Tiling *tiling, const uint8_t *colours, uint32_t cell) {
    uint32_t width = tiling->space.columns, beside[MOST_SIDES];
    uint64_t taken = 0;
    if (!space_is_flat_squares(tiling->space)) {
        for (size_t i = space_neighbours(tiling->space, cell, beside); i-- > 0;)
            taken |= colour_if_earlier(tiling, colours, beside[i], cell);
        return taken;
    }
    Box box = box_around(space_layer(tiling->space), cell, 1);
    for (size_t row = box.top; row < box.top + box.size.height; row++)
        for (size_t column = box.left; column < box.left + box.size.width; column++)
            taken |= colour_if_earlier(tiling, colours, row * width + column, cell);
    return taken;
}

uint8_t *tiling_colours(Job *job, const Tiling *tiling, unsigned palette) {
    uint8_t *colours = job_zalloc(job, tiling->pieces + 1, 1);
    for (uint32_t piece = 1; colours && piece <= tiling->pieces; piece++) {
        uint64_t taken = 0;
        for (size_t i = tiling->ends[piece - 1]; i < tiling->ends[piece]; i++)
            taken |= colours_around(tiling, colours, tiling->cells[i]);
        for (unsigned tries = 0; tries < MOST_COLOURS; tries++) {
            colours[piece] = (uint8_t)(tries < palette ? (piece - 1 + tries) % palette : tries);
            if (!(taken >> colours[piece] & 1)) break;
        }
        if (!job_spend(job, 30 * (tiling->ends[piece] - tiling->ends[piece - 1]))) return NULL;
    }
    return colours;
}

void tiling_print_picture(Text *text, const Tiling *tiling, const char *letters) {
    Rect rect = space_stacked(tiling->space);
    for (size_t row = 0, cell = 0; row < rect.height; row++) {
        if (row > 0) text_string(text, row % tiling->space.rows == 0 ? "\n\n" : "\n");
        char *out = text_extend(text, rect.width);
        if (!out) return;
        for (size_t column = 0; column < rect.width; column++, cell++) {
            out[column] = tiling->is_open && tiling->is_open[cell] ? '.' : '#';
            if (tiling->piece_at[cell] > 0) out[column] = letters[tiling->piece_at[cell]];
        }
    }
}

char *tiling_letters(Job *job, const Tiling *tiling) {
    uint8_t *colours = tiling_colours(job, tiling, ALPHABET);
    for (size_t piece = 1; colours && piece <= tiling->pieces; piece++)
        colours[piece] = (uint8_t)(colours[piece] + (colours[piece] < ALPHABET ? 'A' : 'a' - ALPHABET));
    return (char *)colours;
}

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
