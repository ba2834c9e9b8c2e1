/* How many solutions there are: the product of the counts of the problem's parts. */
#ifndef TILING_COVER_COUNT_H
#define TILING_COVER_COUNT_H

#include "base/big.h"
#include "grid/scene/scene.h"
#include "grid/scene/verdict.h"

/* Uses the field up. */
bool count_field(Job *job, const Field *field, Big *solutions);

/* If `verdict` is not NULL, it explains a count of 0. */
bool count_tilings(Job *job, const Puzzle *puzzle, Big *tilings, Verdict *verdict);

/* The count's remainder; or with a modulus of 0, the count. */
bool count_modulo(Job *job, const Puzzle *puzzle, uint64_t modulus, Big *remainder);

#endif
