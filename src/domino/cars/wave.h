/* The positions that cars can reach, a wave at a time: those that take 0 slides, then 1, and so on.
 *
 * A slide changes the parity of the sum of the places, so it leads to the wave before or the wave after. Each
 * position remembers which of its slides lead back, a bit for each, and makes only the others. So only two
 * waves are ever held, and each slide is made once. Those bits are the position's "count" in a Layer, which
 * adds them up as it merges. */
#ifndef TILING_DOMINO_CARS_WAVE_H
#define TILING_DOMINO_CARS_WAVE_H

#include "domino/cars/lot.h"
#include "exact/sweep/layer.h"

/* Slide 2 * car goes back, and 2 * car + 1 forwards. */
static inline int slide_way(size_t slide) { return slide % 2 ? 1 : -1; }

enum { MOST_SMALL_CARS = 32 };

/* On a board of up to 64 cells: the cells of a car at one place, and the cell that each slide needs, or all
 * if it has none. */
typedef struct Berth {
    uint64_t cells, needs[2];
} Berth;

typedef struct Waves {
    const Lot *lot;
    Berth *berths; /* NULL on a larger board; else by car, and then by place */
    size_t berths_per_car;
    Layer wave, before;
    size_t slides;    /* that the wave's positions take */
    uint64_t earlier; /* positions in all the waves before it */
    uint64_t *made;   /* the next wave, before it is merged */
    size_t made_capacity;
} Waves;

/* The first wave is the start. */
bool waves_open(Job *job, const Lot *lot, Waves *waves);

/* False if no position takes more slides, and on an error. */
bool waves_next(Job *job, Waves *waves);

/* For a position after the start: a slide that leads back, and where to in the wave before. */
size_t waves_way_back(const Waves *waves, size_t entry, size_t *parent);

#endif
