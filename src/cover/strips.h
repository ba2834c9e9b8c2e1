/* What people ask of open strips: a far term, every term in turn, and the recurrence. */
#ifndef TILING_COVER_STRIPS_H
#define TILING_COVER_STRIPS_H

#include "squares/strip/open_strip.h"

/* Gives the remainder, unless the modulus is 0. */
bool strips_count(Job *job, const PieceSet *pieces, uint64_t height, uint64_t width, uint64_t modulus,
                  Big *tilings);
bool strips_recurrence(Job *job, const PieceSet *pieces, uint64_t height, Recurrence *recurrence);

/* Starts as `{pieces, height}`. */
typedef struct Terms {
    const PieceSet *pieces;
    uint64_t height, width;
    Big tilings;
    OpenStrip strip;
    JobMark before_term;
} Terms;

/* Moves on to the next width, and sets `tilings`. */
bool terms_next(Job *job, Terms *terms);

#endif
