/* Why a board has no tiling, once that is known. */
#ifndef TILING_GRID_SCENE_VERDICT_H
#define TILING_GRID_SCENE_VERDICT_H

#include <stdio.h>

#include "base/grid.h"

typedef struct Verdict {
    char why_none[360]; /* empty while a tiling may exist */
} Verdict;

static inline bool verdict_is_reached(const Verdict *verdict) { return verdict->why_none[0] != '\0'; }

#define VERDICT_NO_TILING(verdict, ...)                                                                      \
    ((void)snprintf((verdict)->why_none, sizeof(verdict)->why_none, __VA_ARGS__))

#endif
