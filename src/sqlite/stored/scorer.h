/* Scores the backlog. No lock is held while a puzzle is counted: scores wait in memory, and are committed
 * about every half second, also in the middle of a long count. */
#ifndef TILING_SQLITE_STORED_SCORER_H
#define TILING_SQLITE_STORED_SCORER_H

#include "sqlite/call.h"

/* Scores up to `most` puzzles. With `shows_progress`, it reports each hundredth on standard error. */
bool scorer_run(Call *call, int64_t most, bool shows_progress, int64_t *scored);

#endif
