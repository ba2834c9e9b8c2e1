/* The domino functions against a search over whole positions, which assumes nothing about their structure. */
#include <stdio.h>
#include <string.h>

#include "support/check.h"

enum { MOST_SIDE = 11, MOST_CELLS = MOST_SIDE * MOST_SIDE, MOST_POSITIONS = 200 };

/* The number of the domino on each cell, or 0. */
typedef struct Position {
    unsigned char domino[MOST_CELLS];
} Position;

static sqlite3 *db;
static int n, m, position_count, slides[MOST_POSITIONS];
static Position positions[MOST_POSITIONS];

static int neighbour(int cell, int direction) {
    const int rows[] = {-1, 0, 0, 1}, columns[] = {0, -1, 1, 0};
    int r = cell / m + rows[direction], c = cell % m + columns[direction];
    return r < 0 || r >= n || c < 0 || c >= m ? -1 : r * m + c;
}

static int hole_of(const Position *position) { return (int)strlen((const char *)position->domino); }

/* Lays dominoes along a snake, then lifts one beside the hole and lays it over the hole, many times. */
static Position random_position(void) {
    Position position = {{0}};
    for (int i = 0; i + 1 < n * m; i++)
        position.domino[i / m * m + (i / m % 2 ? m - 1 - i % m : i % m)] = (unsigned char)(i / 2 + 1);
    for (int moves = roll(3000), hole = n * m - 1; moves > 0; moves--) {
        int near = neighbour(hole, roll(4)), far = 0;
        if (near < 0) continue;
        while (far == near || position.domino[far] != position.domino[near]) far++;
        position.domino[hole] = position.domino[far];
        position.domino[hole = far] = 0;
    }
    return position;
}

static void search(Position start) {
    positions[0] = start;
    position_count = 1;
    for (int next = 0; next < position_count; next++) {
        for (int direction = 0; direction < 4; direction++) {
            Position moved = positions[next];
            int hole = hole_of(&moved), near = neighbour(hole, direction),
                far = near < 0 ? -1 : neighbour(near, direction);
            if (far < 0 || moved.domino[near] != moved.domino[far]) continue;
            moved.domino[hole] = moved.domino[far];
            moved.domino[far] = 0;
            int seen = 0;
            while (seen < position_count && memcmp(&positions[seen], &moved, sizeof moved) != 0) seen++;
            if (seen < position_count) continue;
            slides[position_count] = slides[next] + 1;
            positions[position_count++] = moved;
        }
    }
}

/* With `vary`, each domino takes a random spelling and a random end first. */
static const char *json_of(const Position *position, bool vary) {
    static const char *const forms[] = {"[%d,%d,%d,%d]", "[%d, %d, %d, %d]", "[[%d,%d],[%d,%d]]",
                                        "\n[ %d.0,\"%d\",%de0,%d ]", "{\"a\":%d,\"b\":%d,\"c\":%d,\"d\":%d}"};
    static char json[MOST_CELLS * 24];
    char *end = json;
    *end++ = '[';
    for (int domino = 1; domino <= n * m / 2; domino++) {
        int cells[2] = {0}, found = 0, first = vary ? roll(2) : 0;
        for (int cell = 0; cell < n * m; cell++)
            if (position->domino[cell] == domino) cells[first ^ found++] = cell;
        if (domino > 1) *end++ = ',';
        sqlite3_snprintf(48, end, forms[vary && roll(3) == 0 ? roll(5) : 0], cells[0] / m + 1,
                         cells[0] % m + 1, cells[1] / m + 1, cells[1] % m + 1);
        end += strlen(end);
    }
    memcpy(end, "]", 2);
    return json;
}

static void new_puzzle(void) {
    do {
        n = 2 * roll(6) + 1;
        m = 2 * roll(6) + 1;
    } while (n * m == MOST_CELLS); /* the last byte stays 0, to end the string */
    search(random_position());
}

static void reach_matches_a_search(void) {
    int partial = 0;
    for (int round = 0; round < 1000; round++) {
        new_puzzle();
        partial += position_count < (n + 1) / 2 * ((m + 1) / 2);
        check_query(db, decimal((uint64_t)position_count - 1), "SELECT domino_reach(%d, %d, %Q)", n, m,
                    json_of(positions, true));
        char want[64];
        snprintf(want, sizeof want, "%d|%d|%d", slides[position_count - 1], hole_of(positions) / m + 1,
                 hole_of(positions) % m + 1);
        check_query(db, want, "SELECT max_slides, hole_row, hole_col FROM domino_score(%d, %d, %Q)", n, m,
                    json_of(positions, true));
    }
    check(partial > 50, "only %d puzzles had less than the full reach", partial);
}

/* Each position of the search must be listed once, at its distance, and follow from its parent by the slide
 * named. */
static void positions_match_a_search(void) {
    for (int round = 0; round < 200; round++) {
        new_puzzle();
        query(db,
              "DROP TABLE IF EXISTS got; CREATE TABLE got AS SELECT *, layout FROM domino_positions(%d, %d, "
              "%Q)",
              n, m, json_of(positions, false));
        for (int i = 0; i < position_count; i++) {
            char want[64];
            snprintf(want, sizeof want, "%d|%d|%d", slides[i], hole_of(&positions[i]) / m + 1,
                     hole_of(&positions[i]) % m + 1);
            check_query(db, want, "SELECT slides, hole_row, hole_col FROM got WHERE layout = %Q",
                        json_of(&positions[i], false));
        }
        check_query(db, decimal((uint64_t)position_count - 1),
                    "SELECT count(*) FROM got AS a JOIN got AS b ON b.ordinal = a.parent "
                    "WHERE a.slides = b.slides + 1 AND a.slides >= (SELECT slides FROM got WHERE ordinal = "
                    "a.ordinal - 1) "
                    "AND json_remove(a.layout, printf('$[%%d]', a.domino - 1)) = json_remove(b.layout, "
                    "printf('$[%%d]', a.domino - 1)) "
                    "AND a.direction = CASE 2 * (b.hole_row - a.hole_row) + b.hole_col - a.hole_col "
                    "WHEN -4 THEN 'up' WHEN 4 THEN 'down' WHEN -2 THEN 'left' WHEN 2 THEN 'right' END");
    }
}

static void new_puzzles_are_valid(void) {
    for (int round = 0; round < 500; round++) {
        n = 2 * roll(8) + 1;
        m = 2 * roll(8) + 1;
        check_query(db, "'ok'", "SELECT status FROM domino_score(%d, %d, domino_random(%d, %d, %d))", n, m, n,
                    m, round);
    }
}

static void drawn_puzzles_have_their_least_reach_and_read_back(void) {
    for (int round = 0; round < 500; round++) {
        n = 2 * roll(8) + 1;
        m = 2 * roll(8) + 1;
        int least = roll((n + 1) / 2 * ((m + 1) / 2));
        check_query(
            db, "1|1",
            "SELECT domino_reach(n, m, json) >= %d, domino_reach(n, m, json) = domino_reach(n, m, picture) "
            "FROM (SELECT %d AS n, %d AS m, domino_random(%d, %d, %d, %d) AS json), domino_positions(n, m, "
            "json) LIMIT 1",
            least, n, m, n, m, roll(1000000), least);
    }
}

int main(void) {
    db = open_database();
    RUN(reach_matches_a_search);
    RUN(positions_match_a_search);
    RUN(new_puzzles_are_valid);
    RUN(drawn_puzzles_have_their_least_reach_and_read_back);
    return sqlite3_close(db);
}
