/* What a competent programmer would write in an hour. Each gives its count as decimal text, until its next
 * call. */
#pragma once

/* Rows are joined by '/'. */
const char *backtrack_trominoes(int h, int w, const char *rows_text);
const char *profile_trominoes(int h, int w, const char *rows_text);
const char *profile_dominoes(int h, int w, const char *rows_text);

/* Each of the twelve once, on a board of at most 64 cells that is no wider than high. */
const char *bitboard_pentominoes(int h, int w, const char *rows_text);

/* Algorithm X with a count for each item. The options are a JSON list of lists of numbers below `items`. */
const char *algorithm_x(int items, int unused, const char *options_json);
