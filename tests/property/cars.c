/* Cars against a search over whole pictures, which moves letters and knows nothing of lanes or keys. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/check.h"

enum { MOST_SIDE = 12, MOST_CELLS = MOST_SIDE * MOST_SIDE, MOST_POSITIONS = 400 };
static const char LETTERS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz";

typedef struct Picture {
    char mark[MOST_CELLS + 1];
} Picture;

static sqlite3 *db;
static int n, m, car_count, position_count, distance[MOST_POSITIONS];
static Picture positions[MOST_POSITIONS];

/* By one cell; `way` is 1 for right or down, and -1 for left or up. */
static bool slide(Picture *picture, char letter, int way) {
    int first = (int)(strchr(picture->mark, letter) - picture->mark),
        last = (int)(strrchr(picture->mark, letter) - picture->mark), step = first / m == last / m ? 1 : m;
    int to = way > 0 ? last + step : first - step;
    if (to < 0 || to >= n * m || (first / m == last / m && to / m != first / m) || picture->mark[to] != '.')
        return false;
    picture->mark[to] = letter;
    picture->mark[way > 0 ? first : last] = '.';
    return true;
}

static bool visit(const Picture *picture, int steps) {
    for (int seen = 0; seen < position_count; seen++)
        if (strcmp(positions[seen].mark, picture->mark) == 0) return true;
    if (position_count == MOST_POSITIONS) return false;
    distance[position_count] = steps;
    positions[position_count++] = *picture;
    return true;
}

/* From positions[0], where a step takes one car up to `stride` cells. False if there are too many
 * positions. */
static bool search(int stride) {
    position_count = 1;
    for (int next = 0; next < position_count; next++) {
        for (int i = 0; i < 2 * car_count; i++) {
            Picture moved = positions[next];
            for (int cells = 0; cells < stride && slide(&moved, LETTERS[i / 2], i % 2 ? 1 : -1); cells++)
                if (!visit(&moved, distance[next] + 1)) return false;
        }
    }
    return true;
}

static void try_to_park(Picture *picture) {
    bool is_upright = car_count == 0 ? roll(8) == 0 : roll(2);
    int length = 2 + (roll(4) == 0 ? roll(3) : 0), row = roll(n), column = roll(m), step = is_upright ? m : 1;
    if (is_upright ? row + length > n : column + length > m) return;
    for (int i = 0; i < length; i++)
        if (picture->mark[row * m + column + i * step] != '.') return;
    for (int i = 0; i < length; i++) picture->mark[row * m + column + i * step] = LETTERS[car_count];
    car_count++;
}

/* One in four is large and crowded, with more cars and cells than a word has bits for. */
static void new_lot(void) {
    bool is_large = roll(4) == 0;
    do {
        n = is_large ? roll_between(8, MOST_SIDE) : roll_between(1, 8);
        m = is_large ? roll_between(8, MOST_SIDE) : roll_between(1, 8);
        Picture picture = {{0}};
        memset(picture.mark, '.', (size_t)n * (size_t)m);
        car_count = 0;
        for (int tries = is_large ? 500 : roll(3 * n * m); tries > 0 && LETTERS[car_count]; tries--)
            try_to_park(&picture);
        for (int cell = 0, walls = roll(4); cell < n * m; cell++)
            if (picture.mark[cell] == '.' && roll(6) < walls) picture.mark[cell] = '#';
        positions[0] = picture;
    } while (!search(1));
}

static void positions_match_a_search(void) {
    int crowded = 0;
    for (int round = 0; round < 200; round++) {
        new_lot();
        crowded += car_count > 32 && position_count > 1;
        char want[64];
        snprintf(want, sizeof want, "%d|%d", position_count - 1, distance[position_count - 1]);
        check_query(db, want, "SELECT reach, max_slides FROM domino_score(%d, %d, 'cars:%s')", n, m,
                    positions[0].mark);
        query(db,
              "DROP TABLE IF EXISTS got; CREATE TABLE got AS SELECT ordinal, parent, slides, domino, "
              "direction, "
              "substr(replace(picture, char(10), ''), 6) AS marks FROM domino_positions(%d, %d, 'cars:%s')",
              n, m, positions[0].mark);
        check_query(db, decimal((uint64_t)position_count), "SELECT count(*) FROM got");
        for (int i = 1; i < position_count; i += 1 + roll(10)) {
            Picture parent = {{0}};
            char letter = 'A', direction = 0;
            const char *row = query(
                db,
                "SELECT a.domino || substr(a.direction, 1, 1) || b.marks FROM got AS a JOIN got AS b "
                "ON b.ordinal = a.parent WHERE a.marks = %Q AND a.slides = %d AND b.slides = a.slides - 1",
                positions[i].mark, distance[i]);
            check(sscanf(row, "'%c%c%144[^']", &letter, &direction, parent.mark) == 3 &&
                      slide(&parent, letter, direction == 'r' || direction == 'd' ? 1 : -1) &&
                      strcmp(parent.mark, positions[i].mark) == 0,
                  "%s gave %s", last_query(), row);
        }
    }
    check(crowded > 5, "only %d lots had more than 32 cars", crowded);
}

static bool has_escaped(const Picture *picture) {
    const char *last = strrchr(picture->mark, 'A');
    return last && m > 1 && (last - picture->mark) % m == m - 1 && last[-1] == 'A';
}

/* Plays the moves of a JSON list. Returns how many there are, or -1 if one cannot be made. */
static int replay(const char *solution, Picture *picture) {
    int moves = 0;
    for (char *at = strchr(solution, '"'); at; at = strchr(at + 1, '"'), moves++) {
        char letter = at[1];
        long cells = strtol(at + 2, &at, 10);
        for (long i = 0; i < labs(cells); i++)
            if (!slide(picture, letter, cells > 0 ? 1 : -1)) return -1;
    }
    return moves;
}

/* The first position in which A is out, or position_count. */
static int find_escape(void) {
    search(MOST_SIDE);
    int best = 0;
    while (best < position_count && !has_escaped(&positions[best])) best++;
    return best;
}

static void solutions_are_shortest_and_can_be_played(void) {
    int long_ones = 0;
    for (int round = 0; round < 300 || long_ones < 5; round++) {
        new_lot();
        int best = find_escape();
        if (best < position_count) { /* start again, as far as can be from that */
            positions[0] = positions[best];
            search(MOST_SIDE);
            positions[0] = positions[position_count - 1];
            best = find_escape();
        }
        Picture start = positions[0];
        check_query(db, best == position_count ? "NULL" : decimal((uint64_t)distance[best]),
                    "SELECT moves FROM domino_score(%d, %d, 'cars:%s')", n, m, start.mark);
        if (best == position_count) continue;
        const char *solution =
            query(db, "SELECT solution FROM domino_score(%d, %d, 'cars:%s')", n, m, start.mark);
        check(replay(solution, &start) == distance[best] && has_escaped(&start), "%s gave %s", last_query(),
              solution);
        long_ones += distance[best] > 2;
    }
}

static void turned_lots_have_one_canonical_form(void) {
    for (int round = 0; round < 100; round++) {
        new_lot();
        Picture turned = {{0}};
        for (int cell = 0; cell < n * m; cell++) {
            char mark = positions[0].mark[cell];
            turned.mark[cell % m * n + n - 1 - cell / m] = (char)(mark == 'A'   ? 'B'
                                                                  : mark == 'B' ? 'A'
                                                                                : mark);
        }
        check_query(db, "1",
                    "SELECT domino_canonical(%d, %d, 'cars:%s') = domino_canonical(%d, %d, 'cars:%s')", n, m,
                    positions[0].mark, m, n, turned.mark);
        check_query(db, decimal((uint64_t)position_count - 1),
                    "SELECT domino_reach(%d, %d, domino_canonical(%d, %d, 'cars:%s'))", n < m ? n : m,
                    n < m ? m : n, n, m, positions[0].mark);
    }
}

int main(void) {
    db = open_database();
    RUN(positions_match_a_search);
    RUN(solutions_are_shortest_and_can_be_played);
    RUN(turned_lots_have_one_canonical_form);
    return sqlite3_close(db);
}
