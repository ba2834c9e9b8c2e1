/* Supply ranges, boardcover_distinct and is_canonical against brute force, which lists every tiling and turns
 * it. */
#include <stdio.h>
#include <string.h>

#include "support/check.h"
#include "support/drawing.h"

enum { SIDE = 6, MOST_PIECES = 8 };

/* Per cell: 0, or the first cell of the piece that covers it, plus 1. */
typedef struct Laid {
    int piece[SIDE * SIDE];
} Laid;

static sqlite3 *db;
static Drawing board, piece, turned;
static Reference reference;
static int least[MOST_PIECES], most[MOST_PIECES], members;
static uint64_t tilings, classes;
static char pieces[1000];

/* Where a cell goes, by the tests' own turns and flips. */
static int image_of[8][SIDE * SIDE];

static void find_images(void) {
    static Drawing numbers;
    drawing_fill(&numbers, board.h, board.w, 0);
    for (int cell = 0; cell < board.h * board.w; cell++)
        numbers.cell[cell / board.w][cell % board.w] = (char)cell;
    for (int way = 0; way < 8; way++) {
        drawing_orient(&numbers, way, &turned);
        for (int cell = 0; cell < board.h * board.w; cell++)
            image_of[way][(int)turned.cell[cell / turned.w][cell % turned.w]] = cell;
    }
}

/* The piece that has this shape when it is turned that way, or -1. */
static int piece_of_image(const ReferenceShape *shape, int way) {
    static Reference one;
    drawing_fill(&piece, 12, 24, '#');
    for (int i = 0; i < shape->size; i++) piece.cell[shape->row[i]][12 + shape->column[i]] = '.';
    drawing_orient(&piece, way, &turned);
    one = (Reference){0};
    reference_add(&one, &turned, 1, -1);
    for (int i = 0; i < reference.shape_count; i++) {
        one.shapes[0].piece = reference.shapes[i].piece;
        if (memcmp(one.shapes, &reference.shapes[i], sizeof *shape) == 0) return reference.shapes[i].piece;
    }
    return -1;
}

static bool is_symmetry(int way) {
    int partner[MOST_PIECES];
    memset(partner, -1, sizeof partner);
    drawing_orient(&board, way, &turned);
    for (int row = 0; row < board.h; row++)
        if (turned.h != board.h || memcmp(turned.cell[row], board.cell[row], (size_t)board.w) != 0)
            return false;
    for (const ReferenceShape *shape = reference.shapes; shape < reference.shapes + reference.shape_count;
         shape++) {
        int own = shape->piece, other = piece_of_image(shape, way);
        if (other < 0 || least[other] != least[own] || most[other] != most[own]) return false;
        if ((most[own] >= 0 || least[own] > 0) && partner[own] >= 0 && partner[own] != other) return false;
        partner[own] = other;
    }
    return true;
}

static Laid picture(const Reference *listed, int way) {
    Laid laid = {{0}};
    for (const ReferenceMove *move = listed->moves; move < listed->moves + listed->move_count; move++) {
        const ReferenceShape *shape = &listed->shapes[move->shape];
        int cells[REFERENCE_MOST_CELLS], first = SIDE * SIDE;
        for (int i = 0; i < shape->size; i++) {
            cells[i] = image_of[way][(move->row + shape->row[i]) * board.w + move->column + shape->column[i]];
            first = MIN(first, cells[i]);
        }
        for (int i = 0; i < shape->size; i++) laid.piece[cells[i]] = first + 1;
    }
    return laid;
}

static void judge(const Reference *listed) {
    int used[MOST_PIECES] = {0};
    for (int i = 0; i < listed->move_count; i++) used[listed->shapes[listed->moves[i].shape].piece]++;
    for (int i = 0; i < listed->piece_count; i++)
        if (used[i] < least[i] || (most[i] >= 0 && used[i] > most[i])) return;
    bool is_first = true;
    Laid own = picture(listed, 0);
    for (int way = 1; way < 8 && is_first; way++) {
        Laid other = members >> way & 1 ? picture(listed, way) : own;
        is_first = memcmp(&other, &own, sizeof own) >= 0;
    }
    tilings++;
    classes += is_first;
}

/* Mirror twins and the turns of a fixed piece often get the same supply, so that a symmetry can exchange
 * them. */
static void choose_pieces(void) {
    static const char *const lists[][5] = {{"../#.", "..", "."},
                                           {"#../..#:o", "..#/#..:o", "..", ".#/.."},
                                           {"..:f", "./.:f", "."},
                                           {"../..", ".", "..."},
                                           {".#/.#/..:o", "#./#./..:o", ".", ".."},
                                           {".#/..:f", "../.#:f", "../#.:f", "#./..:f", ".."},
                                           {".../#.#", "..", ".#/..:f"}};
    const char *const *list = lists[roll(COUNT_OF(lists))];
    char *end = pieces;
    reference = (Reference){.on_tiling = judge};
    for (int i = 0; i < 5 && list[i]; i++) {
        char drawing[20] = "";
        const char *mark = strchr(list[i], ':');
        memcpy(drawing, list[i], strcspn(list[i], ":"));
        drawing_read(&piece, drawing);
        reference_add(&reference, &piece, !mark ? 8 : mark[1] == 'o' ? 4 : 1, -1);
        bool is_twin = i > 0 && mark && roll(6) > 0;
        least[i] = is_twin ? least[i - 1] : roll(2) * roll(3);
        most[i] = is_twin ? most[i - 1] : roll(2) ? -1 : MAX(least[i] + roll(2) * roll(4), 1);
        for (const char *at = drawing; *at; at++) *end++ = (char)(*at == '/' ? '/' : '.' + '#' - *at);
        end += snprintf(end, 40, most[i] < 0 ? "%s*%d..," : "%s*%d..%d,",
                        !mark            ? ""
                        : mark[1] == 'o' ? ":one-sided"
                                         : ":fixed",
                        least[i], most[i]);
    }
}

/* Blocks a few cells with all their images under one or two turns or flips. */
static void draw_board(void) {
    int h = roll_between(2, 4), ways[] = {roll(8), roll(8) * roll(2)};
    drawing_fill(&board, h, roll(2) ? h : roll_between(2, 5), '.');
    find_images();
    for (int holes = roll(3); holes > 0; holes--) board.cell[roll(board.h)][roll(board.w)] = '#';
    for (int round = 0; round < 8; round++) {
        drawing_orient(&board, ways[round % 2], &turned);
        for (int cell = 0; turned.h == board.h && cell < board.h * board.w; cell++)
            if (turned.cell[cell / board.w][cell % board.w] == '#')
                board.cell[cell / board.w][cell % board.w] = '#';
    }
}

/* The turns and flips are about the free cells' own box, so those must touch every side. */
static bool fills_its_box(void) {
    int sides = 0;
    for (int cell = 0; cell < board.h * board.w; cell++) {
        int row = cell / board.w, column = cell % board.w;
        if (board.cell[row][column] == '.')
            sides |=
                (row == 0) | (row == board.h - 1) << 1 | (column == 0) << 2 | (column == board.w - 1) << 3;
    }
    return sides == 15;
}

static void ranges_and_classes_match_brute_force(void) {
    int seen[256] = {0}, groups = 0;
    for (int round = 0; round < 2500; round++) {
        choose_pieces();
        do draw_board();
        while (!fills_its_box() || drawing_area(&board) > 16);
        members = 0;
        for (int way = 0; way < 8; way++) members |= is_symmetry(way) << way;
        tilings = classes = 0;
        reference_count(&reference, &board);
        groups += tilings > 1 && seen[members]++ == 0;
        char puzzle[1200];
        sqlite3_snprintf(sizeof puzzle, puzzle, "%d, %d, %Q, %Q", board.h, board.w, drawing_text(&board),
                         pieces);
        check_query(db, decimal(tilings), "SELECT boardcover(%s)", puzzle);
        check_query(db, decimal(classes), "SELECT boardcover_distinct(%s)", puzzle);
        check_query(
            db, decimal(tilings * (uint64_t)drawing_area(&board)),
            "SELECT ifnull(sum(tilings * json_array_length(cells)), 0) FROM boardcover_placements(%s)",
            puzzle);
        if (tilings > 300) continue;
        check_query(db, decimal(classes * 1000 + tilings),
                    "SELECT ifnull(sum(1000 * is_canonical + 1), 0) FROM boardcover_tilings(%s)", puzzle);
        check_query(db, decimal(tilings), "SELECT count(DISTINCT tiling) FROM boardcover_tilings(%s)",
                    puzzle);
        if (tilings > 10) continue;
        check_query(db, decimal(tilings), "SELECT count(DISTINCT tiling) FROM boardcover_samples(%s, 300)",
                    puzzle);
    }
    check(groups == 10, "%d of the 10 groups were seen", groups);
}

int main(void) {
    db = open_database();
    RUN(ranges_and_classes_match_brute_force);
    return sqlite3_close(db);
}
