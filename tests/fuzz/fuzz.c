/* libFuzzer's targets for the parsers that we wrote. The environment variable FUZZ names one. */
#include <limits.h>
#include <stdio.h>

#include "base/big.h"
#include "base/json.h"
#include "base/text.h"
#include "cover/cover.h"
#include "exact/problem/problem.h"
#include "grid/format/format.h"
#include "sliding/cars/cars.h"
#include "sliding/dominoes/dominoes.h"
#include "sliding/sliding.h"
#include "support/check.h"
#include "support/plain_job.h"

static Job job;

#define REQUIRE(condition) ((condition) ? (void)0 : (fprintf(stderr, "broken: %s\n", #condition), abort()))

static sqlite3 *host(void) {
    static sqlite3 *db;
    if (!db) db = open_database();
    return db;
}

/* Any small size is tried. What is read must survive being written and read again. */
static void fuzz_rows(Span text) {
    if (text.length < 2) return;
    Rect rect = {(uint8_t)text.bytes[0] % 8U + 1, (uint8_t)text.bytes[1] % 16U + 1};
    Board board, again;
    Text printed = {.job = &job};
    text = span_slice(text, 2, text.length);
    if (!board_parse(&job, rect, text, &board)) return;
    board_print(&printed, &board);
    REQUIRE(board_parse(&job, rect, text_span(&printed), &again) && again.space.grid == board.space.grid &&
            again.space.layers == board.space.layers &&
            memcmp(board.is_free, again.is_free, rect_cells(board.rect)) == 0);
}

/* A small board of the grid that the first byte picks. It takes that byte off the text. */
static Board board_for(Span *text) {
    static const char *const boards[] = {"...#/..../....",
                                         "cylinder:...#/..../....",
                                         "torus:...#/..../....",
                                         "moebius:...#/..../....",
                                         "cubes:..##/..##/####|..##/..##/...#",
                                         "hexagons:...#/..../....",
                                         "triangles:...#/..../...."};
    Board board;
    size_t choice = text->length > 0 ? (uint8_t)text->bytes[0] % COUNT_OF(boards) : 0;
    *text = span_slice(*text, text->length > 0, text->length);
    REQUIRE(board_parse(&job, (Rect){3, 4}, span_of(boards[choice]), &board));
    return board;
}

static void fuzz_pieces(Span text) {
    PieceSet set;
    Puzzle puzzle = {board_for(&text), &set};
    Big count;
    /* A semicolon starts the list of counted pieces. */
    const char *semicolon = memchr(text.bytes, ';', text.length);
    size_t cut = semicolon ? (size_t)(semicolon - text.bytes) : text.length;
    if (!pieces_parse(&job, puzzle.board.space.grid, span_slice(text, 0, cut), false, &set)) return;
    REQUIRE(set.piece_count > 0 && set.shape_count >= set.piece_count &&
            set.shape_count <= PIECES_MOST_SHAPES);
    for (size_t i = 0; i < set.shape_count; i++)
        REQUIRE(pieces_find(&set, &set.shapes[i]) == i && set.shapes[i].piece < set.piece_count);
    REQUIRE(count_tilings(&job, &puzzle, 0, &count, NULL));
    Span counted = semicolon ? span_slice(text, cut + 1, text.length) : text;
    uint8_t is_counted[PIECES_MOST_SHAPES] = {0};
    Tally tally = {0};
    int64_t tilings = 0, factor = 0, term = 0;
    if (!pieces_select(&job, puzzle.board.space.grid, counted, &set, is_counted)) return;
    REQUIRE(tally_tilings(&job, &puzzle, is_counted, &tally) && big_to_int64(count, &tilings) &&
            big_to_int64(tally.factor, &factor));
    for (size_t i = 0; i < tally.polynomial.count && big_to_int64(tally.polynomial.terms[i].magnitude, &term);
         i++)
        tilings -= factor * term;
    REQUIRE(tilings == 0);
}

/* The scanner must agree with json_valid, apart from the blanks and the depth that json.h states. */
static void fuzz_json(Span text) {
    Layout layout;
    Reach reach;
    bool is_puzzle =
        layout_parse(&job, (Rect){3, 5}, text, true, &layout) && reach_find(&job, &layout, &reach);
    job.failure.status = STATUS_OK;
    Puzzle puzzle = {.pieces = &L_TROMINOES};
    Tiling tiling;
    Text svg = {.job = &job};
    is_puzzle |= board_filled(&job, (Rect){4, 9}, true, &puzzle.board) &&
                 tiling_parse(&job, "placed", text, &puzzle.board, &tiling) &&
                 tiling_print_svg(&svg, &puzzle.board, &tiling) && tiling_play(&job, &tiling, &puzzle) &&
                 tiling.pieces > 0 && !tiling.marks;
    job.failure.status = STATUS_OK;
    Json json = json_open(&job, "text", text);
    Span string;
    JsonToken token = JSON_LIST;
    for (int64_t number = 0; token != JSON_END && token != JSON_FAILED;
         json_whole_number(&json, token, &number)) {
        token = json_next(&json);
        if (token == JSON_STRING || token == JSON_KEY) json_resolved(&json, &string);
    }
    REQUIRE(token == JSON_END || !is_puzzle);
    text = span_trim(text);
    if (json.depth == JSON_MOST_DEPTH) return;
    bool is_valid = !memchr(text.bytes, '\0', text.length) &&
                    query(host(), "SELECT json_valid('%.*q')", (int)text.length, text.bytes)[0] == '1';
    REQUIRE(is_valid == (token == JSON_END));
}

/* What is read as a picture must be a tiling that the JSON parser takes too, piece for piece. */
static void fuzz_picture(Span text) {
    Board board = board_for(&text);
    Tiling tiling, again;
    Text json = {.job = &job}, svg = {.job = &job};
    if (!tiling_parse(&job, "placed", text, &board, &tiling)) return;
    tiling_print(&json, &tiling);
    REQUIRE(tiling_parse(&job, "placed", text_span(&json), &board, &again) &&
            memcmp(tiling.piece_at, again.piece_at, rect_cells(board.rect) * sizeof(uint32_t)) == 0 &&
            memcmp(tiling.cells, again.cells, tiling.ends[tiling.pieces] * sizeof(uint32_t)) == 0);
    REQUIRE(tiling_print_svg(&svg, &board, &tiling));
    if (board.space.grid->lattice == &SQUARE_LATTICE &&
        tiling_identify(&job, "placed", &L_TROMINOES, &tiling))
        REQUIRE(tiling_print_svg(&svg, &board, &tiling));
}

/* The text is items_json, a semicolon and options_json. A count must be that of the solutions listed. */
static void fuzz_problem(Span text) {
    const char *semicolon = memchr(text.bytes, ';', text.length);
    if (!semicolon) return;
    size_t cut = (size_t)(semicolon - text.bytes);
    Span items = span_slice(text, 0, cut), options = span_slice(text, cut + 1, text.length);
    ExactCover cover;
    Lister lister;
    Big count;
    int64_t solutions = 0;
    if (!exact_cover_parse(&job, items, options, NULL, &cover) || cover.option_count > 14) return;
    REQUIRE(count_solutions(&job, &cover.problem, &count) && big_to_int64(count, &solutions) &&
            exact_cover_parse(&job, items, options, NULL, &cover) &&
            lister_start(&job, &cover.problem, &lister));
    while (lister_next(&job, &lister)) solutions--;
    REQUIRE(job_ok(&job) && solutions == 0);
}

/* The readers of numbers must agree with each other, and a count must sort between its neighbours. */
static void fuzz_number(Span text) {
    Big count;
    Text above = {.job = &job}, below = {.job = &job};
    int64_t whole = 0, small = 0;
    bool is_whole = span_whole_number(text, &whole);
    Span head = span_slice(text, 0, text.length / 2);
    REQUIRE((count_text_compare(head, text) < 0) == (count_text_compare(text, head) > 0));
    if (!count_text_parse(&job, "count", text, &count)) return;
    REQUIRE(big_to_int64(count, &small) == is_whole && small == whole);
    big_print(&above, count);
    text_format(&above, ".5");
    text_format(&below, "%lld.5", is_whole ? (long long)whole - 1 : LLONG_MAX);
    REQUIRE(count_text_compare(text, text_span(&above)) < 0);
    REQUIRE(count_text_compare(text, text_span(&below)) > 0);
}

/* A file gives only puzzles that are well-formed, or an error of ours. */
static void fuzz_file(const char *sql, Span text) {
    sqlite3_stmt *statement = NULL;
    sqlite3_prepare_v2(host(), sql, -1, &statement, NULL);
    sqlite3_bind_blob(statement, 1, text.bytes, (int)text.length, SQLITE_STATIC);
    int code = sqlite3_step(statement);
    REQUIRE(code == SQLITE_DONE || (code == SQLITE_ERROR && strstr(sqlite3_errmsg(host()), "_read: ")));
    sqlite3_finalize(statement);
}

static void fuzz_board_file(Span text) {
    fuzz_file("SELECT given_name FROM boardcover_read(?) WHERE NOT instr(rows_text, ':') AND "
              "(length(rows_text) <> h * (w + 1) - 1 OR rows_text GLOB '*[^.#/]*')",
              text);
}

static void fuzz_domino_file(Span text) {
    fuzz_file("SELECT given_name FROM domino_read(?) WHERE json_array_length(dominoes_json) * 2 + 1 <> n * m",
              text);
}

/* What is read has a canonical picture, which reads back with the same reach and moves. */
static void fuzz_sliding(Span text) {
    Sliding sliding, canonical;
    Reach reach, same;
    Text picture = {.job = &job};
    int64_t moves = 0, same_moves = 0;
    if (!sliding_parse(&job, (Rect){3, 5}, text, true, &sliding)) return;
    const Car *goal = sliding.lot ? sliding.lot->goal.car : NULL;
    REQUIRE(sliding_reach(&job, &sliding, &reach) && sliding_print_canonical(&picture, &sliding));
    REQUIRE(sliding_parse(&job, goal && goal->is_upright ? (Rect){5, 3} : (Rect){3, 5}, text_span(&picture),
                          false, &canonical));
    REQUIRE(sliding_reach(&job, &canonical, &same) && same.positions == reach.positions);
    if (!goal) return;
    REQUIRE(moves_find(&job, sliding.lot, &moves, &picture) &&
            moves_find(&job, canonical.lot, &same_moves, NULL));
    REQUIRE(moves == same_moves);
}

/* The readers that decide a file's kind, and that cut a b-file, may fail only in our own words. */
static void fuzz_stored(Span text) {
    static const char *const queries[] = {"SELECT tiling_import('f', ?)", "SELECT tiling_bfile(?, 2, 1)"};
    query(host(), "SELECT tiling_create_tables(); DELETE FROM boards; DELETE FROM domino_puzzles");
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        sqlite3_stmt *statement = NULL;
        sqlite3_prepare_v2(host(), queries[i], -1, &statement, NULL);
        sqlite3_bind_blob(statement, 1, text.bytes, (int)text.length, SQLITE_STATIC);
        REQUIRE(sqlite3_step(statement) == SQLITE_ROW || strncmp(sqlite3_errmsg(host()), "tiling_", 7) == 0);
        sqlite3_finalize(statement);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    static const struct {
        const char *name;
        void (*run)(Span text);
    } targets[] = {
        {"rows", fuzz_rows},      {"pieces", fuzz_pieces},         {"json", fuzz_json},
        {"number", fuzz_number},  {"board_file", fuzz_board_file}, {"domino_file", fuzz_domino_file},
        {"stored", fuzz_stored},  {"picture", fuzz_picture},       {"problem", fuzz_problem},
        {"sliding", fuzz_sliding}};
    const char *name = getenv("FUZZ");
    size_t target = 0;
    while (target < COUNT_OF(targets) && (!name || strcmp(name, targets[target].name) != 0)) target++;
    REQUIRE(target < COUNT_OF(targets));
    plain_job_open(&job, 0);
    targets[target].run((Span){(const char *)bytes, length});
    /* A message is one line of valid UTF-8, whatever it quotes. */
    Span message = span_of(job_ok(&job) ? "" : job.failure.message);
    for (size_t at = 0; at < message.length;) {
        uint32_t character = span_next(message, &at);
        REQUIRE(character >= ' ' && character < NOT_UTF8);
    }
    job_close(&job);
    return 0;
}
