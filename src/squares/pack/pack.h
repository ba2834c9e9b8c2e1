/* Lays pieces without overlap so that the fewest free cells stay uncovered. */
#ifndef TILING_SQUARES_PACK_PACK_H
#define TILING_SQUARES_PACK_PACK_H

#include "grid/scene/scene.h"

typedef struct Packing {
    bool exists; /* false if the least supplies do not fit */
    Field field; /* its settled pieces are the packing, and its open cells the gaps */
} Packing;

/* The packing is proved best. If a limit stops the proof, the error tells how far it came. */
bool pack_puzzle(Job *job, const Puzzle *puzzle, Packing *packing);

#endif
