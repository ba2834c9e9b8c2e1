#include "support/drawing.h"

#include <string.h>

#include "support/check.h"

void drawing_paint(Drawing *drawing, int top, int left, int h, int w, char cell) {
    for (int r = MAX(top, 0); r < MIN(top + h, drawing->h); r++)
        for (int c = MAX(left, 0); c < MIN(left + w, drawing->w); c++) drawing->cell[r][c] = cell;
}

void drawing_fill(Drawing *drawing, int h, int w, char cell) {
    drawing->h = h;
    drawing->w = w;
    drawing_paint(drawing, 0, 0, h, w, cell);
}

void drawing_read(Drawing *drawing, const char *rows_text) {
    drawing->w = (int)strcspn(rows_text, "/");
    drawing->h = ((int)strlen(rows_text) + 1) / (drawing->w + 1);
    for (int r = 0; r < drawing->h; r++)
        for (int c = 0; c < drawing->w; c++) drawing->cell[r][c] = rows_text[r * (drawing->w + 1) + c];
}

int drawing_area(const Drawing *drawing) {
    int area = 0;
    for (int r = 0; r < drawing->h; r++)
        for (int c = 0; c < drawing->w; c++) area += drawing->cell[r][c] == '.';
    return area;
}

void drawing_random(Drawing *drawing, int h, int w, int percent, int unit) {
    drawing_fill(drawing, h, w, '.');
    for (int blocks = h * w * percent / 100; blocks > 0 || drawing_area(drawing) % unit != 0; blocks--) {
        int row = roll(h);
        drawing->cell[row][roll(w)] = '#';
    }
}

void drawing_orient(const Drawing *drawing, int orientation, Drawing *result) {
    int h = drawing->h, w = drawing->w;
    result->h = orientation % 2 ? w : h;
    result->w = orientation % 2 ? h : w;
    for (int r = 0; r < h; r++) {
        for (int source = 0; source < w; source++) {
            int c = orientation < 4 ? source : w - 1 - source;
            const int row[] = {r, c, h - 1 - r, w - 1 - c}, column[] = {c, h - 1 - r, w - 1 - c, r};
            result->cell[row[orientation % 4]][column[orientation % 4]] = drawing->cell[r][source];
        }
    }
}

const char *drawing_text(const Drawing *drawing) {
    static char text[DRAWING_SIDE * (DRAWING_SIDE + 1)];
    char *end = text;
    for (int r = 0; r < drawing->h; r++) {
        memcpy(end, drawing->cell[r], (size_t)drawing->w);
        end += drawing->w;
        *end++ = r + 1 < drawing->h ? '/' : '\0';
    }
    return text;
}

static ReferenceShape shape_of(const Drawing *piece) {
    ReferenceShape shape = {0};
    int top = 0, left = 0;
    for (int i = 0; i < piece->h * piece->w; i++) {
        int r = i / piece->w, c = i % piece->w;
        if (piece->cell[r][c] != '.') continue;
        top = shape.size == 0 ? r : top;
        left = shape.size == 0 ? c : left;
        shape.row[shape.size] = r - top;
        shape.column[shape.size++] = c - left;
    }
    return shape;
}

bool reference_add(Reference *reference, const Drawing *piece, int orientations, int supply) {
    static Drawing turned;
    int number = reference->piece_count++;
    reference->supply[number] = supply;
    for (int orientation = 0; orientation < orientations; orientation++) {
        drawing_orient(piece, orientation, &turned);
        ReferenceShape shape = shape_of(&turned);
        int twin = 0;
        for (; twin < reference->shape_count; twin++) {
            shape.piece = reference->shapes[twin].piece;
            if (memcmp(&shape, &reference->shapes[twin], sizeof shape) == 0) break;
        }
        if (twin == reference->shape_count) {
            shape.piece = number;
            reference->shapes[reference->shape_count++] = shape;
        } else if (shape.piece != number && (supply >= 0 || reference->supply[shape.piece] >= 0)) {
            return false;
        }
    }
    return true;
}

void reference_add_l_tromino(Reference *reference) {
    static Drawing piece;
    drawing_read(&piece, ".#/..");
    reference_add(reference, &piece, 8, -1);
}

/* Walks at random, and crops to the cells that it has visited. */
static void draw_piece(Drawing *piece, int steps) {
    int rows[REFERENCE_MOST_CELLS] = {0}, columns[REFERENCE_MOST_CELLS] = {0}, top = 0, left = 0, bottom = 0,
        right = 0;
    for (int i = 1; i <= steps; i++) {
        int from = roll(i), step = 2 * roll(2) - 1, is_vertical = roll(2);
        rows[i] = rows[from] + (is_vertical ? step : 0);
        columns[i] = columns[from] + (is_vertical ? 0 : step);
        top = MIN(top, rows[i]), bottom = MAX(bottom, rows[i]);
        left = MIN(left, columns[i]), right = MAX(right, columns[i]);
    }
    drawing_fill(piece, bottom - top + 1, right - left + 1, '#');
    for (int i = 0; i <= steps; i++) piece->cell[rows[i] - top][columns[i] - left] = '.';
}

/* Only the first `limited` pieces may have a supply. */
static const char *random_pieces(Reference *reference, int count, int limited, int least_size) {
    static char text[1000];
    static Drawing piece;
    static const char *const marks[] = {"", ":one-sided", ":fixed"};
    const int orientations[] = {8, 4, 1};
    memset(reference, 0, sizeof *reference);
    char *end = text;
    for (int i = 0; i < count; i++) {
        int mark = roll(2) ? 0 : roll(3), supply = i < limited && roll(2) ? roll(5) : -1;
        do draw_piece(&piece, roll(5 + least_size));
        while (drawing_area(&piece) < least_size);
        if (!reference_add(reference, &piece, orientations[mark], supply))
            return random_pieces(reference, count, limited, least_size);
        for (const char *at = drawing_text(&piece); *at; at++)
            *end++ = (char)(*at == '/' ? '/' : '.' + '#' - *at);
        sqlite3_snprintf(30, end, supply < 0 ? "%s," : "%s*%d,", marks[mark], supply);
        end += strlen(end);
    }
    return text;
}

const char *reference_random(Reference *reference, bool limited) {
    return random_pieces(reference, roll_between(1, 4), limited ? 4 : 0, 1);
}

const char *reference_random_many(Reference *reference, int least_size) {
    return random_pieces(reference, roll_between(6, 10), 2, least_size);
}

void reference_scatter(Reference *reference, Drawing *board, int h, int w, int tries) {
    static Drawing vacant;
    int supply[REFERENCE_MOST_SHAPES];
    memcpy(supply, reference->supply, sizeof supply);
    drawing_fill(&vacant, h, w, '.');
    drawing_fill(board, h, w, '#');
    for (; tries > 0; tries--) {
        int cell = roll(h * w);
        ReferenceMove move = {roll(reference->shape_count), cell / w, cell % w};
        if (!reference_fits(reference, &vacant, move)) continue;
        reference_paint(reference, &vacant, move, '#');
        reference_paint(reference, board, move, '.');
        reference->supply[reference->shapes[move.shape].piece]--;
    }
    memcpy(reference->supply, supply, sizeof supply);
}

bool reference_fits(const Reference *reference, const Drawing *board, ReferenceMove move) {
    const ReferenceShape *shape = &reference->shapes[move.shape];
    for (int i = 0; i < shape->size; i++) {
        int r = move.row + shape->row[i], c = move.column + shape->column[i];
        if (r >= board->h || c < 0 || c >= board->w || board->cell[r][c] != '.') return false;
    }
    return reference->supply[shape->piece] != 0;
}

void reference_paint(const Reference *reference, Drawing *board, ReferenceMove move, char cell) {
    const ReferenceShape *shape = &reference->shapes[move.shape];
    for (int i = 0; i < shape->size; i++)
        board->cell[move.row + shape->row[i]][move.column + shape->column[i]] = cell;
}

static uint64_t count_from(Reference *reference, Drawing *board, int cell) {
    while (cell < board->h * board->w && board->cell[cell / board->w][cell % board->w] != '.') cell++;
    if (cell == board->h * board->w) {
        for (int piece = 0; piece < reference->piece_count; piece++)
            if (reference->supply[piece] > 0) return 0;
        if (reference->on_tiling) reference->on_tiling(reference);
        return 1;
    }
    uint64_t total = 0;
    for (ReferenceMove move = {0, cell / board->w, cell % board->w}; move.shape < reference->shape_count;
         move.shape++) {
        if (!reference_fits(reference, board, move)) continue;
        int *supply = &reference->supply[reference->shapes[move.shape].piece];
        reference_paint(reference, board, move, '#');
        reference->moves[reference->move_count++] = move;
        --*supply;
        total += count_from(reference, board, cell);
        ++*supply;
        reference->move_count--;
        reference_paint(reference, board, move, '.');
    }
    return total;
}

uint64_t reference_count(Reference *reference, Drawing *board) { return count_from(reference, board, 0); }
