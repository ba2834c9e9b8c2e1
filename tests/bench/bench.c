/* The benchmark: bench [WORD] runs the workloads whose names hold the word. Times are wall-clock, the best of
 * a few runs. Memory is the most that SQLite's allocator held above its level before the query.
 * bench --boards NAME prints the boards of one workload. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"
#include "bench/baselines.h"
#include "support/check.h"
#include "support/rig.h"
#include "support/shapes.h"

typedef struct Workload {
    const char *name;
    void (*fill)(void); /* adds boards to the table t(h, w, x) */
    const char *setup, *sql;
    const char *want; /* a GLOB pattern for the outcome, where there is no baseline to agree with */
    const char *baseline_name;
    const char *(*baseline)(int h, int w, const char *rows_text); /* on each row of t */
    const char *baseline_sql;
} Workload;

static sqlite3 *db;
static Drawing board, image;

static void store(const Drawing *drawing) {
    query(db, "INSERT INTO t VALUES (%d, %d, %Q)", drawing->h, drawing->w, drawing_text(drawing));
}

/* Up to 20x20 with 24 to 48 free cells: pieces scattered ever further from a centre. */
static void contest_boards(void) {
    static Reference set;
    reference_add_l_tromino(&set);
    for (int count = 0; count < 5000; count++) {
        int h = roll_between(10, 20), w = roll_between(10, 20), row = roll(h), column = roll(w),
            pieces = roll_between(8, 16);
        drawing_fill(&image, h, w, '.');
        drawing_fill(&board, h, w, '#');
        for (int tries = 0; pieces > 0; tries++) {
            int reach = 1 + tries / 300;
            ReferenceMove move = {.shape = roll(4)};
            move.row = row + roll_between(-reach, reach);
            move.column = column + roll_between(-reach, reach);
            if (move.row < 0 || !reference_fits(&set, &image, move)) continue;
            reference_paint(&set, &image, move, '#');
            reference_paint(&set, &board, move, '.');
            pieces--;
        }
        store(&board);
    }
}

static void holed_boards(void) {
    for (int count = 0; count < 100; count++) {
        int h = roll_between(10, 16), w = roll_between(10, 16);
        drawing_random(&board, h, w, roll_between(3, 12), 3);
        store(&board);
    }
}

static void holed_21x20(void) {
    drawing_random(&board, 21, 20, 1, 3);
    store(&board);
}

static void holed_14x14(void) {
    drawing_random(&board, 14, 14, 2, 3);
    store(&board);
}

/* One hole in each block of 10x10, of either colour in turn. */
static void holed_128x128(void) {
    drawing_fill(&board, 128, 128, '.');
    for (int i = 0; i < 144; i++) {
        int row = 4 + i / 12 * 10 + roll(8), column = 4 + i % 12 * 10 + 2 * roll(4);
        board.cell[row][column + (row + i + i / 12) % 2] = '#';
    }
    store(&board);
}

/* Middling boards, many with holes, each with some piece set. An engine that wins one row must not lose
 * here. */
static void medley(void) {
    static const struct {
        const char *pieces;
        int unit, widest;
    } sets[] = {{"L3", 3, 16},
                {"I2", 2, 18},
                {"I1, I2", 1, 15},
                {"trominoes", 3, 11},
                {"I2, O4", 2, 14},
                {"S4, L4", 4, 10},
                {"T4, I1*4", 4, 10},
                {"tetrominoes", 4, 8},
                {"I3, I5", 1, 9},
                {"L3, I3*2", 3, 13},
                {"N5, V5, L3", 1, 7},
                {"pentominoes", 5, 6},
                {"pentominoes*0..1, I1*0..4", 1, 5}};
    query(db, "ALTER TABLE t ADD COLUMN pieces");
    for (size_t count = 0; count < 20 * COUNT_OF(sets); count++) {
        size_t set = count % COUNT_OF(sets);
        int h = sets[set].widest - roll(3), w = h + roll(2) * roll(2 * h);
        drawing_random(&board, h, w, roll(2) * roll(12), sets[set].unit);
        query(db, "INSERT INTO t VALUES (%d, %d, %Q, %Q)", h, w, drawing_text(&board), sets[set].pieces);
    }
}

static void thin_shapes(void) {
    for (int i = 0; i < SHAPE_KINDS * 8; i++) {
        shape_draw(&board, (ShapeKind)(i / 8), 70, 6);
        drawing_orient(&board, i % 8, &image);
        store(&image);
    }
}

/* Makes a row of t from the table o, which has an option's items as JSON: how many items there are, their
 * list, and the options. */
static void store_cover(int items) {
    query(db,
          "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < %d) "
          "INSERT INTO t SELECT %d, (SELECT json_group_array(i) FROM n), json_group_array(json(items)) FROM "
          "o; DELETE FROM o",
          items, items);
}

/* Random cells of a full grid are the clues. The items are the cells, and each digit in each row, column and
 * box. */
static void sudokus(void) {
    query(db, "CREATE TABLE o(items)");
    for (int count = 0; count < 10; count++) {
        for (int cell = 0; cell < 256; cell++) {
            int row = cell / 16, column = cell % 16, box = row / 4 * 4 + column / 4;
            int clue = roll(100) < 52 ? (4 * row + row / 4 + column) % 16 : -1;
            for (int digit = 0; digit < 16; digit++)
                if (clue < 0 || digit == clue)
                    query(db, "INSERT INTO o VALUES ('[%d,%d,%d,%d]')", cell, 256 + 16 * row + digit,
                          512 + 16 * column + digit, 768 + 16 * box + digit);
        }
        store_cover(1024);
    }
}

static int domino_number(int a, int b) { return MAX(a, b) * (MAX(a, b) + 1) / 2 + MIN(a, b); }

/* A box of double-18 dominoes, shuffled and laid along the rows. The items are the cells and the dominoes. */
static void dominosas(void) {
    enum { MOST_PIPS = 18, WIDTH = MOST_PIPS + 2, CELLS = (MOST_PIPS + 1) * WIDTH };
    query(db, "CREATE TABLE o(items)");
    for (int count = 0; count < 3; count++) {
        int pips[CELLS / 2][2], laid = 0;
        for (int a = 0; a <= MOST_PIPS; a++) {
            for (int b = a; b <= MOST_PIPS; b++, laid++) {
                int place = roll(laid + 1), flip = roll(2);
                memmove(pips[laid], pips[place], sizeof pips[laid]);
                pips[place][flip] = a;
                pips[place][1 - flip] = b;
            }
        }
        for (int cell = 0; cell < CELLS; cell++) {
            for (int other = cell + 1; other <= cell + WIDTH && other < CELLS; other += WIDTH - 1)
                if (other == cell + WIDTH || other % WIDTH > 0)
                    query(db, "INSERT INTO o VALUES ('[%d,%d,%d]')", cell, other,
                          CELLS + domino_number(pips[cell / 2][cell % 2], pips[other / 2][other % 2]));
        }
        store_cover(CELLS + CELLS / 2);
    }
}

/* The pentominoes as a bare list of options, with neighbours and symmetries. Making the list is timed
 * too. */
static const char *listed_pentominoes(int h, int w, const char *rows_text) {
    static Rig rig;
    Big count;
    int64_t small = -1;
    (void)h;
    (void)w;
    drawing_read(&board, rows_text);
    rig_open(&rig, &board, "pentominoes*1", 0, AS_BARE_LIST);
    if (count_solutions(&rig.job, &rig.problem, &count)) big_to_int64(count, &small);
    job_close(&rig.job);
    return decimal((uint64_t)small);
}

#define OPEN(h, w) "INSERT INTO t VALUES (" #h ", " #w ", boardcover_rect(" #h ", " #w "))"
/* One hole somewhere in the middle of each 10x10 block. */
#define SCATTERED(h, w)                                                                                      \
    "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < " #h " * " #w "), "        \
    "c(r, c) AS (SELECT i / " #w ", i % " #w                                                                 \
    " FROM n), d(r, c, k) AS (SELECT r, c, (r / 10 * 131 + c / 10) * "                                       \
    "2654435761 / 65536 FROM c) INSERT INTO t SELECT " #h ", " #w                                            \
    ", group_concat(CASE WHEN r % 10 = 3 + k % 4 "                                                           \
    "AND c % 10 = 3 + k / 4 % 4 THEN '#' ELSE '.' END, '') FROM d"
#define FIRST_TILING "SELECT length(tiling) > 0 FROM t, boardcover_tilings(h, w, x) LIMIT 1"
#define MANY_ROOMS(rows)                                                                                     \
    "INSERT INTO t SELECT 3 * " #rows ", 1600, replace(hex(zeroblob(" #rows                                  \
    ")), '00', x || x || printf('%.1600c', '#')) FROM (SELECT replace(hex(zeroblob(400)), '00', '...#') AS " \
    "x)"
/* The hole in a corner, its row full of lying dominoes, and all the others standing, in scrambled order. */
#define DOMINOES(n, m)                                                                                       \
    "WITH RECURSIVE i(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM i WHERE i + 1 < " #n " * " #m " / 2), "    \
    "k(k) AS (SELECT i * 1000003 % (" #n " * " #m " / 2) - " #m " / 2 FROM i) "                              \
    "INSERT INTO t SELECT " #n ", " #m                                                                       \
    ", json_group_array(json(CASE WHEN k < 0 THEN json_array(1, -2 * k, 1, 1 - 2 * k) "                      \
    "ELSE json_array(k / " #m " * 2 + 2, k % " #m " + 1, k / " #m " * 2 + 3, k % " #m " + 1) END)) FROM k"
#define QUEENS(n)                                                                                            \
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < " #n "), "                     \
    "o(r, c, u, d) AS (SELECT 'r' || a.i, 'c' || b.i, 'u' || (a.i + b.i), 'd' || (a.i - b.i) FROM n AS a, "  \
    "n AS b) "                                                                                               \
    "SELECT exact_cover((SELECT json_group_object(k, v) FROM (SELECT r AS k, 1 AS v FROM o UNION SELECT c, " \
    "1 FROM o "                                                                                              \
    "UNION SELECT u, '0..1' FROM o UNION SELECT d, '0..1' FROM o)), (SELECT json_group_array(json_array(r, " \
    "c, u, d)) FROM o))"
#define COVERS "SELECT group_concat(exact_cover(w, x), ' ') FROM t"
#define COUNTS "SELECT group_concat(boardcover_text(h, w, x), ' ') FROM t"
#define COUNTS_WITH(pieces) "SELECT group_concat(boardcover_text(h, w, x, '" pieces "'), ' ') FROM t"
/* Where no published count is at hand, a residue from a program in this folder that shares no code with the
 * library. The comment above each row has the command. residue_dominoes gives the square of the count. */
#define RESIDUE(pieces) "SELECT tiling_mod(boardcover_text(h, w, x, '" pieces "'), 2147483647) AS r FROM t"
/* The OFFSET keeps SQLite from counting once for each r. */
#define SQUARED_RESIDUE "SELECT r * r % 2147483647 FROM (" RESIDUE("I2") " LIMIT 1 OFFSET 0)"
#define FIRST_BY(pieces)                                                                                     \
    "SELECT json_array_length(tiling) FROM t, boardcover_tilings(h, w, x, '" pieces "') LIMIT 1"
#define BOX(side)                                                                                            \
    "INSERT INTO t VALUES (" #side ", " #side ", boardcover_rect(" #side ", " #side ", " #side "))"
#define PACKING_BY(pieces) "SELECT copies FROM t, boardcover_pack(h, w, x, '" pieces "')"
#define DIGITS "SELECT length(boardcover_text(h, w, x)) FROM t"
#define SAMPLES "SELECT count(DISTINCT tiling) FROM t, boardcover_samples(h, w, x, NULL, 1000)"
#define REACH "SELECT domino_reach(h, w, x) FROM t"

static const Workload WORKLOADS[] = {
    {"5,000 contest boards", contest_boards, "", COUNTS, NULL, "backtracking", backtrack_trominoes},
    {"100 holed boards", holed_boards, "", COUNTS, NULL, "profile DP", profile_trominoes},
    {"open 21x20", NULL, OPEN(21, 20), COUNTS, NULL, "profile DP", profile_trominoes},
    {"holed 21x20", holed_21x20, "", COUNTS, NULL, "profile DP", profile_trominoes},
    {"open 24x24", NULL, OPEN(24, 24), DIGITS, "59"},
    {"open 24x24, 1 helper", NULL, OPEN(24, 24) "; PRAGMA threads = 1", DIGITS, "59"},
    {"trominoes on 14x15", NULL, OPEN(14, 15), COUNTS_WITH("trominoes"), "'170721007278349085415681841733*'"},
    /* residue 15 '###' '#./##' */
    {"trominoes on 15x15", NULL, OPEN(15, 15), RESIDUE("trominoes"), "771163721"},
    {"trominoes on 15x15, 1 helper", NULL, OPEN(15, 15) "; PRAGMA threads = 1", RESIDUE("trominoes"),
     "771163721"},
    {"tetrominoes on 11x12", NULL, OPEN(11, 12), COUNTS_WITH("tetrominoes"), "'72435387626867257283117'"},
    {"I1, I2 on 20x20", NULL, OPEN(20, 20), COUNTS_WITH("I1, I2"), "'194786005573531102335224834601*'"},
    {"I1, I2 on 20x20, a remainder", NULL, OPEN(20, 20),
     "SELECT boardcover(h, w, x, 'I1, I2', 1000000007) FROM t", "197424249"},
    {"I1, I2 on 20x20, by primes", NULL, OPEN(20, 20) "; SELECT tiling_setting('memory_limit', '32 MiB')",
     COUNTS_WITH("I1, I2"), "'194786005573531102335224834601*'"},
    /* The record, whose remainder residue.c has confirmed. */
    {"I1, I2 on 28x28, a remainder", NULL, OPEN(28, 28) "; SELECT tiling_setting('memory_limit', '8 GiB')",
     "SELECT boardcover(h, w, x, 'I1, I2', 2147483647) FROM t", "1542996330"},
    {"I1, I2 on 12x12, a tally", NULL, OPEN(12, 12),
     "SELECT count(*), tiling_sum(tilings_text) = (SELECT boardcover_text(h, w, x, 'I1, I2')) FROM t, "
     "boardcover_tally(h, w, x, 'I1, I2')",
     "73|1"},
    /* bench --boards 'I2, I3 on a holed 14x14' | residue - '##' '###' */
    {"I2, I3 on a holed 14x14", holed_14x14, "", RESIDUE("I2, I3"), "1394604030"},
    {"a medley of 260 puzzles", medley, "", "SELECT count(boardcover_text(h, w, x, pieces)) FROM t", "260"},
    {"7 shapes, 8 ways each", thin_shapes, "", "SELECT count(boardcover_text(h, w, x)) FROM t", "56"},
    {"strip 2x300,000", NULL, OPEN(2, 300000), DIGITS, "30103"},
    {"strip 2x3,000,000", NULL, OPEN(2, 3000000), DIGITS, "301030"},
    {"strip 2x8,388,606", NULL, OPEN(2, 8388606), DIGITS, "841741"},
    {"strip 6x100,000", NULL, OPEN(6, 100000), DIGITS, "49966"},
    {"strip 6x1,000,000", NULL, OPEN(6, 1000000), DIGITS, "499667"},
    {"1,000 terms at width 8", NULL, "",
     "SELECT max(length(tilings_text)) FROM boardcover_terms(8) WHERE ordinal <= 1000", "730"},
    {"recurrence at width 12", NULL, "", "SELECT count(*) FROM boardcover_recurrence(12)", "572"},
    {"40,000 rooms", NULL, MANY_ROOMS(100), DIGITS, "12042"},
    {"400,000 rooms", NULL, MANY_ROOMS(1000), DIGITS, "120412"},
    {"1,396,000 rooms", NULL, MANY_ROOMS(3490), DIGITS, "420238"},
    {"pentominoes*1 on 6x10", NULL, OPEN(10, 6), COUNTS_WITH("pentominoes*1"), NULL, "bitboards",
     bitboard_pentominoes},
    {"pentominoes*1 on 6x10, and listed", NULL, OPEN(6, 10), COUNTS_WITH("pentominoes*1"), NULL, "as a list",
     listed_pentominoes},
    {"pentominoes*1 on 10x6, and listed", NULL, OPEN(10, 6), COUNTS_WITH("pentominoes*1"), NULL, "as a list",
     listed_pentominoes},
    {"pentominoes*1, O4*1 on 8x8", NULL, OPEN(8, 8), COUNTS_WITH("pentominoes*1, O4*1"), "'129168'"},
    {"pentominoes on 9x10", NULL, OPEN(9, 10), COUNTS_WITH("pentominoes"), "'7470920047174798'"},
    {"pentominoes*1 in 3x4x5", NULL, "", "SELECT boardcover(4, 5, boardcover_rect(4, 5, 3), 'pentominoes*1')",
     "31520"},
    {"25 Y pentacubes in 5x5x5", NULL, "", "SELECT boardcover_distinct(5, 5, boardcover_rect(5, 5, 5), 'Y5')",
     "1264"},
    {"box 3x3x1,000", NULL, "", "SELECT length(boardcover_text(3, 3, boardcover_rect(3, 3, 1000)))", "1610"},
    {"15 queens", NULL, "", QUEENS(15), "2279184"},
    {"15 queens, 1 helper", NULL, "PRAGMA threads = 1", QUEENS(15), "2279184"},
    {"10 sudokus, 16x16", sudokus, "", COVERS, NULL, "Algorithm X", algorithm_x},
    {"3 dominosas, double 18", dominosas, "", COVERS, NULL, "Algorithm X", algorithm_x},
    {"I1, 15x2 on 17x17", NULL, OPEN(17, 17), COUNTS_WITH("I1, 15x2"), "'1885729'"},
    {"dominoes on 20x20", NULL, OPEN(20, 20), COUNTS_WITH("I2"), NULL, "profile DP", profile_dominoes},
    /* bench --boards NAME | residue_dominoes */
    {"dominoes on a holed 128x128", holed_128x128, "", SQUARED_RESIDUE, "1361954015"},
    {"dominoes on 256x256", NULL, OPEN(256, 256), SQUARED_RESIDUE, "612453751"},
    {"5,000 contest boards, as '#./##'", contest_boards, "", COUNTS_WITH("#./##"), NULL, "3 arguments", NULL,
     COUNTS},
    {"first tiling of 21x20", NULL, OPEN(21, 20),
     "SELECT json_array_length(tiling) FROM t, boardcover_tilings(h, w, x) WHERE ordinal = 1", "140"},
    {"first tiling of 300x330, 1% holes", NULL, SCATTERED(300, 330), FIRST_TILING, "1"},
    {"first tiling of 990x1000, 1% holes", NULL, SCATTERED(990, 1000), FIRST_TILING, "1"},
    {"first tiling of 120x120 by L5", NULL, OPEN(120, 120), FIRST_BY("L5"), "2880"},
    {"first tiling of 997x995 by L5", NULL, OPEN(997, 995), FIRST_BY("L5"), "198403"},
    {"first tiling of 200x205 by Y5", NULL, OPEN(200, 205), FIRST_BY("Y5"), "8200"},
    {"first tiling of a 99x99 torus", NULL,
     "INSERT INTO t VALUES (99, 99, 'torus:' || boardcover_rect(99, 99))", FIRST_BY("L3"), "3267"},
    {"first tiling of 10x10x10 by T4", NULL, BOX(10), FIRST_BY("T4"), "250"},
    /* OEIS A256535 and A355477. The thin board's centres are three columns apart, and the others meet their
       area. */
    {"packing 13x13 with T4", NULL, OPEN(13, 13), PACKING_BY("T4"), "41"},
    {"packing 10x10 with S4", NULL, OPEN(10, 10), PACKING_BY("S4"), "23"},
    {"packing 301x301", NULL, OPEN(301, 301), PACKING_BY("L3"), "30200"},
    {"packing 3x16,000 with X5", NULL, OPEN(3, 16000), PACKING_BY("X5"), "5333"},
    {"packing 3x160,000 with X5", NULL, OPEN(3, 160000), PACKING_BY("X5"), "53333"},
    {"packing 5x5x5 with T4", NULL, BOX(5), PACKING_BY("T4"), "31"},
    {"packing 20x20x20", NULL, BOX(20), PACKING_BY("L3"), "2666"},
    {"listing pentominoes*1 on 6x10", NULL, OPEN(6, 10),
     "SELECT count(tiling) FROM t, boardcover_tilings(h, w, x, 'pentominoes*1')", "9356"},
    {"placements of 15x15", NULL, OPEN(15, 15),
     "SELECT count(tilings), round(sum(share)) FROM t, boardcover_placements(h, w, x)", "784|75.0"},
    {"1,000 samples of 15x15", NULL, OPEN(15, 15), SAMPLES, "1000"},
    {"1,000 samples of 12x600", NULL, OPEN(12, 600), SAMPLES, "1000"},
    {"positions of 9x9999", NULL, DOMINOES(9, 9999),
     "SELECT count(*), count(parent + slides + hole_row + hole_col + domino || direction) FROM t, "
     "domino_positions(h, w, x)",
     "25000|24999"},
    {"refusing open 39x39", NULL, OPEN(39, 39), DIGITS, "*memory_limit*"},
    {"refusing 30 queens", NULL, "", QUEENS(30), "*memory_limit*"},
    {"refusing open 20x30000", NULL, OPEN(20, 30000), DIGITS, "*time_limit*"},
    {"refusing open 4095x4095", NULL, OPEN(4095, 4095), DIGITS, "*memory_limit*"},
    {"refusing dominoes on 4000x4000", NULL, OPEN(4000, 4000), COUNTS_WITH("I2"), "*time_limit*"},
    {"stopping 60x24 at 1 s, 1 helper", NULL,
     OPEN(60, 24) "; PRAGMA threads = 1; SELECT tiling_setting('time_limit', 1)", DIGITS,
     "*more than time_limit*"},
    {"reach 9x9999", NULL, DOMINOES(9, 9999), REACH, "24999", "json_valid()", NULL,
     "SELECT json_valid(x) FROM t"},
    {"cars with 4,780 positions", NULL, "",
     "SELECT domino_reach(6, 6, 'cars:GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo')", "4779"},
    {"their 51 moves", NULL, "",
     "SELECT moves FROM domino_score(6, 6, 'cars:GBBoLoGHIoLMGHIAAMCCCKoMooJKDDEEJFFo')", "51"},
    {"reach 1265x1265", NULL, DOMINOES(1265, 1265), REACH, "400688"},
    {"reach 4001x4001", NULL, DOMINOES(4001, 4001), REACH, "4004000"},
};

static double best_time(const char *sql) {
    double best = 1e9, spent = 0;
    for (int runs = 0; runs < 30 && spent < 1.5; runs++) {
        double start = system_seconds();
        query(db, "%s", sql);
        double seconds = system_seconds() - start;
        best = MIN(best, seconds);
        spent += seconds;
    }
    return best;
}

static void call_baseline(sqlite3_context *context, int count, sqlite3_value **arguments) {
    (void)count;
    const Workload *workload = sqlite3_user_data(context);
    const char *text = workload->baseline(sqlite3_value_int(arguments[0]), sqlite3_value_int(arguments[1]),
                                          (const char *)sqlite3_value_text(arguments[2]));
    sqlite3_result_text(context, text, -1, SQLITE_TRANSIENT);
}

typedef struct Silence {
    double last_heard, longest;
} Silence;

static int hear(void *context) {
    Silence *silence = context;
    double now = system_seconds();
    silence->longest = MAX(silence->longest, now - silence->last_heard);
    silence->last_heard = now;
    return 0;
}

/* The longest time in a whole run without a call to the progress handler. Interrupts and time_limit are seen
 * at the same points, so this is the longest that any of them waits. */
static double longest_silence(const char *sql) {
    Silence silence = {system_seconds(), 0};
    sqlite3_progress_handler(db, 500, hear, &silence);
    query(db, "%s", sql);
    hear(&silence);
    sqlite3_progress_handler(db, 0, NULL, NULL);
    return silence.longest;
}

static void open_workload(const Workload *workload) {
    db = open_database();
    restart_dice();
    sqlite3_create_function(db, "baseline", 3, SQLITE_UTF8, (void *)workload, call_baseline, NULL, NULL);
    query(db, "CREATE TABLE t(h, w, x); %s", workload->setup);
    if (workload->fill) workload->fill();
}

static bool measure(const Workload *workload) {
    open_workload(workload);
    sqlite3_int64 memory_before = sqlite3_memory_used();
    sqlite3_memory_highwater(1);
    double seconds = best_time(workload->sql);
    char *got = strdup(last_query());
    printf("%-34s %10.4f %9.1f", workload->name, seconds,
           (double)(sqlite3_memory_highwater(0) - memory_before) / 1048576);
    printf(" %8.0f", 1000 * longest_silence(workload->sql));
    if (workload->baseline_name) {
        double theirs = best_time(workload->baseline ? "SELECT group_concat(baseline(h, w, x), ' ') FROM t"
                                                     : workload->baseline_sql);
        printf("   %-13s %8.4f %7.1fx", workload->baseline_name, theirs, theirs / seconds);
    }
    bool is_right = got && sqlite3_strglob(workload->want ? workload->want : last_query(), got) == 0;
    printf(is_right ? "\n" : "   WRONG: %.200s\n", got);
    free(got);
    sqlite3_close(db);
    return is_right;
}

/* The workload's boards as a contest file with no count, for stored.sh and the residue programs. */
static int print_boards(const Workload *workload) {
    open_workload(workload);
    const char *quoted =
        query(db, "SELECT group_concat(printf('%%d %%d\n%%s\n', h, w, replace(x, '/', '\n')), '') FROM t");
    fwrite(quoted + 1, 1, strlen(quoted) - 2, stdout);
    forget_query();
    return sqlite3_close(db);
}

int main(int count, char **arguments) {
    if (count == 3 && strcmp(arguments[1], "--boards") == 0) {
        for (size_t i = 0; i < COUNT_OF(WORKLOADS); i++)
            if (strcmp(WORKLOADS[i].name, arguments[2]) == 0) return print_boards(&WORKLOADS[i]);
        fputs("bench: no workload has that name\n", stderr);
        return 2;
    }
    bool all_right = true;
    printf("%-34s %10s %9s %8s   %-13s %8s %8s\n", "workload", "seconds", "peak MiB", "stop ms", "baseline",
           "seconds", "ratio");
    for (size_t i = 0; i < COUNT_OF(WORKLOADS); i++) {
        if (count < 2 || strstr(WORKLOADS[i].name, arguments[1])) all_right &= measure(&WORKLOADS[i]);
        fflush(stdout);
    }
    forget_query();
    return !all_right;
}
