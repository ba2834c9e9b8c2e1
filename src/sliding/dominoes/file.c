/* Reads the domino contest's input files. */
#include "sliding/dominoes/dominoes.h"

/* Whether three numbers can be `n m k`. */
static bool is_header(const int64_t *numbers) {
    return rect_is_allowed(numbers[0], numbers[1]) && numbers[0] * numbers[1] % 2 == 1 &&
           numbers[0] * numbers[1] / 2 == numbers[2];
}

static bool read_puzzle(Contest *contest, Rect *rect, Text *json) {
    Reader *reader = &contest->reader;
    int64_t numbers[4] = {0};
    size_t first_line = reader->line;
    if (reader_numbers(reader, numbers, 3) < 3)
        return JOB_REJECT(reader->job, "line %zu: puzzle %zu does not start with three numbers 'n m k'",
                          first_line, contest->puzzles + 1);
    if (!contest_rect(contest, numbers[0], numbers[1], rect)) return false;
    if (!is_header(numbers))
        return JOB_REJECT(reader->job, "line %zu: %lld dominoes and one empty cell do not fill %u rows of %u",
                          first_line, (long long)numbers[2], rect->height, rect->width);
    contest->puzzles++;
    text_char(json, '[');
    for (size_t domino = 1; domino <= rect_cells(*rect) / 2; domino++) {
        Span word;
        if (reader_numbers(reader, numbers, 4) == 4) {
            if (domino > 1) text_char(json, ',');
            text_numbers(json, numbers, 4);
            continue;
        }
        if (reader_word(reader, &word))
            return JOB_REJECT(reader->job,
                              "line %zu: domino %zu of puzzle %zu has %s, which is not a whole number",
                              reader->line, domino, contest->puzzles, span_quote(word).text);
        return JOB_REJECT(reader->job, "line %zu: puzzle %zu has %zu dominoes, but the file ends after %zu",
                          first_line, contest->puzzles, rect_cells(*rect) / 2, domino - 1);
    }
    text_char(json, ']');
    return job_ok(reader->job);
}

/* What the rest of a line is made of. */
typedef struct LineContents {
    size_t words, numbers;
    Reader after;
} LineContents;

static LineContents look_at_line(Reader reader) {
    Span text = {"", 0}, word;
    reader_line(&reader, &text);
    LineContents line = {.after = reader};
    for (Reader words = reader_open(reader.job, text); reader_word(&words, &word); line.words++) {
        int64_t number = 0;
        if (span_whole_number(word, &number)) line.numbers++;
    }
    return line;
}

/* A lone number before the first header. If it could also be an n, it is the count where a whole header
 * follows on one line, since nobody breaks a header after n alone. */
static bool take_count(Contest *contest) {
    int64_t ahead[4] = {0};
    Reader words = contest->reader;
    size_t count = reader_numbers(&words, ahead, 4);
    LineContents line = look_at_line(contest->reader);
    bool is_zero_alone = count == 1 && ahead[0] == 0;
    bool header_follows = count == 4 && is_header(ahead + 1);
    if (line.words != 1 || !(is_zero_alone || header_follows)) return false;
    if (is_header(ahead) && look_at_line(line.after).words < 3) return false;
    contest->count = ahead[0];
    contest->count_line = contest->reader.line;
    contest->reader = line.after;
    return true;
}

/* After a note, a column of small numbers is more likely a list of answers than a board with no domino. */
static bool puzzle_follows(Reader reader, bool is_after_note) {
    int64_t ahead[7] = {0}; /* a header and a domino */
    size_t count = reader_numbers(&reader, ahead, COUNT_OF(ahead));
    bool has_domino = ahead[2] > 0 && count == COUNT_OF(ahead);
    return count >= 3 && is_header(ahead) && (!is_after_note || has_domino);
}

bool layout_file_next(Contest *contest, Rect *rect, Text *dominoes_json) {
    enum { MOST_NUMBERS_IN_A_NOTE = 5 }; /* a guess */
    Reader *reader = &contest->reader;
    for (size_t notes = 0; reader_find_word(reader); notes++) {
        bool is_first = contest->puzzles == 0;
        bool is_after_note = notes > 0 && !is_first;
        if (is_first && take_count(contest)) continue;
        /* This comes before a look at the line, which may hold the whole file. */
        if (puzzle_follows(*reader, is_after_note)) return read_puzzle(contest, rect, dominoes_json);
        LineContents line = look_at_line(*reader);
        /* Numbers where a header belongs are a faulty one, and read_puzzle says why. */
        if (line.numbers == line.words && (line.numbers >= 3 || (!is_first && !is_after_note)))
            return read_puzzle(contest, rect, dominoes_json);
        if (line.numbers > MOST_NUMBERS_IN_A_NOTE)
            return JOB_REJECT(reader->job,
                              "line %zu has too many numbers for a note, but does not start with 'n m k'",
                              reader->line);
        *reader = line.after;
    }
    return contest_end(
        contest, "the numbers 'n m k' and k times 'a b c d', or CSV with the columns n, m and dominoes_json");
}
