/* boardcover_read and domino_read: the puzzles of a contest file or a CSV file. */
#include "base/csv.h"
#include "cover/board.h"
#include "cover/board_file.h"
#include "domino/layout.h"
#include "domino/layout_file.h"
#include "sqlite/arguments.h"
#include "sqlite/results.h"
#include "sqlite/table.h"

typedef enum CsvField { PUZZLE, HEIGHT, WIDTH, ID, NAME, EXPECTED, PIECES, PIECE, CSV_FIELDS } CsvField;

/* What differs between the two kinds of puzzle. */
typedef struct Kind {
    const char *names[CSV_FIELDS + 1];
    bool (*next_in_contest)(Contest *contest, Grid *grid, Text *puzzle);
    bool (*respell)(Grid grid, Span given, Text *puzzle); /* checks a puzzle, and writes it in our own form */
    bool is_json;
} Kind;

typedef struct Scan {
    const Kind *kind;
    bool is_csv, has_answers;
    Csv csv;
    Contest contest;
    Reader answers;
    JobMark before_row;
    Grid grid;
    Text puzzle;
    Span given[CSV_FIELDS];
    int64_t numbers[ID + 1];
} Scan;

static bool respell_board(Grid grid, Span given, Text *puzzle) {
    Board board;
    if (!board_parse(puzzle->job, grid, given, &board)) return false;
    board_print(puzzle, &board);
    return job_ok(puzzle->job);
}

static bool respell_layout(Grid grid, Span given, Text *puzzle) {
    Layout layout;
    if (!layout_parse(puzzle->job, grid, given, true, &layout)) return false;
    layout_print(puzzle, &layout);
    return job_ok(puzzle->job);
}

static const Kind BOARDS = {{"rows_text", "h", "w", "id", "name", "expected", "pieces", "piece"},
                            board_file_next,
                            respell_board,
                            false};
static const Kind DOMINOES = {
    {"dominoes_json", "n", "m", "id", "name", "expected"}, layout_file_next, respell_layout, true};

static bool next_in_csv(Job *job, Scan *scan) {
    size_t line = 0;
    if (!csv_next(&scan->csv, scan->given, &line)) return false;
    /* To pass over a column headed "piece" would count the wrong pieces without a word. */
    if (scan->given[PIECES].length == 0) scan->given[PIECES] = scan->given[PIECE];
    for (CsvField field = HEIGHT; field <= ID; field++) {
        Span value = scan->given[field];
        if ((field != ID || value.length > 0) && !span_whole_number(value, &scan->numbers[field]))
            return JOB_REJECT(job, "line %zu: %s is %s, not a whole number", line, scan->kind->names[field],
                              span_quote(value).text);
    }
    scan->contest.reader.line = line;
    if (!contest_grid(&scan->contest, scan->numbers[HEIGHT], scan->numbers[WIDTH], &scan->grid)) return false;
    return scan->kind->respell(scan->grid, scan->given[PUZZLE], &scan->puzzle) || job_blame_line(job, line);
}

/* An answer is a count of any length, so it stays text. */
static bool next_answer(Reader *answers, Span *answer) {
    if (!reader_word(answers, answer)) return false;
    for (size_t i = 0; i < answer->length; i++)
        if (!is_digit(answer->bytes[i]))
            return JOB_REJECT(answers->job, "line %zu of answers_text: %s is not a count", answers->line,
                              span_quote(*answer).text);
    return true;
}

static bool next_puzzle(Job *job, Scan *scan) {
    job_rewind(job, scan->before_row);
    scan->puzzle = (Text){.job = job};
    return scan->is_csv ? next_in_csv(job, scan)
                        : scan->kind->next_in_contest(&scan->contest, &scan->grid, &scan->puzzle);
}

static bool next_row(Job *job, void *state) {
    Scan *scan = state;
    return next_puzzle(job, scan) &&
           (!scan->has_answers || next_answer(&scan->answers, &scan->given[EXPECTED]));
}

/* Reads the whole file once before the first row, so that a bad file gives no row at all. */
static bool check_file(Job *job, Scan scan) {
    size_t puzzles = 0, answers = 0;
    while (next_puzzle(job, &scan)) puzzles++;
    while (next_answer(&scan.answers, &scan.given[EXPECTED])) answers++;
    return job_ok(job) && (!scan.has_answers || answers == puzzles ||
                           JOB_REJECT(job, "the file holds %zu puzzles, but answers_text has %zu answers",
                                      puzzles, answers));
}

static bool start(Call *call, Scan *scan, const Kind *kind) {
    Job *job = &call->job;
    Span text, answers;
    if (argument_is_null(call, 0)) return JOB_REJECT(job, "file_text is NULL (file not found?)");
    if (!argument_text(call, 0, "file_text", &text) || !argument_text(call, 1, "answers_text", &answers))
        return false;
    *scan = (Scan){.kind = kind,
                   .has_answers = answers.length > 0,
                   .contest = {reader_open(job, text)},
                   .answers = reader_open(job, answers)};
    scan->is_csv = csv_open(job, text, kind->names, WIDTH + 1, &scan->csv);
    scan->before_row = job_mark(job);
    return job_ok(job) && check_file(job, *scan);
}

static bool start_boards(Call *call, void *state) { return start(call, state, &BOARDS); }
static bool start_dominoes(Call *call, void *state) { return start(call, state, &DOMINOES); }

static bool read_column(Job *job, void *state, int column, sqlite3_context *context) {
    enum { CASE_NO, ROWS, COLUMNS, TEXT, FIRST_GIVEN };
    const Scan *scan = state;
    if (column == ROWS || column == COLUMNS)
        return result_size(context, column == ROWS ? scan->grid.height : scan->grid.width);
    if (column == TEXT)
        return scan->kind->is_json ? result_json(context, &scan->puzzle)
                                   : result_text(context, &scan->puzzle);
    CsvField field = (CsvField)(ID + column - FIRST_GIVEN);
    if (scan->given[field].length == 0) return true;
    if (field != ID) return result_span(job, context, scan->given[field]);
    sqlite3_result_int64(context, scan->numbers[ID]);
    return true;
}

#define FILE_TABLE                                                                                           \
    .arguments = {"file_text", "answers_text"}, .required = 1, .takes_nulls = true, .is_numbered = true,     \
    .first_number = 1, .state_bytes = sizeof(Scan), .next = next_row, .column = read_column
#define GIVEN_COLUMNS "given_id INTEGER HIDDEN, given_name TEXT HIDDEN, given_expected TEXT HIDDEN"

const TableFunction tiling_file_tables[] = {
    {"boardcover_read", "case_no INTEGER, h INTEGER, w INTEGER, rows_text TEXT",
     GIVEN_COLUMNS ", given_pieces TEXT HIDDEN", .start = start_boards, FILE_TABLE},
    {"domino_read", "case_no INTEGER, n INTEGER, m INTEGER, dominoes_json TEXT", GIVEN_COLUMNS,
     .start = start_dominoes, FILE_TABLE},
    {0},
};
