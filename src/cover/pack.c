/* Finds a best packing and proves it, a component of the board at a time. A packing is a cover with a limited
 * supply of gaps. Three runners close in on the fewest: the finder with as many as the lower bound, the
 * finder with fewer than the best packing so far, and the gap sweep. Each can also raise that bound. While it
 * is 0, all the ways to find a tiling have turns too. */
#include "cover/cover.h"
#include "squares/presolve/presolve.h"

enum { AT_BOUND, BY_GAP_SWEEP, BY_IMPROVING, AS_TILING };

/* A first turn is this, and some for each way to cover a cell. Both are guesses. */
enum { FIRST_PACKING_WORK = 1000000, PACKING_WORK_PER_OCCURRENCE = 50 };

typedef struct PackComponent {
    Components cells;
    uint32_t bound, gaps; /* more than its cells mean that there is no packing, or none yet */
    Options laid;
} PackComponent;

typedef struct Packer {
    Problem problem; /* without the cells that no piece can cover */
    uint32_t unit;   /* of area */
    Finder finder;
    PackComponent *own; /* whose turn it is */
    JobMark before_sweep;
    Plan plan;
    GapSweep sweep;
} Packer;

static uint32_t cells_of(const PackComponent *own) { return components_union(&own->cells).count; }

/* The most that a better packing could have. */
static uint32_t next_gaps(const Packer *packer) {
    return packer->own->gaps > cells_of(packer->own) ? cells_of(packer->own)
                                                     : packer->own->gaps - packer->unit;
}

/* Takes in that there are at least so many gaps. The area that is covered is a multiple of the unit. */
static Outcome raise_bound(Packer *packer, uint32_t gaps) {
    PackComponent *own = packer->own;
    uint32_t cells = cells_of(own);
    own->bound = MAX(own->bound, gaps > cells ? cells + 1 : gaps + (cells - gaps) % packer->unit);
    return own->bound >= own->gaps ? OUTCOME_FOUND : OUTCOME_UNKNOWN;
}

/* OUTCOME_FOUND once the packing is proved best. */
static Outcome seek_packing(Job *job, Packer *packer, uint32_t gaps, double work) {
    PackComponent *own = packer->own;
    Outcome outcome =
        finder_run(job, &packer->finder, components_union(&own->cells), gaps, (uint64_t)work, &own->laid);
    if (outcome == OUTCOME_ERROR) return outcome;
    if (outcome == OUTCOME_FOUND) own->gaps = cells_of(own);
    for (size_t i = 0; outcome == OUTCOME_FOUND && i < own->laid.count; i++)
        own->gaps -= (uint32_t)option_size(&packer->problem, own->laid.items[i]);
    return raise_bound(packer, outcome == OUTCOME_NONE ? gaps + 1 : 0);
}

static Outcome seek_packings(Job *job, Packer *packer, bool is_at_bound, double work) {
    const PackComponent *own = packer->own;
    Outcome outcome = OUTCOME_UNKNOWN;
    for (uint64_t end = job->work + (uint64_t)work; outcome == OUTCOME_UNKNOWN && job->work < end;)
        outcome = seek_packing(job, packer, is_at_bound ? own->bound : next_gaps(packer), work);
    return outcome;
}

static Outcome run_at_bound(Job *job, void *packer, double work) {
    return seek_packings(job, packer, true, work);
}
static Outcome run_improving(Job *job, void *packer, double work) {
    return seek_packings(job, packer, false, work);
}

/* For a component that is the whole board. */
static Outcome run_tiling(Job *job, void *context, double work) {
    Packer *packer = context;
    PackComponent *own = packer->own;
    if (own->bound > 0) return OUTCOME_UNKNOWN;
    JobMark mark = job_mark(job);
    Options tiling = {own->laid.items, 0, own->laid.capacity};
    Problem copy;
    Outcome outcome = problem_duplicate(job, &packer->problem, &copy)
                          ? lister_find_one(job, &copy, true, work, &tiling)
                          : OUTCOME_ERROR;
    job_rewind(job, mark);
    if (outcome == OUTCOME_FOUND) {
        own->laid = tiling;
        own->gaps = 0;
    }
    return outcome == OUTCOME_ERROR ? outcome : raise_bound(packer, outcome == OUTCOME_NONE);
}

/* It goes in straight lines. A ragged front has far more frontiers with gaps, even where it is narrower. */
static Outcome run_gap_sweep(Job *job, void *context, double work) {
    Packer *packer = context;
    PackComponent *own = packer->own;
    GapSweep *sweep = &packer->sweep;
    Order order;
    if (!sweep->plan && order_components(job, &packer->problem, &own->cells, order_by_geometry, 0, &order) &&
        plan_make(job, &packer->problem, components_union(&own->cells), order.positions, &packer->plan))
        sweep->plan = &packer->plan;
    if (!sweep->plan || !gap_sweep_run(job, sweep, (uint64_t)work, next_gaps(packer) + 1, &own->laid))
        job_rewind(job, packer->before_sweep);
    if (sweep->is_found) own->gaps = sweep->gaps;
    Outcome outcome = raise_bound(packer, sweep->gaps);
    return job_ok(job) ? outcome : OUTCOME_ERROR;
}

/* The others could go on for ever, so each stops once it has had a few times the work of a sweep that is
 * refused. */
static void prove_component(Job *job, Packer *packer) {
    enum { WORK_AFTER_SWEEP = 4, LEAST_WORK = 200000000, TILING_WORK = 30000000 };
    double turn = FIRST_PACKING_WORK + PACKING_WORK_PER_OCCURRENCE * (double)cells_of(packer->own) *
                                           (double)packer->problem.most_occurrences;
    Scheduler scheduler = {0};
    Runner *runners = scheduler.runners;
    runners[AT_BOUND] = (Runner){run_at_bound, packer, 1, turn, .growth = 1};
    runners[BY_GAP_SWEEP] = (Runner){run_gap_sweep, packer, 1.5, 1.5 * turn, .growth = 1};
    runners[BY_IMPROVING] = (Runner){run_improving, packer, 0.5, 0.5 * turn, .growth = 1};
    bool may_tile = cells_of(packer->own) == packer->problem.open_count &&
                    pieces_are_connected(pieces_of(&packer->problem));
    runners[AS_TILING] = (Runner){run_tiling, packer, may_tile ? 4 : 0, TILING_WORK + 4 * turn, .growth = 1};
    packer->sweep = (GapSweep){0};
    packer->before_sweep = job_mark(job);
    packer->finder.keeps_greedy = false;
    Outcome outcome = raise_bound(packer, 0);
    while (outcome == OUTCOME_UNKNOWN) {
        outcome = scheduler_take_turn(job, &scheduler);
        for (Runner *runner = runners; runner <= &runners[AS_TILING] && runners[BY_GAP_SWEEP].share == 0;
             runner++)
            if (runner->used > runner->share * MAX(WORK_AFTER_SWEEP * runners[BY_GAP_SWEEP].used, LEAST_WORK))
                runner->share = 0;
    }
    job_rewind(job, packer->before_sweep);
}

/* Adds the gaps and the bound to a refusal. */
static bool explain_refusal(Job *job, const Problem *whole, const PackComponent *all, size_t count) {
    size_t gaps = whole->open_count, bound = gaps;
    bool has_packing = true;
    if (!status_is_refusal(job->failure.status)) return false;
    for (const PackComponent *own = all; own < all + count; own++) {
        has_packing &= own->gaps <= cells_of(own);
        gaps -= cells_of(own) - own->gaps;
        bound -= cells_of(own) - MIN(own->bound, cells_of(own));
    }
    bound += (whole->open_count - bound) % problem_area_unit(whole);
    if (!has_packing)
        return job_explain(job, "no packing was found yet, and the bound is gaps >= %zu; ", bound);
    return job_explain(job, "the best packing found has gaps = %zu, and the bound is gaps >= %zu; ", gaps,
                       bound);
}

static bool open_packer(Job *job, const Problem *whole, Packer *packer, Components *components) {
    Problem *problem = &packer->problem;
    *packer = (Packer){*whole, problem_area_unit(whole)};
    problem->settled = (Options){0};
    problem->is_open = job_duplicate(job, whole->is_open, whole->primary_count, 1);
    for (uint32_t cell = 0; cell < whole->primary_count && job_spend(job, 10); cell++) {
        OptionCursor at = item_options(whole, cell);
        if (!problem->is_open[cell] || options_next(&at)) continue;
        problem->is_open[cell] = false;
        problem->open_count--;
    }
    return job_ok(job) && components_find(job, problem, components) &&
           finder_open(job, problem, 0, &packer->finder);
}

/* Every component has some packing before a limit can stop the proof of one. */
static bool pack_components(Job *job, Packing *packing) {
    Problem *whole = &packing->problem;
    Packer packer;
    Components components;
    PieceSet fitting;
    if (!open_packer(job, whole, &packer, &components) || !problem_fitting_pieces(job, whole, &fitting))
        return false;
    bool is_one = problem_has_limited_supply(whole);
    size_t count = is_one ? 1 : components.count;
    size_t smallest = pieces_smallest(pieces_of(whole));
    PackComponent *all = job_zalloc(job, count, sizeof *all);
    for (size_t i = 0; all && i < count; i++) {
        all[i].cells = is_one ? components : components_only(&components, i);
        all[i].gaps = cells_of(&all[i]) + 1;
    }
    for (packer.own = all; job_ok(job) && packer.own < all + count; packer.own++)
        if (options_reserve(job, &packer.own->laid, cells_of(packer.own) / smallest) &&
            bound_gaps(job, &packer.problem, &fitting, components_union(&packer.own->cells),
                       &packer.own->bound))
            seek_packing(job, &packer, cells_of(packer.own), 0);
    for (packer.own = all; job_ok(job) && packer.own < all + count; packer.own++)
        prove_component(job, &packer);
    if (!job_ok(job)) return all && explain_refusal(job, whole, all, count);
    for (const PackComponent *own = all; own < all + count; own++) {
        packing->exists &= own->gaps <= cells_of(own);
        for (size_t i = 0; i < own->laid.count && job_ok(job); i++)
            problem_settle(job, whole, own->laid.items[i]);
    }
    return job_ok(job);
}

bool pack_puzzle(Job *job, const Puzzle *puzzle, Packing *packing) {
    Problem *problem = &packing->problem;
    Options dominoes = {0};
    packing->exists = true;
    if (!problem_of_puzzle(job, puzzle, problem) || !problem_fit(job, problem)) return false;
    if (!matching_applies(problem)) return pack_components(job, packing);
    matching_find(job, problem, &dominoes, &(Reason){0});
    for (size_t i = 0; i < dominoes.count && job_ok(job); i++)
        problem_settle(job, problem, dominoes.items[i]);
    return job_ok(job);
}
