#include "cover/engines.h"

#include <float.h>

#include "cover/planned.h"
#include "exact/sweep/sweep.h"
#include "squares/dense/dense.h"
#include "squares/determinant/determinant.h"
#include "squares/matrix/matrix.h"
#include "squares/sparse/pricing.h"
#include "squares/strip/strip.h"

/* Without a board, nothing tells the memory in advance. */
static bool bid_sparse(Job *job, const Task *task, double best_nanoseconds, Bid *bid) {
    Order order;
    if (task->field->scene) return sparse_bid_on_squares(job, task, best_nanoseconds, bid);
    if (!order_parts(job, task->field, &task->parts, order_by_graph, best_nanoseconds, &order)) return false;
    *bid = (Bid){true, {MIN(order.effort.nanoseconds, 1e30), 0}, .prepared = order.positions};
    return true;
}

static bool count_sparse(Job *job, const Task *task, const Bid *bid, Product *product) {
    Plan plan;
    return plan_with_foresight(job, task->field, task->part, bid->prepared, &plan) &&
           sweep_count(job, &plan, product);
}

/* The engine of last resort: it serves every problem. */
static const Engine sparse_engine = {"sparse", bid_sparse, count_sparse};

const Engine *const count_engines[] = {
    &dense_engine, &determinant_engine, &strip_engine, &matrix_engine, &sparse_engine, NULL,
};

bool engines_award(Job *job, Award *award) {
    double best_nanoseconds = DBL_MAX, room = job_room(job);
    for (const Engine *const *engine = count_engines; *engine; engine++) {
        Bid bid = {0};
        if (!(*engine)->bid(job, &award->task, best_nanoseconds, &bid)) return false;
        bool fits = bid.cost.bytes <= room;
        if (!bid.is_made || (fits ? bid.cost.nanoseconds >= best_nanoseconds
                                  : award->engine && bid.cost.bytes >= award->bid.cost.bytes))
            continue;
        award->engine = *engine;
        award->bid = bid;
        if (fits) best_nanoseconds = bid.cost.nanoseconds;
    }
    ASSERT(award->engine); /* the sparse sweep bids unless it is outbid */
    return award->engine != NULL;
}

bool engines_choose_for_rectangle(Job *job, const PieceSet *pieces, uint64_t height, uint64_t width,
                                  bool has_modulus, OpenStrip *strip, bool *by_rule) {
    /* Past this length, even to draw the board would take longer than its recurrence. */
    enum { LONG_BOARD = 1 << 20 };
    uint64_t along = MAX(height, width);
    bool is_board = grid_allows((int64_t)height, (int64_t)width), is_short = is_board && along <= LONG_BOARD;
    *by_rule = false;
    if ((is_board && !pieces_are_unlimited(pieces)) || (is_short && !has_modulus)) return true;
    if (!open_strip_measure(job, pieces, MIN(height, width), width < height, strip)) return false;
    /* To prove the rule takes a few lines for each frontier. */
    if (is_short && (double)along < 8 * strip->frontiers) return true;
    if (!open_strip_make_machine(job, strip, MOST_FRONTIERS_FOR_RULE)) return false;
    *by_rule = !is_board || strip->machine.frontiers > 0;
    return true;
}
