/* What the readers of both contests' files share. */
#pragma once

#include "base/rect.h"

/* Starts as `{.reader = reader_open(...)}`. */
typedef struct Contest {
    Reader reader;
    size_t puzzles;    /* read so far */
    size_t count_line; /* where the file says how many it has; 0 if it does not */
    int64_t count;
    size_t last_width; /* of the board read last */
} Contest;

/* Checks a size read from the reader's line. */
static inline bool contest_rect(const Contest *contest, int64_t height, int64_t width, Rect *rect) {
    *rect = (Rect){(uint32_t)height, (uint32_t)width};
    return rect_is_allowed(height, width) ||
           JOB_REJECT(contest->reader.job, "line %zu: a board has 1 to %d cells, not %lld by %lld",
                      contest->reader.line, BOARD_MOST_CELLS, (long long)height, (long long)width);
}

/* Checks the count at the end of the file. `form` says how a puzzle begins. Returns false,
 * as for "no more". */
static inline bool contest_end(const Contest *contest, const char *form) {
    Job *job = contest->reader.job;
    if (contest->count_line > 0 && contest->count != (int64_t)contest->puzzles)
        return JOB_REJECT(job, "line %zu: the count is %lld, but the file holds %zu", contest->count_line,
                          (long long)contest->count, contest->puzzles);
    /* Where all else was passed over as a title, a 0 is more likely an answer or a row than the count. */
    Reader words = reader_open(job, contest->reader.text);
    Span word;
    bool is_count_alone = contest->count_line > 0 && reader_word(&words, &word) && !reader_find_word(&words);
    if (contest->puzzles == 0 && !is_count_alone)
        return JOB_REJECT(job, "the file holds no puzzle: expected %s", form);
    return false;
}
