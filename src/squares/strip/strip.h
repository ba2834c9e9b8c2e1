/* Counts a long open rectangle by the recurrence of its strip. */
#ifndef TILING_SQUARES_STRIP_STRIP_H
#define TILING_SQUARES_STRIP_STRIP_H

#include "grid/scene/engine.h"

extern const Engine strip_engine;

#endif
