/* Counts a long open rectangle by the recurrence of its strip. */
#ifndef TILING_COVER_STRIP_STRIP_H
#define TILING_COVER_STRIP_STRIP_H

#include "cover/field/engine.h"

extern const Engine strip_engine;

#endif
