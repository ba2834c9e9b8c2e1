/* The SQL functions on puzzles, a file for each family. This header has their lists, and what they share with
 * each other and with stored puzzles: arguments, files and scores. */
#pragma once

#include "base/csv.h"
#include "sliding/sliding.h"
#include "sqlite/call/call.h"
#include "squares/squares.h"

extern const Scalar tiling_board_scalars[], tiling_domino_scalars[], tiling_setting_scalars[],
    tiling_long_count_scalars[], tiling_sequence_scalars[], tiling_exact_scalars[];
extern const TableFunction tiling_score_tables[], tiling_file_tables[], tiling_listing_tables[],
    tiling_position_tables[], tiling_sequence_tables[], tiling_exact_tables[], tiling_tally_tables[];

/* Registers tiling_sum and COLLATE tiling. Takes over the Binding, even on failure. Returns an SQLite result
 * code. */
int long_counts_register(Binding *binding, int flags, void (*destroy)(void *binding));

/* Gives a new Connection its defaults. If the extension is being loaded a second time, it keeps the settings
 * of the first. Returns an SQLite result code. */
int settings_start(Connection *connection);

/* The arguments that describe a puzzle, read in one way for every function. */

/* h, w and rows_text. */
bool argument_board(Call *call, Board *board);

/* The default set if the argument is absent, NULL or blank. */
bool argument_pieces(Call *call, int index, const Grid *grid, const PieceSet **pieces);

/* h, w, rows_text and pieces. */
bool argument_puzzle(Call *call, Puzzle *puzzle);

/* The fifth argument, if there is one, as the pieces already played. */
bool argument_placed(Call *call, Puzzle *puzzle);
#define PLAYED_PUZZLE_ARGUMENTS .arguments = {"h", "w", "rows_text", "pieces", "placed"}, .required = 3

/* As argument_puzzle. With `may_be_split`, a piece need not be connected. */
bool argument_board_and_pieces(Call *call, bool may_be_split, Puzzle *puzzle);

/* items_json and options_json; see exact_cover_parse. */
bool argument_problem(Call *call, const Span *counted, ExactCover *cover);

/* n, m and dominoes_json. */
bool argument_sliding(Call *call, bool keep_order, Sliding *sliding);

/* The puzzles of a contest file or a CSV file, one after another.
 * A copy of a PuzzleFile reads on by itself. */

typedef struct FilePuzzle {
    size_t number; /* in the file, from 1 */
    Rect rect;
    Text text; /* rows_text or dominoes_json, in our own spelling */
    bool has_id;
    int64_t id;
    Span name, expected, pieces, placed; /* empty unless given */
} FilePuzzle;

typedef struct PuzzleFile {
    Kind kind;
    size_t puzzles;
    FilePuzzle puzzle; /* the current one */
    bool is_csv, has_answers;
    bool has_names, has_expected, has_pieces, has_placed; /* as columns, in which a cell may still be empty */
    Csv csv;
    Contest contest;
    Reader answers;
    JobMark before_puzzle;
} PuzzleFile;

/* Reads the arguments file_text and answers_text, at `index` and after it. The whole file is checked here, so
 * that a bad one gives no puzzle at all. With KINDS for the kind, the file decides. */
bool puzzle_file_open(Call *call, int index, Kind kind, PuzzleFile *file);

/* Frees all that the Job has allocated since `before_puzzle`. False at the end, and on an error. */
bool puzzle_file_next(Job *job, PuzzleFile *file);

/* Checks rows_text or dominoes_json, and writes it in our own spelling. */
bool puzzle_file_respell(Kind kind, Rect rect, Span given, Text *text);

/* Trims a list of pieces, unless the blanks at its start may belong to a drawing. */
Span puzzle_file_trim_pieces(Span list);

/* A puzzle's score: the row of boardcover_score or domino_score, which holds any error of the puzzle's
 * own. */

/* The columns of each, after the status. */
enum {
    BOARD_TILINGS = 1,
    BOARD_TILINGS_TEXT,
    BOARD_LOG10_TILINGS,
    BOARD_FREE_CELLS,
    BOARD_REGIONS,
    BOARD_WHY_NONE,
    BOARD_ERROR,
    BOARD_GUESSES,
    BOARD_WHY_CELL,
    BOARD_WHY_COLOURING,
    SCORE_MOST_COLUMNS
};
enum {
    DOMINO_REACH = 1,
    DOMINO_MAX_SLIDES,
    DOMINO_HOLE_ROW,
    DOMINO_HOLE_COL,
    DOMINO_ERROR,
    DOMINO_MOVES,
    DOMINO_SOLUTION
};

/* The first column is the status. Text points into the Score and the call's Job. */
typedef struct Score {
    Value column[SCORE_MOST_COLUMNS];
    Failure failure;
    Failure of_moves; /* which is no failure of the reach */
    Reason reason;
    Puzzle puzzle; /* of a board whose status is ok */
} Score;

/* Scores the puzzle in the call's arguments, but for `guesses`. A lot's moves are found only if their columns
 * are used, and then its reach only if those are. Fails only on an interrupt or a lack of memory. */
bool score_puzzle(Call *call, Kind kind, Score *score);

/* Makes the row that reports score->failure. */
void score_failure(Kind kind, Score *score);
