#include "grid/format/tiling.h"

enum { LETTERS = 26, MOST_COLOURS = 2 * LETTERS };

bool tiling_start(Job *job, Grid grid, size_t cells, Tiling *tiling) {
    *tiling =
        (Tiling){grid, job_zalloc(job, grid_cells(grid), sizeof(uint32_t)),
                 job_alloc(job, cells, sizeof(uint32_t)), job_alloc(job, cells + 1, sizeof(uint32_t)), 0};
    if (!tiling->piece_at || !tiling->cells || !tiling->ends) return false;
    tiling->ends[0] = 0;
    return true;
}

bool tiling_of(Job *job, const Scene *scene, const Placements *some, const Placements *more, Tiling *tiling) {
    size_t cells = grid_cells(scene->grid), used = 0;
    uint16_t *shape_at = job_zalloc(job, cells, sizeof *shape_at); /* plus 1 */
    if (!shape_at || !tiling_start(job, scene->grid, cells, tiling)) return false;
    for (size_t i = 0; i < some->count + more->count && job_spend(job, 3); i++) {
        Placement placement = i < more->count ? more->items[i] : some->items[i - more->count];
        shape_at[placement.anchor] = (uint16_t)(placement.shape + 1);
    }
    for (uint32_t cell = 0; cell < cells && job_spend(job, 5); cell++) {
        if (shape_at[cell] == 0) continue;
        uint16_t number = shape_at[cell] - 1;
        const Shape *shape = &scene->pieces->shapes[number];
        shape_at[tiling->pieces++] = number; /* reuses an entry that has been read */
        for (size_t i = 0; i < shape->size; i++) {
            tiling->cells[used] = cell + shape_offset(shape, scene->grid, i);
            tiling->piece_at[tiling->cells[used++]] = tiling->pieces;
        }
        tiling->ends[tiling->pieces] = (uint32_t)used;
    }
    tiling->set = scene->pieces;
    tiling->shapes = shape_at;
    return job_ok(job);
}

void tiling_print_piece(Text *json, Grid grid, const uint32_t *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        text_string(json, i == 0 ? "[[" : "],[");
        text_number(json, cells[i] / grid.width + 1);
        text_char(json, ',');
        text_number(json, cells[i] % grid.width + 1);
    }
    text_string(json, "]]");
}

void tiling_print(Text *json, const Tiling *tiling) {
    text_char(json, '[');
    for (size_t i = 0; i < tiling->pieces && job_ok(json->job); i++) {
        if (i > 0) text_char(json, ',');
        tiling_print_piece(json, tiling->grid, tiling->cells + tiling->ends[i],
                           tiling->ends[i + 1] - tiling->ends[i]);
    }
    text_char(json, ']');
}

/* A bit for the colour of each earlier piece around the cell. */
static uint64_t colours_around(const Tiling *tiling, const uint8_t *colours, uint32_t cell) {
    uint32_t width = tiling->grid.width, row = cell / width, column = cell % width;
    uint64_t taken = 0;
    for (size_t r = row - (row > 0); r <= MIN(row + 1, tiling->grid.height - 1); r++) {
        for (size_t c = column - (column > 0); c <= MIN(column + 1, width - 1); c++) {
            uint32_t other = tiling->piece_at[r * width + c];
            if (other > 0 && other < tiling->piece_at[cell]) taken |= (uint64_t)1 << colours[other];
        }
    }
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
    for (size_t cell = 0; cell < grid_cells(tiling->grid) && job_ok(text->job); cell++) {
        uint32_t piece = tiling->piece_at[cell];
        bool is_gap = tiling->is_open && tiling->is_open[cell];
        if (cell > 0 && cell % tiling->grid.width == 0) text_char(text, '\n');
        text_char(text, (char)(piece > 0 ? letters[piece] : is_gap ? '.' : '#'));
    }
}

void tiling_print_letters(Text *text, const Tiling *tiling) {
    uint8_t *colours = tiling_colours(text->job, tiling, LETTERS);
    if (!colours) return;
    for (size_t piece = 1; piece <= tiling->pieces; piece++)
        colours[piece] = (uint8_t)(colours[piece] + (colours[piece] < LETTERS ? 'A' : 'a' - LETTERS));
    tiling_print_picture(text, tiling, (const char *)colours);
}
