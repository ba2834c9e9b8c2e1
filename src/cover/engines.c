#include "cover/engines.h"

#include "squares/dense/dense.h"
#include "squares/determinant/determinant.h"
#include "squares/matrix/matrix.h"
#include "squares/strip/strip.h"

const Engine *const count_engines[ENGINE_COUNT] = {&dense_engine, &determinant_engine, &strip_engine,
                                                   &matrix_engine};

bool engines_award(Job *job, const Task *task, const double floors[ENGINE_COUNT], double stake,
                   Award *award) {
    double room = job_room(job);
    *award = (Award){0};
    for (size_t engine = 0; engine < ENGINE_COUNT; engine++) {
        Bid bid = {0};
        if (floors[engine] >= stake) continue;
        if (!count_engines[engine]->bid(job, task, stake, &bid)) return false;
        bid.cost.nanoseconds = MAX(bid.cost.nanoseconds, floors[engine]);
        bool fits = bid.cost.bytes <= room;
        if (!bid.is_made || bid.cost.nanoseconds >= stake ||
            (!fits && award->bid.is_made && bid.cost.bytes >= award->bid.cost.bytes))
            continue;
        *award = (Award){engine, bid};
        if (fits) stake = bid.cost.nanoseconds;
    }
    return true;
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
