/* A puzzle's score: the row of boardcover_score or domino_score, which holds any error of the puzzle's
 * own. */
#ifndef TILING_SQLITE_SCORE_H
#define TILING_SQLITE_SCORE_H

#include "domino/cars/lot.h"
#include "grid/scene/verdict.h"
#include "sqlite/call.h"
#include "sqlite/connection.h"
#include "sqlite/results.h"

enum { BOARD_SCORE_COLUMNS = 8, DOMINO_SCORE_COLUMNS = 6 };

/* The first column is the status, and the last the error. Text points into the Score and the call's Job. */
typedef struct Score {
    Value column[BOARD_SCORE_COLUMNS];
    Failure failure;
    Verdict verdict;
    const Lot *lot; /* if cars were scored */
} Score;

static inline size_t score_columns(Kind kind) {
    return kind == BOARDS ? BOARD_SCORE_COLUMNS : DOMINO_SCORE_COLUMNS;
}

/* Scores the puzzle in the call's arguments. Fails only on an interrupt or a lack of memory. */
bool score_puzzle(Call *call, Kind kind, Score *score);

/* Makes the row that reports score->failure. */
void score_failure(Kind kind, Score *score);

#endif
