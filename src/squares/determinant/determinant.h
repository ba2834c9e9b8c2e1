/* Dominoes on any set of cells, by Kasteleyn's determinant: see docs/engines.md. */
#ifndef TILING_SQUARES_DETERMINANT_DETERMINANT_H
#define TILING_SQUARES_DETERMINANT_DETERMINANT_H

#include "grid/scene/engine.h"

extern const Engine determinant_engine;

#endif
