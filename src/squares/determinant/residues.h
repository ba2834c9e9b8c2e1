/* The determinant of a Core, from its remainders modulo many primes. */
#ifndef TILING_SQUARES_DETERMINANT_RESIDUES_H
#define TILING_SQUARES_DETERMINANT_RESIDUES_H

#include "base/modular.h"
#include "base/parallel.h"
#include "squares/determinant/core.h"

/* The primes lie just below 2^60, so each gives more than 59.9 bits. One bit goes to the sign. */
static inline size_t residues_needed(double bits) { return (size_t)((bits + 1) / 59.9) + 1; }

/* The determinant's magnitude is at most 2^bits. `nanoseconds` is the expected work for all the primes. */
bool residues_determinant(Job *job, const Core *core, double bits, double nanoseconds, Stretch progress,
                          Signed *determinant);

#endif
