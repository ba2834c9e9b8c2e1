/* Dominoes on any set of cells, by Kasteleyn's determinant: see docs/performance.md. */
#ifndef TILING_COVER_DETERMINANT_DETERMINANT_H
#define TILING_COVER_DETERMINANT_DETERMINANT_H

#include "cover/field/engine.h"

extern const Engine determinant_engine;

#endif
