/* One term of a recurrence, however far. x^w is reduced modulo the rule's polynomial by repeated squaring,
 * which leaves the weights of the first terms in term w. */
#ifndef TILING_SQUARES_STRIP_TERM_H
#define TILING_SQUARES_STRIP_TERM_H

#include "squares/strip/recurrence.h"

/* Refuses as soon as the weights show that the term will be too long. */
bool term_exact(Job *job, const Recurrence *recurrence, uint64_t w, Big *term);
Cost term_cost(double order, double digits);

bool term_modulo(Job *job, const Recurrence *recurrence, uint64_t w, uint64_t modulus, uint64_t *remainder);

#endif
