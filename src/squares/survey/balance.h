/* What the pieces demand of a region's area and colours, wherever they are laid. */
#ifndef TILING_SQUARES_SURVEY_BALANCE_H
#define TILING_SQUARES_SURVEY_BALANCE_H

#include "grid/scene/scene.h"
#include "grid/scene/verdict.h"

enum { COLOURINGS = 3 }; /* as a chessboard, by rows and by columns */

enum { VARIES = -1 };

/* The excess is dark cells less light ones. Limited pieces give `fixed`, each area_step of unlimited ones
 * gives `per_step`, and moving or exchanging pieces changes the sum by multiples of `modulus`. */
typedef struct ColourRule {
    int64_t fixed, per_step, modulus;
    int64_t most_fixed;             /* the largest excess of all limited pieces together */
    int64_t best_excess, best_size; /* the unlimited piece with the largest excess per cell */
    int64_t each;                   /* the magnitude of every shape's excess, or VARIES */
} ColourRule;

typedef struct Balance {
    int64_t fixed_area; /* of the copies that must be laid */
    int64_t area_step;  /* the gcd of the sizes of those that may be, as if they were unlimited; 0 if there is
                           none */
    int64_t most_area;  /* of all the copies there are, or INT64_MAX */
    int64_t each_size;  /* of every piece in supply, or VARIES */
    ColourRule colour[COLOURINGS];
    size_t colourings; /* how many of them to apply */
} Balance;

/* The rules for the pieces with these supplies. */
Balance balance_of(const PieceSet *pieces, const Range *supplies);

/* Applies the area rule to all the open cells. */
void balance_check_area(const Balance *balance, const Field *field, Verdict *verdict);

/* Applies the area rule to an open rectangle, whose area may be beyond 64 bits. */
bool balance_allows_rectangle(const PieceSet *pieces, uint64_t height, uint64_t width);

/* Applies every rule to cells that no piece can leave and that must take all the limited pieces. */
bool balance_check(Job *job, const Balance *balance, const Field *field, const uint32_t *cells, size_t count,
                   Verdict *verdict);

#endif
