/* The dense sweep, for L-trominoes on boards where most frontiers are live: see docs/engines.md. */
#ifndef TILING_SQUARES_DENSE_DENSE_H
#define TILING_SQUARES_DENSE_DENSE_H

#include "grid/scene/engine.h"
#include "squares/kernel/kernel.h"

extern const Engine dense_engine;

/* Whether a task of L-trominoes can be swept along its columns, or with `transposed` along its rows. */
bool dense_accepts(const Task *task, bool transposed);

/* Multiplies the product by the count of a task that is accepted. */
bool dense_count(Job *job, const Task *task, bool transposed, Kernel kernel, Product *product);

#endif
