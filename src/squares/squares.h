/* What the code in squares/ hands to cover/: a reason for a count of 0, or an engine that counts. */
#pragma once

#include "grid/order/order.h"

/* Why a board has no tiling, once that is known. */
typedef struct Reason {
    char why_none[360];    /* empty while a tiling may exist */
    uint32_t cell;         /* the one that it names, plus 1; or 0 */
    const char *colouring; /* the one that it speaks of, or NULL */
} Reason;

static inline bool reason_is_known(const Reason *reason) { return reason->why_none[0] != '\0'; }

static inline PRINTF_LIKE(2) void reason_set(Reason *reason, const char *format, ...) {
    va_list arguments;
    *reason = (Reason){0};
    va_start(arguments, format);
    (void)vsnprintf(reason->why_none, sizeof reason->why_none, format, arguments);
    va_end(arguments);
}

/* What is counted in one go, and must use up the problem's limited supplies: one component, or all that share
 * a supply. */
typedef struct Subproblem {
    const Problem *problem;
    Components components;
    Component component;    /* all their items */
    Arithmetic arithmetic;  /* that estimates are for */
    Polynomial *tally;      /* NULL unless the problem counts some options; see race_run */
    const PieceSet *pieces; /* those that fit somewhere. This and the rest only on flat squares */
    Rect rect;
    Box bounds;
    struct Growth *growth; /* of those pieces, as far as it is measured: by rows, and by diagonals */
} Subproblem;

/* Starts as `{0}`. */
typedef struct Estimate {
    bool is_made;
    Cost cost;
    bool is_guess;     /* it goes by other boards than this, so it cannot refuse */
    void *prepared;    /* anything that the count can use, in the Job's memory */
    double count_bits; /* a guess, from an engine that can count in upper bounds, and so by primes; else 0 */
} Estimate;

/* A way to count that can tell its cost beforehand. cover/race.c chooses among them. */
typedef struct Engine {
    const char *name;
    /* Makes no estimate if it cannot count the subproblem, or can hardly beat `best_nanoseconds`. To estimate
     * takes a small share of those. It keeps no memory but for `prepared`. */
    bool (*estimate)(Job *job, const Subproblem *sub, double best_nanoseconds, Estimate *estimate);
    /* Multiplies the product by the count, in the product's arithmetic. It need not free anything, not even
     * lasting memory. */
    bool (*count)(Job *job, const Subproblem *sub, const Estimate *estimate, Product *product);
} Engine;

static inline bool subproblem_open(Job *job, const Problem *problem, Components components,
                                   const PieceSet *pieces, Arithmetic arithmetic, Subproblem *sub) {
    *sub = (Subproblem){problem, components, components_union(&components), arithmetic, .pieces = pieces};
    if (!problem_is_on_squares(problem)) return true;
    sub->rect = rect_of(problem);
    return component_bounds(job, problem, sub->component, &sub->bounds);
}

static inline size_t subproblem_short_side(const Subproblem *sub) {
    return MIN(sub->bounds.size.height, sub->bounds.size.width);
}
