/* A part's placements as a matrix of bits, with a column for each item and a row for each placement. The
 * search has its own numbers for both, and its items come in three kinds:
 *
 *     0         needed_count     single_count       item_count
 *     | exactly once | at most once | any other range |
 */
#ifndef TILING_EXACT_SEARCH_INCIDENCE_H
#define TILING_EXACT_SEARCH_INCIDENCE_H

#include "exact/field/parts.h"

/* Some of the rows, packed so that a set of them takes few words. */
typedef struct Excerpt {
    size_t words;
    uint64_t *columns; /* `words` for each item: the rows that use it */
    uint32_t *rows;    /* per bit: the row's number */
} Excerpt;

typedef struct IncidenceRow {
    uint32_t first, singles,
        end;          /* in `items`: where it starts, where its other ranges start, and where it ends */
    uint32_t repeats; /* see field_repeats */
} IncidenceRow;

typedef struct Incidence {
    size_t needed_count, single_count, item_count, item_words;
    size_t row_count, most_depth; /* no solution has more rows than this */
    size_t most_copies;           /* of one item in one row */
    IncidenceRow *rows;           /* and one more, which is empty */
    Placement *placements;        /* per row */
    uint32_t *items;
    uint64_t *needs; /* per row: its needed items, as `item_words` words */
    Range *ranges;   /* from single_count on */
    Excerpt whole;
} Incidence;

/* About the bytes of the matrix, which is also the work to make it. */
double incidence_bytes(const Field *field, Part part);

/* For one part, or for all of them if they share a supply. */
bool incidence_make(Job *job, const Field *field, Part part, Incidence *incidence);

/* Enters a row as one bit of the excerpt, whose columns must be clear there. */
static inline void excerpt_add(Excerpt excerpt, const Incidence *incidence, uint32_t row, size_t bit) {
    const uint32_t *item = incidence->items + incidence->rows[row].first,
                   *end = incidence->items + incidence->rows[row].end;
    excerpt.rows[bit] = row;
    for (; item < end; item++) excerpt.columns[*item * excerpt.words + bit / 64] |= (uint64_t)1 << bit % 64;
}

static inline void bits_set_first(uint64_t *bits, size_t words, size_t count) {
    for (size_t word = 0; word < words; word++)
        bits[word] = count / 64 > word ? UINT64_MAX : count / 64 < word ? 0 : ((uint64_t)1 << count % 64) - 1;
}

/* 1, 2, or whole vectors of 4. */
static inline size_t excerpt_words(size_t rows) {
    return rows <= 64 ? 1 : rows <= 128 ? 2 : 4 * divide_up(rows, 256);
}

#endif
