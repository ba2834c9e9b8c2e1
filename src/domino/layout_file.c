#include "domino/layout_file.h"

#include "domino/layout.h"

static bool is_header(const int64_t *numbers) {
    return grid_allows(numbers[0], numbers[1]) && numbers[0] * numbers[1] % 2 == 1 &&
           numbers[0] * numbers[1] / 2 == numbers[2];
}

static bool read_puzzle(Contest *contest, Grid *grid, Text *json) {
    Reader *reader = &contest->reader;
    int64_t numbers[4] = {0};
    size_t first_line = reader->line;
    if (reader_numbers(reader, numbers, 3) < 3)
        return JOB_REJECT(reader->job, "line %zu: puzzle %zu does not start with three numbers 'n m k'",
                          first_line, contest->puzzles + 1);
    if (!contest_grid(contest, numbers[0], numbers[1], grid)) return false;
    if (!is_header(numbers))
        return JOB_REJECT(reader->job, "line %zu: %lld dominoes and one empty cell do not fill %u rows of %u",
                          first_line, (long long)numbers[2], grid->height, grid->width);
    contest->puzzles++;
    text_char(json, '[');
    for (size_t domino = 1; domino <= grid_cells(*grid) / 2; domino++) {
        Span word;
        if (reader_numbers(reader, numbers, 4) == 4) {
            domino_print(json, domino, numbers);
        } else if (reader_word(reader, &word)) {
            return JOB_REJECT(reader->job,
                              "line %zu: domino %zu of puzzle %zu has %s, which is not a whole number",
                              reader->line, domino, contest->puzzles, span_quote(word).text);
        } else {
            return JOB_REJECT(reader->job,
                              "line %zu: puzzle %zu has %zu dominoes, but the file ends after %zu",
                              first_line, contest->puzzles, grid_cells(*grid) / 2, domino - 1);
        }
    }
    text_char(json, ']');
    return job_ok(reader->job);
}

bool layout_file_next(Contest *contest, Grid *grid, Text *dominoes_json) {
    Reader *reader = &contest->reader;
    for (size_t notes = 0; reader_find_word(reader); notes++) {
        int64_t ahead[4] = {0}, on_line[3] = {0};
        Reader words = *reader, after_line = *reader;
        size_t count = reader_numbers(&words, ahead, 4);
        /* Before looking at the line, which may hold the whole file. */
        if (count >= 3 && is_header(ahead)) return read_puzzle(contest, grid, dominoes_json);
        Span line = {"", 0};
        reader_line(&after_line, &line);
        Reader rest = reader_open(reader->job, line);
        size_t count_on_line = reader_numbers(&rest, on_line, 3);
        bool is_all_numbers = !reader_find_word(&rest), is_first = contest->puzzles == 0;
        if (is_first && is_all_numbers && count_on_line == 1 &&
            (count == 4 ? is_header(ahead + 1) : ahead[0] == 0)) {
            contest->count = ahead[0];
            contest->count_line = reader->line;
        } else if (count_on_line == 3 || (is_all_numbers && notes == 0 && !is_first)) {
            return read_puzzle(contest, grid, dominoes_json);
        }
        *reader = after_line;
    }
    return contest_end(
        contest, "the numbers 'n m k' and k times 'a b c d', or CSV with the columns n, m and dominoes_json");
}
