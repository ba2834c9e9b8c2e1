/* The one place that chooses how a task is counted. No estimate is trusted for more than a bounded factor.
 *
 * The sparse sweep starts first, since holes may kill most frontiers and only it can see that. The search
 * joins it, and the two take turns, of which the one that expects to finish sooner gets most. Meanwhile a
 * small share of their work goes on better orders, on reasons for a count of 0, and on the engines' bids. An
 * engine takes over once its bid is below what the runners expect, and within a fixed multiple of what they
 * have used. If it overruns, or lacks memory, the race goes on. Where only the length of the
 * counts keeps a sweep out of memory, it counts by primes.
 *
 * All of this is measured in units of work, never in time, so that runs on one thread repeat. */
#ifndef TILING_COVER_RACE_H
#define TILING_COVER_RACE_H

#include "grid/scene/engine.h"
#include "grid/scene/verdict.h"

/* Multiplies the product by the count, or reaches a verdict; *work_left is then 0. But if that takes more
 * than `most_work`, it may give up instead, with an estimate there. It keeps no memory. */
bool race_run(Job *job, const Task *task, double most_work, Product *product, Verdict *verdict,
              double *work_left);

#endif
