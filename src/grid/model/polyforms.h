/* All the pieces of one size on a lattice, for the families whose pieces have no names. */
#ifndef TILING_GRID_MODEL_POLYFORMS_H
#define TILING_GRID_MODEL_POLYFORMS_H

#include "grid/model/shape.h"

/* The largest family is the heptominoes. */
enum { POLYFORM_MOST_CELLS = 7, MOST_POLYFORMS = 1 + 1 + 2 + 5 + 12 + 35 + 108 };

/* How a piece may move unless it is marked: on a flat lattice it also flips. */
static inline unsigned free_orientations(const Lattice *lattice) {
    return lattice_is_solid(lattice) ? lattice->turns : 2 * lattice->turns;
}

/* One shape of each, however it lies. The caller frees the list; NULL if the job has failed. */
Shape *polyforms_list(Job *job, const Lattice *lattice, unsigned cells, size_t *count);

#endif
