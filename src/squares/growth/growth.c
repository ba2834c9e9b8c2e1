/* Measures how the frontiers grow, by the sparse sweep. */
#include "squares/growth/growth.h"

/* Some sets thrive only at every second or fourth side, so the trend is taken over four where it can be. */
double growth_frontiers(const Growth *growth, double side) {
    uint32_t first = growth->side - (growth->trials > 6 ? 4 : 2);
    double rate = (growth->bits[growth->side] - growth->bits[first]) / (growth->side - first), bits = 0;
    for (uint32_t known = first; known <= growth->side; known++)
        bits = MAX(bits, growth->bits[known] + rate * (side - known));
    return rough_exp2(bits);
}

/* Sweeps a strip until its frontiers have stopped growing, or a corner up to the diagonal of that side. */
static bool sweep_trial(Job *job, const Problem *like, const PieceSet *pieces, uint32_t side,
                        Growth *growth) {
    uint32_t reach = pieces_reach(pieces);
    bool is_strip = growth->lines == BY_ROWS;
    Rect rect = is_strip ? (Rect){4 * reach + 4, side} : (Rect){side + reach, side + reach};
    size_t steps = is_strip ? (3 * reach + 3) * side : side * (side + 1) / 2;
    double most = 1, held_in_all = 0, moves = 0, count_bits = 0;
    Plan plan;
    Sweep sweep;
    if (!rectangle_plan(job, pieces, like->ranges, rect, growth->lines, &plan) ||
        !sweep_open(job, &plan, EXACTLY, &sweep))
        return false;
    while (sweep.step < steps && sweep_gather(job, &sweep)) {
        double waiting = (double)sweep.waiting, held = waiting + (double)sweep.table.count;
        if (sweep.table.count > 0) {
            Limbs count = limbs_trimmed(hash_count(&sweep.table, 0));
            count_bits = (double)(64 * (count.length - 1) + bit_length(count.limb[count.length - 1]));
        }
        if (!sweep_expand(job, &sweep)) return false;
        most = MAX(most, held);
        held_in_all += held;
        moves += (double)sweep.waiting - waiting;
    }
    if (!job_ok(job)) return false;
    growth->bits[side] = MAX(rough_log2(most), growth->bits[side - 1]);
    growth->side = side;
    growth->trials++;
    growth->widest = (double)plan.widest;
    growth->moves_per_frontier = moves / held_in_all;
    growth->count_bits_per_cell = count_bits / (double)(steps + side);
    return true;
}

bool growth_measure(Job *job, const Problem *problem, uint32_t side, double work, Growth *growth) {
    enum { LEAST_WORK = 100000 };
    JobMark start = job_mark(job);
    PieceSet pieces;
    if (!problem_fitting_pieces(job, problem, &pieces)) return false;
    uint32_t next = MAX(growth->side, MAX(pieces_reach(&pieces) / 2, 1)) + 1;
    /* Each trial takes about twice as long as the last. */
    for (; (next <= side || !growth_is_known(growth)) && next <= GROWTH_MOST_SIDE &&
           growth->spent + MAX(2 * growth->last_spent, LEAST_WORK) < work;
         next++) {
        JobMark mark = job_mark(job);
        uint64_t before = job->work;
        job_start_turn(job, work - growth->spent, 0);
        bool is_swept = sweep_trial(job, problem, &pieces, next, growth);
        job_end_turn(job);
        growth->last_spent = (double)(job->work - before);
        growth->spent += growth->last_spent;
        if (!job_do_without(job, mark) || !is_swept) break;
    }
    return job_do_without(job, start);
}

bool growth_of_plan(Job *job, const Plan *plan, double work, double *frontiers) {
    Growth growth = {BY_ROWS};
    if (!growth_measure(job, plan->problem, GROWTH_MOST_SIDE, work, &growth)) return false;
    if (growth_is_known(&growth))
        *frontiers = growth_frontiers(&growth, growth.side * (double)plan->widest / MAX(growth.widest, 1));
    return true;
}
