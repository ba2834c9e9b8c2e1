/* Reads a file of puzzles, as a contest gives it or as CSV: for boardcover_read and domino_read, and for
 * importing. */
#include "grid/format/format.h"
#include "sqlite/functions/functions.h"

/* A CSV file must have the first three. */
typedef enum CsvColumn {
    CSV_PUZZLE,
    CSV_HEIGHT,
    CSV_WIDTH,
    CSV_ID,
    CSV_NAME,
    CSV_EXPECTED,
    CSV_PIECES,
    CSV_PIECE,
    CSV_PLACED,
    CSV_COLUMNS
} CsvColumn;

static const char *const COLUMN_NAMES[KINDS][CSV_COLUMNS + 1] = {
    [BOARDS] = {"rows_text", "h", "w", "id", "name", "expected", "pieces", "piece", "placed"},
    [DOMINOES] = {"dominoes_json", "n", "m", "id", "name", "expected"},
};

bool puzzle_file_respell(Kind kind, Rect rect, Span given, Text *text) {
    Job *job = text->job;
    Board board;
    Sliding sliding;
    if (kind == BOARDS) {
        if (board_parse(job, rect, given, &board)) board_print(text, &board);
    } else if (sliding_parse(job, rect, given, true, &sliding)) {
        if (sliding.lot) lot_print(text, sliding.lot, sliding.lot->start, '/');
        if (!sliding.lot) layout_print(text, &sliding.layout);
    }
    return job_ok(job);
}

static bool is_utf8(Job *job, Span text) {
    for (Reader reader = reader_open(job, text); reader_has_more(&reader);) {
        uint32_t character = reader_next(&reader);
        if (character == 0 || character >= NOT_UTF8) return false;
    }
    return true;
}

static bool check_utf8(Job *job, const char *column, Span text) {
    if (is_utf8(job, text)) return job_ok(job);
    return JOB_REJECT(job, "%s is %s, which is not UTF-8 text; save the file as CSV UTF-8", column,
                      span_quote(text).text);
}

/* A count may end in ".0" or ".00". In "1.000" the point may part thousands. After an apostrophe, a
 * spreadsheet has changed nothing, so any text is as it was meant. */
static bool check_expected(Job *job, const CsvField *field, Span *expected) {
    Span written = span_trim(field->whole);
    if (written.length > 0 && written.bytes[0] == '\'') {
        *expected = span_trim(span_slice(written, 1, written.length));
        return check_utf8(job, "expected", *expected);
    }
    size_t digits = span_digits(*expected).length;
    Span rest = span_slice(*expected, digits, expected->length);
    if (rest.length == 0 || (digits > 0 && (span_is(rest, ".0") || span_is(rest, ".00")))) {
        expected->length = MIN(expected->length, digits + strlen(".0"));
        return true;
    }
    bool is_rounded =
        digits > 0 && (memchr(rest.bytes, 'E', rest.length) || memchr(rest.bytes, 'e', rest.length));
    return JOB_REJECT(job, "expected is %s, %s", span_quote(*expected).text,
                      is_rounded ? "which has lost digits; format that column as text in the spreadsheet"
                                 : "not a count in plain digits");
}

Span puzzle_file_trim_pieces(Span list) {
    Span trimmed = span_trim(list);
    bool has_rows = memchr(trimmed.bytes, '/', trimmed.length) ||
                    memchr(trimmed.bytes, '\n', trimmed.length) ||
                    memchr(trimmed.bytes, '\r', trimmed.length);
    return has_rows && trimmed.bytes > list.bytes ? list : trimmed;
}

static size_t indent_of(const CsvField *field) {
    return field->is_quoted ? 0 : field->whole.length - span_trim_start(field->whole).length;
}

/* Spreadsheets do not quote a field for its blanks. Only as many as come before the other fields are
 * padding. */
static Span pieces_in_field(const CsvField *fields) {
    /* To pass over a column headed "piece" would count the wrong pieces without a word. */
    const CsvField *pieces = &fields[span_trim(fields[CSV_PIECES].value).length > 0 ? CSV_PIECES : CSV_PIECE];
    size_t padding = MAX(indent_of(&fields[CSV_HEIGHT]), indent_of(&fields[CSV_WIDTH]));
    if (span_trim(pieces->value).length == 0) return span_of("");
    return indent_of(pieces) <= padding ? pieces->value : puzzle_file_trim_pieces(pieces->whole);
}

static bool read_whole_field(const PuzzleFile *file, const CsvField *fields, CsvColumn column,
                             int64_t *number) {
    Span given = span_trim(fields[column].value);
    const Reader *reader = &file->contest.reader;
    return span_whole_number(given, number) ||
           JOB_REJECT(reader->job, "line %zu: %s is %s, not a whole number", reader->line,
                      COLUMN_NAMES[file->kind][column], span_quote(given).text);
}

static bool next_in_csv(Job *job, PuzzleFile *file) {
    FilePuzzle *puzzle = &file->puzzle;
    CsvField fields[CSV_MOST_NAMES];
    int64_t height = 0, width = 0;
    if (!csv_next(&file->csv, fields, &file->contest.reader.line))
        return puzzle->number == 1 && JOB_REJECT(job, "the file holds no puzzle: it ends after its header");
    puzzle->has_id = span_trim(fields[CSV_ID].value).length > 0;
    if (!read_whole_field(file, fields, CSV_HEIGHT, &height) ||
        !read_whole_field(file, fields, CSV_WIDTH, &width) ||
        (puzzle->has_id && !read_whole_field(file, fields, CSV_ID, &puzzle->id)) ||
        !contest_rect(&file->contest, height, width, &puzzle->rect))
        return false;
    if (span_trim(fields[CSV_NAME].value).length > 0) puzzle->name = fields[CSV_NAME].value;
    puzzle->expected = span_trim(fields[CSV_EXPECTED].value);
    puzzle->pieces = pieces_in_field(fields);
    puzzle->placed = span_trim(fields[CSV_PLACED].value);
    bool is_valid =
        puzzle_file_respell(file->kind, puzzle->rect, span_trim(fields[CSV_PUZZLE].value), &puzzle->text) &&
        check_utf8(job, "name", puzzle->name) && check_utf8(job, "pieces", puzzle->pieces) &&
        check_utf8(job, "placed", puzzle->placed) &&
        (file->has_answers || check_expected(job, &fields[CSV_EXPECTED], &puzzle->expected));
    return is_valid || job_blame_line(job, file->contest.reader.line);
}

static bool next_puzzle(Job *job, PuzzleFile *file) {
    FilePuzzle *puzzle = &file->puzzle;
    job_rewind(job, file->before_puzzle);
    *puzzle = (FilePuzzle){.number = puzzle->number + 1, .text.job = job};
    if (file->is_csv) return next_in_csv(job, file);
    if (file->kind == BOARDS) return board_file_next(&file->contest, &puzzle->rect, &puzzle->text);
    return layout_file_next(&file->contest, &puzzle->rect, &puzzle->text);
}

/* Any word is an answer, if only a wrong one, as long as there is one for each puzzle. */
static bool check_answers(Job *job, const PuzzleFile *file) {
    size_t count = 0;
    Span answer, odd = {"", 0};
    for (Reader reader = file->answers; reader_word(&reader, &answer); count++) {
        if (!is_utf8(job, answer))
            return JOB_REJECT(job, "line %zu of answers_text: %s is not a count", reader.line,
                              span_quote(answer).text);
        if (odd.length == 0 && span_digits(answer).length < answer.length) odd = answer;
    }
    if (count == file->puzzles) return job_ok(job);
    return JOB_REJECT(job, "the file holds %zu puzzles, but answers_text has %zu answers%s%s", file->puzzles,
                      count, odd.length > 0 ? ", such as " : "", odd.length > 0 ? span_quote(odd).text : "");
}

bool puzzle_file_next(Job *job, PuzzleFile *file) {
    return next_puzzle(job, file) &&
           (!file->has_answers || reader_word(&file->answers, &file->puzzle.expected));
}

static bool open_as(Job *job, Kind kind, Span text, PuzzleFile *file) {
    file->kind = kind;
    file->contest = (Contest){reader_open(job, text)};
    file->is_csv = csv_open(job, text, COLUMN_NAMES[kind], CSV_WIDTH + 1, &file->csv);
    if (!job_ok(job)) return false;
    file->has_names = file->is_csv && file->csv.position[CSV_NAME] > 0;
    file->has_expected = file->is_csv && file->csv.position[CSV_EXPECTED] > 0;
    file->has_pieces = file->is_csv && file->csv.position[CSV_PIECES] + file->csv.position[CSV_PIECE] > 0;
    file->has_placed = file->is_csv && file->csv.position[CSV_PLACED] > 0;
    file->before_puzzle = job_mark(job);
    file->puzzles = 0;
    for (PuzzleFile ahead = *file; job_ok(job) && next_puzzle(job, &ahead);) file->puzzles++;
    if (job->failure.status == STATUS_BAD_INPUT && !file->is_csv && file->csv.near_line > 0 &&
        file->puzzles == 0)
        return job_explain(job,
                           "line %zu is no CSV header, since it has no column %s; and as a contest's file, ",
                           file->csv.near_line, COLUMN_NAMES[kind][CSV_PUZZLE]);
    return job_ok(job);
}

/* If neither reader takes the file, the likelier one reports the error. */
static bool open_as_either(Job *job, Span text, PuzzleFile *file) {
    if (open_as(job, BOARDS, text, file) || file->is_csv || job->failure.status != STATUS_BAD_INPUT)
        return job_ok(job);
    if (file->csv.position[CSV_PUZZLE] > 0 && file->csv.fields > 1) return false; /* a faulty header */
    Failure as_boards = job->failure;
    job->failure.status = STATUS_OK;
    Likeness likeness =
        MAX(board_file_likeness(job, text), file->csv.near_line > 0 ? LIKE_BOARDS : UNLIKE_BOARDS);
    if (likeness != SURELY_BOARDS && open_as(job, DOMINOES, text, file)) return true;
    bool is_undecided = job_ok(job) || job->failure.status == STATUS_BAD_INPUT;
    if (is_undecided && likeness != UNLIKE_BOARDS && !file->is_csv) job->failure = as_boards;
    return false;
}

bool puzzle_file_open(Call *call, int index, Kind kind, PuzzleFile *file) {
    Job *job = &call->job;
    Span text, answers;
    if (call->arguments[index].type == VALUE_NULL)
        return JOB_REJECT(job, "file_text is NULL (file not found?)");
    if (!argument_text(call, index, "file_text", &text) ||
        !argument_text(call, index + 1, "answers_text", &answers))
        return false;
    *file = (PuzzleFile){.has_answers = answers.length > 0, .answers = reader_open(job, answers)};
    if (!(kind == KINDS ? open_as_either(job, text, file) : open_as(job, kind, text, file))) return false;
    return !file->has_answers || check_answers(job, file);
}

/* boardcover_read and domino_read. */

static bool start_boards(Call *call, void *file) { return puzzle_file_open(call, 0, BOARDS, file); }
static bool start_dominoes(Call *call, void *file) { return puzzle_file_open(call, 0, DOMINOES, file); }
static bool next_of_file(Job *job, void *file) { return puzzle_file_next(job, file); }

static bool puzzle_file_column(Job *job, void *state, int column, sqlite3_context *context) {
    enum { CASE_NO, HEIGHT, WIDTH, TEXT, ID, NAME, EXPECTED, PIECES, PLACED };
    const PuzzleFile *file = state;
    const FilePuzzle *puzzle = &file->puzzle;
    switch (column) {
    case HEIGHT: return result_integer(context, puzzle->rect.height);
    case WIDTH: return result_integer(context, puzzle->rect.width);
    case TEXT:
        return file->kind == DOMINOES ? result_json(context, &puzzle->text)
                                      : result_text(context, &puzzle->text);
    case ID: return !puzzle->has_id || result_value(job, context, value_integer(puzzle->id));
    case NAME: return result_value(job, context, value_text(puzzle->name));
    case EXPECTED: return result_value(job, context, value_text(puzzle->expected));
    case PIECES: return result_value(job, context, value_text(puzzle->pieces));
    default: return result_value(job, context, value_text(puzzle->placed));
    }
}

#define FILE_TABLE                                                                                           \
    .arguments = {"file_text", "answers_text"}, .required = 1, .takes_nulls = true,                          \
    .numbering = NUMBERED_FROM_1, .state_bytes = sizeof(PuzzleFile), .next = next_of_file,                   \
    .column = puzzle_file_column
#define GIVEN_COLUMNS "given_id INTEGER HIDDEN, given_name TEXT HIDDEN, given_expected " HIDDEN_COUNT

const TableFunction tiling_file_tables[] = {
    {"boardcover_read", "case_no INTEGER, h INTEGER, w INTEGER, rows_text TEXT",
     GIVEN_COLUMNS ", given_pieces TEXT HIDDEN, given_placed TEXT HIDDEN", .start = start_boards, FILE_TABLE},
    {"domino_read", "case_no INTEGER, n INTEGER, m INTEGER, dominoes_json TEXT", GIVEN_COLUMNS,
     .start = start_dominoes, FILE_TABLE},
    {0},
};
