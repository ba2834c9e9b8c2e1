/* What is left of Kasteleyn's matrix after elimination on pivots of 1 and -1: a row for each sink, and a
 * column for each source. Its entries are whole numbers, so all the primes share this work. */
#ifndef TILING_SQUARES_DETERMINANT_CORE_H
#define TILING_SQUARES_DETERMINANT_CORE_H

#include "squares/determinant/ruling.h"

/* An entry's digits run from the lowest, and each is stored with the bias added. */
enum { CORE_DIGIT_BITS = 59 };
#define CORE_BIAS ((int64_t)1 << (CORE_DIGIT_BITS - 1))

typedef struct CoreRow {
    uint32_t line;
    uint32_t length; /* the columns beyond are on later lines, and hold 0 */
} CoreRow;

typedef struct CoreColumn {
    uint32_t line, first_row;
    uint64_t *digits; /* of its entries from that row on */
} CoreColumn;

typedef struct Core {
    size_t side, most_digits;
    CoreRow *rows;
    CoreColumn *columns;
} Core;

/* A value is at most twice the largest of the line before, plus the largest of the line before that. So it
 * grows by a factor of 1 + sqrt(2) a line, which is less than 9/7 bits. */
static inline size_t core_digits(uint32_t lines_apart) {
    return (size_t)(((uint64_t)lines_apart * 9 / 7 + 4) / CORE_DIGIT_BITS + 1);
}

/* The task has as many black cells as white ones, and `side` sources. */
bool core_make(Job *job, Ruling ruling, size_t side, double progress_share, Core *core);

#endif
