/* Counts tilings, those that are turns or flips of each other as one. */
#ifndef TILING_COVER_DISTINCT_H
#define TILING_COVER_DISTINCT_H

#include "base/big.h"
#include "grid/scene/scene.h"

bool count_distinct(Job *job, const Puzzle *puzzle, Big *classes);

#endif
