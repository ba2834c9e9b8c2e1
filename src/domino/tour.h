/* Goes through the positions that sliding can reach, nearest first. */
#ifndef TILING_DOMINO_TOUR_H
#define TILING_DOMINO_TOUR_H

#include "domino/reach.h"

typedef struct Tour {
    Layout start;
    Reach reach;
    uint32_t *domino_at;   /* per cell of the start: the domino's number, from 1 */
    size_t visited;        /* the present position is number visited - 1 */
    size_t parent, slides; /* of the present position */
    size_t first_so_far;   /* the first position with that many slides */
} Tour;

/* tour->start must be set, with its first_ends. */
bool tour_start(Job *job, Tour *tour);

/* False at the end. */
bool tour_next(Tour *tour);

/* The domino that slid last lay on this cell at the start, and moved towards its partner. */
static inline uint32_t tour_hole(const Tour *tour) { return tour->reach.holes[tour->visited - 1]; }

/* The present position in full. */
bool tour_layout(Job *job, const Tour *tour, Layout *layout);

bool tour_print_svg(Text *svg, const Tour *tour);

#endif
