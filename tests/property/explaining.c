/* Tilings, options, samples and new boards, against brute force. */
#include <stdio.h>
#include <string.h>

#include "support/check.h"
#include "support/drawing.h"

static sqlite3 *db;
static Drawing board, rest;
static Reference reference;
static char puzzle[2000], placed[400];
static ReferenceMove played[2];
static int played_count;

static void print_move(char *json, ReferenceMove move) {
    const ReferenceShape *shape = &reference.shapes[move.shape];
    for (int i = 0; i < shape->size; i++)
        sqlite3_snprintf(30, json + strlen(json), "%s[%d,%d]%s", i == 0 ? "[" : ",",
                         move.row + shape->row[i] + 1, move.column + shape->column[i] + 1,
                         i + 1 == shape->size ? "]" : "");
}

static void print_moves(char *json, const ReferenceMove *moves, int count) {
    char *end = json;
    for (int i = 0; i < count; i++) {
        memcpy(end, i == 0 ? "[" : ",", 2);
        print_move(end, moves[i]);
        end += strlen(end);
    }
    sqlite3_snprintf(3, end, count == 0 ? "[]" : "]");
}

/* Stores the tiling with the played pieces in it, all in the order of their first cells. */
static void store_tiling(const Reference *found) {
    ReferenceMove moves[64];
    char json[2000];
    int count = 0;
    for (int cell = 0; cell < board.h * board.w; cell++) {
        for (int i = 0; i < played_count + found->move_count; i++) {
            ReferenceMove move = i < played_count ? played[i] : found->moves[i - played_count];
            if (move.row * board.w + move.column == cell) moves[count++] = move;
        }
    }
    print_moves(json, moves, count);
    query(db, "INSERT INTO want VALUES (%Q)", json);
}

static void store_places(void) {
    for (int i = 0; i < rest.h * rest.w * reference.shape_count; i++) {
        int cell = i / reference.shape_count;
        ReferenceMove move = {i % reference.shape_count, cell / rest.w, cell % rest.w};
        char json[200] = "";
        print_move(json, move);
        if (reference_fits(&reference, &rest, move)) query(db, "INSERT INTO places VALUES (%Q)", json);
    }
}

/* A random puzzle with a few tilings or none. Fills `want` with them, and `places` with where pieces fit. */
static uint64_t new_puzzle(int most_played) {
    uint64_t count = 0;
    do {
        const char *pieces = reference_random(&reference, roll(2));
        int h = roll_between(1, 4), w = roll_between(1, 16 / h);
        roll(4) ? reference_scatter(&reference, &board, h, w, 10 * h * w)
                : drawing_random(&board, h, w, roll(20), 1);
        sqlite3_snprintf(sizeof puzzle, puzzle, "%d, %d, %Q, %Q", h, w, drawing_text(&board), pieces);
        rest = board;
        played_count = 0;
        for (int tries = roll(5); tries > 0 && played_count < most_played; tries--) {
            int cell = roll(h * w);
            ReferenceMove move = {roll(reference.shape_count), cell / w, cell % w};
            if (!reference_fits(&reference, &rest, move)) continue;
            reference_paint(&reference, &rest, played[played_count++] = move, '#');
            reference.supply[reference.shapes[move.shape].piece]--;
        }
        count = reference_count(&reference, &rest);
    } while (count > 150 || (count < 2 && roll(3) > 0));
    print_moves(placed, played, played_count);
    query(db, "DELETE FROM want; DELETE FROM places");
    reference.on_tiling = store_tiling;
    reference_count(&reference, &rest);
    store_places();
    return count;
}

static void tilings_are_those_of_brute_force(void) {
    for (int round = 0; round < 500; round++) {
        char want[80];
        int count = (int)new_puzzle(2);
        snprintf(want, sizeof want, "%d|%d|%d|%d", count, count, count, count);
        check_query(db, want,
                    "SELECT count(*), count(DISTINCT CASE WHEN tiling IN want THEN tiling END), "
                    "ifnull(max(ordinal), 0), "
                    "(SELECT tilings FROM boardcover_score(%s, %Q)) FROM boardcover_tilings(%s, %Q)",
                    puzzle, placed, puzzle, placed);
    }
}

static void placements_count_the_tilings_that_use_them(void) {
    for (int round = 0; round < 500; round++) {
        int count = (int)new_puzzle(2);
        check_query(db, "no rows",
                    "WITH got AS (SELECT cells, tilings, round(share, 9), forced FROM "
                    "boardcover_placements(%s, %Q)), "
                    "uses(cells, n) AS (SELECT cells, (SELECT count(*) FROM want WHERE instr(tiling, cells)) "
                    "FROM places), "
                    "wanted AS (SELECT cells, n, round(1.0 * n / %d, 9), n > 0 AND n = %d FROM uses) "
                    "SELECT * FROM (SELECT * FROM got EXCEPT SELECT * FROM wanted) UNION ALL SELECT * FROM "
                    "(SELECT * FROM wanted EXCEPT SELECT * FROM got)",
                    puzzle, placed, count, count);
    }
}

/* With 25 draws per tiling, the chance of missing a given one is e^-25. */
static void samples_reach_every_tiling_and_nothing_else(void) {
    for (int round = 0; round < 200; round++) {
        char want[80];
        int count = (int)new_puzzle(0);
        snprintf(want, sizeof want, "%d|%d", count, count == 0 ? 0 : 25 * count + 1);
        check_query(db, want,
                    "SELECT count(DISTINCT tiling), count(CASE WHEN tiling IN want THEN 1 END) FROM "
                    "boardcover_samples(%s, %d, %d)",
                    puzzle, 25 * count + 1, round);
    }
}

/* A lower limit cuts the replay into more chapters, and the draws into more batches. */
static void memory_limit_changes_no_result(void) {
    static const char *const queries[] = {
        "SELECT group_concat(tiling) FROM boardcover_samples(9, 60, boardcover_rect(9, 60), NULL, 200, 5)",
        "SELECT group_concat(cells || tilings || share) FROM boardcover_placements(9, 60, boardcover_rect(9, "
        "60))",
    };
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        query(db, "%s", queries[i]);
        check(strlen(last_query()) > 50000, "got %s", last_query());
        check_query(db, last_query(), "SELECT tiling_setting('memory_limit', '2 MiB'); %s", queries[i]);
        query(db, "SELECT tiling_setting('memory_limit', '2 GiB')");
    }
}

/* Past brute force, an option's count must equal that of the board with the piece played. */
static void long_counts_agree_with_playing_the_piece(void) {
    for (int round = 0; round < 6; round++) {
        drawing_fill(&board, 6, 110, '.');
        for (int wall = 0; wall < round; wall++) drawing_paint(&board, 0, roll_between(1, 26) * 4, 6, 2, '#');
        sqlite3_snprintf(sizeof puzzle, puzzle, "6, 110, %Q, NULL", drawing_text(&board));
        check_query(
            db, "20|20|1",
            "SELECT count(*), sum(p.tilings IS s.tilings), max(length(s.tilings)) > 30 "
            "FROM (SELECT * FROM boardcover_placements(%s) ORDER BY substr(share, 6) DESC LIMIT 20) AS p, "
            "boardcover_score(%s, '[' || cells || ']') AS s",
            puzzle, puzzle);
    }
}

/* Pearson's statistic has a mean of 161 and a deviation of 18 here. These bounds are five deviations out. */
static void samples_are_uniform(void) {
    check_query(db, "162|1",
                "SELECT count(*), sum((n - 200.0) * (n - 200) / 200) BETWEEN 80 AND 260 FROM "
                "(SELECT count(*) AS n FROM boardcover_samples(6, 6, boardcover_rect(6, 6), NULL, 162 * 200, "
                "%d) GROUP BY tiling)",
                roll(1000));
    /* With a count of two limbs, each place must still be drawn as often as its share says, within five
     * deviations. */
    check_query(
        db, "0",
        "CREATE TEMP TABLE drawn AS SELECT tiling FROM boardcover_samples(6, 48, boardcover_rect(6, 48), "
        "NULL, 1500, %d);"
        "SELECT sum((n - 1500 * share) * (n - 1500 * share) > 25 * 1500 * share * (1 - share) + 9) FROM "
        "(SELECT share, (SELECT count(*) FROM drawn WHERE instr(tiling, cells)) AS n FROM "
        "boardcover_placements(6, 48, boardcover_rect(6, 48)) WHERE rowid %% 7 = 0)",
        roll(1000));
}

static void pictures_give_touching_pieces_different_letters(void) {
    for (int round = 0; round < 20; round++) {
        check_query(db, "0|0|1",
                    "WITH t AS (SELECT * FROM boardcover_samples(5, 40, boardcover_rect(5, 40), "
                    "'tetrominoes, I1', 1, %d)), "
                    "c AS (SELECT p.key AS piece, json_extract(x.value, '$[0]') AS r, json_extract(x.value, "
                    "'$[1]') AS k FROM t, json_each(tiling) AS p, json_each(p.value) AS x), "
                    "l AS (SELECT c.*, substr(picture, (r - 1) * 41 + k, 1) AS letter FROM c, t) "
                    "SELECT sum((a.piece = b.piece) <> (a.letter = b.letter)), sum(a.letter NOT GLOB "
                    "'[A-Za-z]'), count(*) > 200 "
                    "FROM l AS a, l AS b WHERE abs(a.r - b.r) <= 1 AND abs(a.k - b.k) <= 1",
                    round);
    }
}

static int flood(int r, int c) {
    if (r < 0 || c < 0 || r >= rest.h || c >= rest.w || rest.cell[r][c] != '.') return 0;
    rest.cell[r][c] = '#';
    return 1 + flood(r - 1, c) + flood(r + 1, c) + flood(r, c - 1) + flood(r, c + 1);
}

static void new_boards_are_connected_and_have_a_tiling(void) {
    int made = 0;
    for (int round = 0; round < 200; round++) {
        const char *pieces = reference_random(&reference, round % 2);
        int h = roll_between(2, 7), w = roll_between(2, 7), area = roll_between(1, MIN(h * w, 14));
        char text[100];
        snprintf(text, sizeof text, "%s",
                 query(db, "SELECT boardcover_random(%d, %d, %d, %d, %Q)", h, w, area, round, pieces));
        if (text[0] != '\'') continue;
        made++;
        text[strlen(text) - 1] = '\0';
        drawing_read(&board, text + 1);
        rest = board;
        int first = (int)strcspn(text + 1, ".");
        check(board.h == h && board.w == w && drawing_area(&board) == area &&
                  flood(first / (w + 1), first % (w + 1)) == area && reference_count(&reference, &board) > 0,
              "%s with %s", text, pieces);
    }
    check(made > 60, "only %d boards were made", made);
}

int main(void) {
    db = open_database();
    query(db, "CREATE TABLE want(tiling PRIMARY KEY); CREATE TABLE places(cells)");
    RUN(tilings_are_those_of_brute_force);
    RUN(placements_count_the_tilings_that_use_them);
    RUN(samples_reach_every_tiling_and_nothing_else);
    RUN(memory_limit_changes_no_result);
    RUN(long_counts_agree_with_playing_the_piece);
    RUN(samples_are_uniform);
    RUN(pictures_give_touching_pieces_different_letters);
    RUN(new_boards_are_connected_and_have_a_tiling);
    return sqlite3_close(db);
}
