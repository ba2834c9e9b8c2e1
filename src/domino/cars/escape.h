/* The fewest moves that bring car A to the right edge. A move slides one car any distance. */
#ifndef TILING_DOMINO_CARS_ESCAPE_H
#define TILING_DOMINO_CARS_ESCAPE_H

#include "domino/cars/lot.h"

typedef struct Escape {
    bool is_possible;
    size_t moves;
    Text solution; /* as JSON, such as ["F+1","K-2"] */
} Escape;

bool escape_find(Job *job, const Lot *lot, Escape *escape);

#endif
