/* Counts and tallies solutions: presolves, races each subproblem, and multiplies their counts. */
#include "cover/cover.h"
#include "squares/dense/dense.h"

/* Of several subproblems, each is first given this much work. Those that need more wait until all are known,
 * and go cheapest first, since one with no tiling settles the board. Once one is refused, that is all that
 * the rest can do, and they share the second amount. */
static const double FIRST_TRY_WORK = 2e6, WORK_AFTER_REFUSAL = 1e9;

typedef struct Counting {
    Job *job;
    Presolve presolve;
    PieceSet pieces; /* that fit, if there is a puzzle */
    Product product;
    Tally *tally; /* if the problem counts some options. Its factor is the product */
} Counting;

/* A part with one term is only a factor, which the Product takes more cheaply. */
static bool multiply_tally(Counting *counting, const Polynomial *part) {
    size_t least = 0;
    while (least + 1 < part->count && part->terms[least].magnitude.length == 0) least++;
    counting->tally->least += least;
    if (least + 1 < part->count)
        return polynomial_multiply(counting->job, &counting->tally->polynomial, part, least);
    return product_include_big(counting->job, &counting->product,
                               part->count > 0 ? part->terms[least].magnitude : (Big){0});
}

static bool race_subproblem(Counting *counting, size_t index, double most_work, double *work_left) {
    Job *job = counting->job;
    Presolve *presolve = &counting->presolve;
    Polynomial part = {0};
    Subproblem sub;
    if (!subproblem_open(job, &presolve->problem, presolve_subproblem(presolve, index), &counting->pieces,
                         counting->product.arithmetic, &sub))
        return false;
    if (presolve->problem.is_counted) sub.tally = &part;
    if (race_run(job, &sub, most_work, &counting->product, &presolve->reason, work_left) && sub.tally &&
        *work_left == 0 && !presolve_has_no_tiling(presolve))
        multiply_tally(counting, &part);
    polynomial_clear(job, &part);
    if (job_ok(job) && product_is_zero(&counting->product)) presolve_set_no_tiling(presolve, sub.component);
    return job_ok(job);
}

/* A refusal is held back until the other subproblems are known. */
static bool run_waiting(Counting *counting, const uint32_t *waiting, size_t count) {
    Job *job = counting->job;
    Failure refusal = {STATUS_OK, ""};
    double work_left = 0;
    for (size_t i = 0; i < count && !presolve_has_no_tiling(&counting->presolve); i++) {
        job->progress.share = 1 / (double)count;
        double most_work = refusal.status == STATUS_OK ? DBL_MAX : WORK_AFTER_REFUSAL / (double)count;
        if (!race_subproblem(counting, waiting[i], most_work, &work_left) && !job_hold_refusal(job, &refusal))
            return false;
        job->progress.start += job->progress.share;
    }
    if (!presolve_has_no_tiling(&counting->presolve)) job->failure = refusal;
    return job_ok(job);
}

static bool count_components(Counting *counting) {
    Job *job = counting->job;
    Presolve *presolve = &counting->presolve;
    size_t count = presolve_subproblem_count(presolve), done = 0;
    uint32_t *work_bits = job_zalloc(job, count, sizeof *work_bits); /* of what each has left */
    if (problem_is_on_squares(&presolve->problem))
        problem_fitting_pieces(job, &presolve->problem, &counting->pieces);
    for (size_t i = 0; i < count && job_ok(job) && !presolve_has_no_tiling(presolve); i++) {
        double work_left = 1;
        if (count > 1) race_subproblem(counting, i, FIRST_TRY_WORK, &work_left);
        work_bits[i] = work_left > 0 ? bit_length((uint64_t)MIN(1 + work_left, 0x1p62)) : 0;
        done += work_bits[i] == 0;
    }
    const uint32_t *order = job_ok(job) ? sort_by_key(job, NULL, work_bits, count, 64) : NULL;
    return order && run_waiting(counting, order + done, count - done);
}

static bool use_symmetry(Counting *counting) {
    Presolve *presolve = &counting->presolve;
    Group group;
    bool is_flat = problem_is_flat_board(&presolve->problem);
    if (is_flat && !presolve->shares_supply) return true;
    if (!orbits_pin(counting->job, &presolve->problem, !is_flat, &group)) return false;
    if (!presolve->problem.pin.repeats) return true;
    return product_include(counting->job, &counting->product, (Limbs){&presolve->problem.pin.factor, 1}) &&
           presolve_split(counting->job, presolve);
}

/* Frees all that the Job has allocated since the mark. */
static bool count_and_rewind(Job *job, const Problem *problem, JobMark mark, Arithmetic arithmetic,
                             Big *count, Tally *tally, Reason *reason) {
    Counting counting = {.job = job, .tally = tally};
    Presolve *presolve = &counting.presolve;
    /* A remainder of 0 settles the result, but proves nothing. */
    ASSERT(!reason || arithmetic_is_exact(arithmetic));
    product_start(&counting.product, arithmetic);
    if (!presolve_run(job, problem, presolve)) return false;
    if (!presolve_has_no_tiling(presolve)) {
        if (!use_symmetry(&counting) || !count_components(&counting)) return false;
        /* A matching explains a 0 better than a sweep does. */
        if (reason && presolve_has_no_tiling(presolve) &&
            !presolve_match(job, &presolve->problem, &presolve->reason))
            return false;
    }
    /* A corner may be dead only because the pinned piece cannot reach it. */
    if (presolve_has_no_tiling(presolve) && presolve->problem.pin.repeats && presolve->shares_supply)
        presolve_set_no_tiling(presolve, components_union(&presolve->components));
    if (reason) *reason = presolve->reason;
    const Options *settled = &presolve->problem.settled;
    for (size_t i = 0; tally && i < settled->count; i++)
        tally->least += option_is_counted(problem, settled->items[i]);
    job_rewind(job, mark);
    return presolve_has_no_tiling(presolve) ? big_from_u64(job, 0, count)
                                            : product_finish(job, &counting.product, count);
}

bool count_solutions(Job *job, const Problem *problem, Big *solutions) {
    return count_and_rewind(job, problem, job_mark(job), EXACTLY, solutions, NULL, NULL);
}

bool count_tilings(Job *job, const Puzzle *puzzle, uint64_t modulus, Big *tilings, Reason *reason) {
    uint32_t small = 0;
    bool is_default_puzzle = space_is_flat_squares(puzzle->board.space) && puzzle->placed.count == 0 &&
                             pieces_are_default(puzzle->pieces);
    if (is_default_puzzle && small_count(&puzzle->board, &small) && (small > 0 || !reason))
        return big_from_u64(job, modulus > 0 ? small % modulus : small, tilings);
    JobMark mark = job_mark(job);
    Problem problem;
    return problem_of_puzzle(job, puzzle, &problem) &&
           count_and_rewind(job, &problem, mark, arithmetic_modulo(modulus), tilings, NULL, reason);
}

bool tally_solutions(Job *job, const Problem *problem, Tally *tally) {
    const uint64_t one = 1;
    return polynomial_add(job, &tally->polynomial, 0, (Limbs){&one, 1}) &&
           count_and_rewind(job, problem, job_mark(job), EXACTLY, &tally->factor, tally, NULL);
}

/* Whether the supplies and the area tell how many counted pieces every tiling has. They do if each exact
 * supply is counted whole or not at all, and the other pieces are all uncounted, or all counted and of one
 * size. */
static bool copies_are_implied(const Problem *problem, const uint8_t *is_counted, size_t *copies) {
    const PieceSet *set = pieces_of(problem);
    size_t area = problem->open_count, unit = 0, exact = 0;
    for (size_t i = 0; i < set->shape_count; i++) {
        const Shape *shape = &set->shapes[i];
        Range supply = problem->ranges[shape->piece];
        size_t cells_per_copy = is_counted[i] ? shape->size : SIZE_MAX; /* no area makes a copy */
        if (supply.least != supply.most) {
            if (unit > 0 && unit != cells_per_copy) return false;
            unit = cells_per_copy;
        } else if (shape == pieces_first_shape(set, shape)) {
            area -= MIN(area, size_product(shape->size, (size_t)supply.least));
            exact += is_counted[i] ? (size_t)supply.least : 0;
        } else if (is_counted[i] != is_counted[i - 1]) {
            return false;
        }
    }
    *copies = exact + area / MAX(unit, 1);
    return true;
}

/* Where the copies are implied, a count will do, which has all the engines. */
bool tally_tilings(Job *job, const Puzzle *puzzle, const uint8_t *is_counted, Tally *tally) {
    Problem problem;
    if (!problem_of_puzzle(job, puzzle, &problem)) return false;
    if (copies_are_implied(&problem, is_counted, &tally->least)) return tally_solutions(job, &problem, tally);
    uint8_t *by_option = job_alloc(job, problem.shape_count, 1);
    for (Option at = {0, 0}; by_option && at.shape < problem.shape_count && job_spend(job, 5); at.shape++)
        by_option[at.shape] = is_counted[puzzle_placement(puzzle, at).shape];
    problem.is_counted = by_option;
    return tally_solutions(job, &problem, tally);
}

/* By Burnside's lemma, the classes number the average, over the group, of the tilings that a member leaves
 * unchanged. */
bool count_distinct(Job *job, const Puzzle *puzzle, bool may_flip, Big *classes) {
    Problem problem;
    Group group;
    if (!count_tilings(job, puzzle, 0, classes, NULL)) return false;
    if (classes->length == 0) return true;
    Big sum = {job_alloc(job, classes->length + 2, sizeof(uint32_t))};
    if (!sum.digit || !big_add(job, &sum, *classes) || !puzzle_symmetries(job, puzzle, &problem, &group))
        return false;
    while (!may_flip && group.members[group.count - 1].is_mirror) group.count--;
    if (group.count > 1 && !problem_fit(job, &problem)) return false;
    for (size_t member = 1; member < group.count; member++) {
        if (!job_spend(job, 20 * (size_t)problem.item_count)) return false;
        JobMark mark = job_mark(job);
        Problem folded;
        Big kept;
        if (!orbits_fold(job, &problem, &group, member, &folded) || !count_solutions(job, &folded, &kept))
            return false;
        big_add(job, &sum, kept);
        job_rewind(job, mark);
    }
    uint32_t members = (uint32_t)group.count;
    return job_ok(job) && big_divide(job, sum, (Big){&members, 1}, classes);
}
