/* Lists solutions. Three methods take turns of doubling work: the search (Algorithm X), the finder (with
 * bricks on a flat board), and the walk (depth first along a sweep's Plan). The finder gives only the first
 * solution, and for dominoes a matching stands in for it. Whichever of the others gave the latest goes on
 * until it stalls, and each passes over what the other has given. Work is counted, never timed, so the same
 * solutions always come in the same order.
 *
 * The numbers that tune the turns are guesses. */
#include "cover/cover.h"
#include "squares/bricks/bricks.h"
#include "squares/presolve/presolve.h"

enum { FIRST_WORK = 20000000 };

/* On a larger board, no one lists enough tilings for symmetry to pay. */
enum { MOST_PINNED_CELLS = 1024 };

bool lister_start(Job *job, const Problem *problem, Lister *lister) {
    *lister = (Lister){0};
    Presolve *presolve = &lister->presolve;
    if (!presolve_run(job, problem, presolve)) return false;
    if (presolve_has_no_tiling(presolve) || presolve->problem.open_count > MOST_PINNED_CELLS) return true;
    if (!orbits_pin(job, &presolve->problem, !problem_is_flat_board(problem), &lister->group)) return false;
    if (!presolve->problem.pin.repeats) return true;
    presolve->problem.pin.repeats = NULL; /* the images stand in for them */
    lister->pin_images = job_alloc(job, lister->group.count, sizeof(Option));
    return lister->pin_images && presolve_split(job, presolve);
}

bool lister_start_puzzle(Job *job, const Puzzle *puzzle, Lister *lister) {
    Puzzle sorted;
    Problem problem;
    uint16_t *given_shape = NULL;
    if (!puzzle_sort(job, puzzle, &sorted, &given_shape) || !problem_of_puzzle(job, &sorted, &problem) ||
        !lister_start(job, &problem, lister))
        return false;
    lister->given_shape = given_shape;
    return true;
}

/* Finds where each member takes the solution's pinned piece. One that maps it to another piece counts as the
 * identity. */
static void find_pin_images(Lister *lister, const Options *path) {
    const Problem *problem = &lister->presolve.problem;
    const Option *pinned = path->items;
    while (!option_uses(problem, *pinned, problem->pin.item)) pinned++;
    for (size_t member = 0; member < lister->group.count; member++) {
        lister->pin_images[member] = *pinned;
        if (group_item(problem, &lister->group, member, problem->pin.item) == problem->pin.item)
            lister->pin_images[member] = group_option(problem, &lister->group, member, *pinned);
    }
}

/* The next member that takes the pinned piece somewhere new, or 0. */
static size_t member_after(const Lister *lister, size_t last) {
    for (size_t member = last + 1; lister->pin_images && member < lister->group.count; member++) {
        size_t first = 0;
        while (!options_equal(lister->pin_images[first], lister->pin_images[member])) first++;
        if (first == member) return member;
    }
    return 0;
}

/* Shows the next image of the last solution found, or else that solution itself. */
static bool show_solution(Job *job, Lister *lister) {
    const Problem *problem = &lister->presolve.problem;
    const Options *paths[LISTING_METHODS] = {&lister->searched, &lister->first, &lister->walk.path};
    const Options *path = paths[lister->latest];
    size_t member = lister->next_member;
    if (member == 0 && lister->pin_images) find_pin_images(lister, path);
    lister->next_member = member_after(lister, member);
    lister->solution.count = 0;
    for (size_t i = 0; i < problem->settled.count + path->count && job_spend(job, 5); i++) {
        Option option = i < path->count ? path->items[i] : problem->settled.items[i - path->count];
        if (option_size(problem, option) == 0) continue;
        if (i < path->count && member > 0) option = group_option(problem, &lister->group, member, option);
        if (lister->given_shape) {
            option = puzzle_placement(problem->puzzle, option);
            option.shape = lister->given_shape[option.shape];
            option = puzzle_option(problem->puzzle, option);
        }
        if (!options_add(job, &lister->solution, option)) return false;
    }
    return job_ok(job);
}

/* On a flat board, copies of a piece make many solutions share their frontiers, which suits the walk. */
static bool suits_search(const Problem *problem) {
    if (!problem_is_flat_board(problem)) return true;
    for (uint32_t item = problem->local_count; item < problem->item_count; item++)
        if (item_range(problem, item)->most == UNLIMITED || item_range(problem, item)->most > 1) return false;
    return true;
}

/* Whether no other method has given this one's solution. */
static bool is_new_solution(Job *job, Lister *lister, ListingMethod method, const Options *path) {
    const Problem *problem = &lister->presolve.problem;
    const uint64_t *given = lister->given;
    if (method == BY_WALK ? given[BY_SEARCH] == 0 : given[BY_FINDER] + given[BY_WALK] == 0) return true;
    if (!solution_index(job, problem, path, lister->shape_at)) return false;
    if (method == BY_WALK) return !search_has_passed(&lister->search, problem, lister->shape_at);
    if (given[BY_WALK] > 0) return !walk_has_passed(&lister->walk, lister->shape_at);
    for (size_t i = 0; i < lister->first.count; i++)
        if (!solution_has(problem, lister->shape_at, lister->first.items[i])) return true;
    return false;
}

static Outcome give_solution(Lister *lister, ListingMethod method) {
    lister->latest = method;
    lister->given[method]++;
    return OUTCOME_FOUND;
}

static bool open_search(Job *job, Lister *lister) {
    const Presolve *presolve = &lister->presolve;
    Component whole = components_union(&presolve->components);
    JobMark mark = job_mark(job);
    lister->shape_at = job_alloc(job, presolve->problem.primary_count, sizeof *lister->shape_at);
    /* So that a solution which the search has passed is never lost for lack of memory. */
    if (options_reserve(job, &lister->searched, presolve->problem.open_count) &&
        incidence_make(job, &presolve->problem, whole, &lister->incidence))
        search_open(job, &lister->incidence, NULL, &lister->search);
    if (!job_ok(job)) job_rewind(job, mark);
    lister->search.is_listing = job_ok(job);
    return job_ok(job);
}

static Outcome take_search_turn(Job *job, void *context, double work) {
    enum { WORK_AT_A_TIME = 100000 };
    Lister *lister = context;
    Search *search = &lister->search;
    if (!search->is_listing && !open_search(job, lister)) return OUTCOME_ERROR;
    for (uint64_t end = job->work + (uint64_t)work; job->work < end;) {
        uint64_t before = search->work;
        search->solutions = 0;
        search->run(search, before + WORK_AT_A_TIME);
        if (!job_spend(job, search->work - before)) return OUTCOME_ERROR;
        if (search->depth == 0) return OUTCOME_NONE;
        if (search->solutions == 0) continue;
        lister->searched.count = search->depth - 1;
        for (size_t i = 0; i < lister->searched.count; i++)
            lister->searched.items[i] = lister->incidence.options[search->levels[i + 1].row];
        if (is_new_solution(job, lister, BY_SEARCH, &lister->searched))
            return give_solution(lister, BY_SEARCH);
    }
    return job_ok(job) ? OUTCOME_UNKNOWN : OUTCOME_ERROR;
}

static Outcome take_brick_turn(Job *job, Lister *lister, uint64_t work, uint64_t turn) {
    enum { FEWEST_CELLS = 300, FIRST_BRICK_WORK = 15000000, MOST_DOUBLINGS = 20 };
    const Problem *problem = &lister->presolve.problem;
    Component whole = components_union(&lister->presolve.components);
    if (!problem_is_flat_board(problem) || lister->lays_no_bricks || problem->open_count < FEWEST_CELLS)
        return OUTCOME_UNKNOWN;
    JobMark mark = job_mark(job);
    const Bricks *bricks = bricks_find(job, problem, (uint64_t)FIRST_BRICK_WORK << MIN(turn, MOST_DOUBLINGS));
    uint64_t end = job->work + work;
    Outcome outcome = OUTCOME_UNKNOWN;
    for (uint32_t attempt = 0; outcome == OUTCOME_UNKNOWN && job_ok(job) && job->work < end; attempt++) {
        JobMark before_attempt = job_mark(job);
        Problem rest;
        if (!bricks_lay_grid(job, bricks, problem, whole, attempt, &rest) || rest.settled.count == 0) break;
        /* If the rest has no tiling, nothing is proved. */
        if (lister_find_one(job, &rest, false, 2 * (double)work, &lister->first) == OUTCOME_FOUND)
            outcome = OUTCOME_FOUND;
        job_rewind(job, before_attempt);
    }
    return job_do_without(job, mark) ? outcome : OUTCOME_ERROR;
}

/* It could go on for ever, so it gives up a few turns after the others have been refused. */
static Outcome take_finder_turn(Job *job, void *context, double work) {
    enum { TURNS_ALONE = 4, CELLS_PER_HOLE = 1000, BRIEF_WORK = 100000000 };
    Lister *lister = context;
    Runner *runners = lister->scheduler.runners;
    uint64_t turn = lister->finder_turns++;
    if (runners[BY_SEARCH].share > 0 || runners[BY_WALK].share > 0)
        lister->last_finder_turn = turn + TURNS_ALONE;
    if (turn == lister->last_finder_turn) runners[BY_FINDER].share = 0;
    const Problem *problem = &lister->presolve.problem;
    size_t smallest = problem->puzzle ? pieces_smallest(pieces_of(problem)) : 1;
    if (!options_reserve(job, &lister->first, problem->open_count / smallest)) return OUTCOME_ERROR;
    /* Bricks seldom fail on a board with few holes, so there they should not wait for a long first run. */
    bool is_brief = turn == 0 && problem_is_flat_board(problem) &&
                    problem->primary_count - problem->open_count < problem->open_count / CELLS_PER_HOLE;
    JobMark mark = job_mark(job);
    Finder finder;
    Outcome outcome = OUTCOME_ERROR;
    if (finder_open(job, problem, turn, &finder))
        outcome = finder_run(job, &finder, components_union(&lister->presolve.components), 0,
                             (uint64_t)(is_brief ? MIN(work, BRIEF_WORK) : work), &lister->first);
    job_rewind(job, mark);
    if (outcome == OUTCOME_UNKNOWN) outcome = take_brick_turn(job, lister, (uint64_t)work, turn);
    return outcome == OUTCOME_FOUND ? give_solution(lister, BY_FINDER) : outcome;
}

/* False also if planning finds that there is no solution. The walk starts from the finder's. */
static bool have_walk(Job *job, Lister *lister) {
    Presolve *presolve = &lister->presolve;
    Walk *walk = &lister->walk;
    if (!walk->plan && (!presolve_plan(job, presolve) || presolve_has_no_tiling(presolve) ||
                        !walk_open(job, &presolve->plan, walk)))
        return false;
    return lister->given[BY_FINDER] == 0 || walk->fruitful > 0 || walk_follow(job, walk, &lister->first);
}

/* A walk that lacks memory drops out, and leaves what it had to the others. But only it knows which solutions
 * it has given. */
static Outcome take_walk_turn(Job *job, void *context, double work) {
    Lister *lister = context;
    Walk *walk = &lister->walk;
    JobMark mark = job_mark(job);
    if (have_walk(job, lister)) {
        walk->moves_left = (uint64_t)work / WALK_WORK_PER_MOVE;
        while (walk_next(job, walk)) {
            if (is_new_solution(job, lister, BY_WALK, &walk->path)) return give_solution(lister, BY_WALK);
            walk->moves_left -= MIN(walk->moves_left, walk->path.count);
        }
        if (job_ok(job) && walk->is_over) return OUTCOME_NONE;
    }
    if (walk->levels && (walk->fruitful == 0 || !job_ok(job))) walk_rewind(walk);
    if (job_ok(job)) return presolve_has_no_tiling(&lister->presolve) ? OUTCOME_NONE : OUTCOME_UNKNOWN;
    if (lister->search.is_listing) lister->scheduler.runners[BY_SEARCH].share = lister->given[BY_WALK] == 0;
    hash_free(job, &walk->dead);
    *walk = (Walk){0};
    job_rewind(job, mark);
    return OUTCOME_ERROR;
}

/* A first turn is about as long as it takes to plan the walk. The finder leads, unless the problem is small
 * and suits the search. That must start before the walk, which closes the items on its path. */
static void enter_listers(Lister *lister) {
    enum { WORK_PER_OCCURRENCE = 100, FEW_ITEMS = 400, MOST_SEARCH_BYTES = 64 << 20 };
    const Problem *problem = &lister->presolve.problem;
    Runner *runners = lister->scheduler.runners;
    double bytes = incidence_bytes(problem, components_union(&lister->presolve.components));
    double repeats = problem_is_explicit(problem) ? 1 : (double)problem->open_count;
    double turn = FIRST_WORK / 2.0 + WORK_PER_OCCURRENCE * repeats * (double)problem->occurrence_count;
    bool may_search = suits_search(problem) && bytes <= MOST_SEARCH_BYTES;
    bool search_leads = may_search && problem->open_count <= FEW_ITEMS;
    runners[BY_SEARCH] = (Runner){take_search_turn, lister, may_search, turn, .growth = 1};
    runners[BY_FINDER] = (Runner){take_finder_turn, lister, search_leads ? 1 : 2, turn, .growth = 1};
    runners[BY_WALK] = (Runner){take_walk_turn, lister, 1, turn, .growth = 1};
}

/* The leader has stalled once a solution takes many times as long as they have on average. A long listing
 * goes to the walk if its keys are short, since then it has few dead ends. */
static bool lead_on(Job *job, Lister *lister) {
    enum { STALL = 32, SHORT_KEY_BITS = 16 };
    Runner *search = &lister->scheduler.runners[BY_SEARCH], *walk = &lister->scheduler.runners[BY_WALK];
    bool needs_plan = lister->search.work > FIRST_WORK && walk->share > 0 && !lister->walk.plan;
    if (needs_plan && take_walk_turn(job, lister, 0) == OUTCOME_ERROR &&
        !scheduler_drop(job, &lister->scheduler, walk))
        return false;
    if (lister->walk.plan && lister->walk.plan->key_bits <= SHORT_KEY_BITS) search->share = 0;
    double mean = (double)lister->work / (double)(1 + lister->given[BY_SEARCH] + lister->given[BY_WALK]);
    search->first_turn = walk->first_turn = MAX(FIRST_WORK, STALL * mean);
    search->used = lister->latest == BY_WALK;
    walk->used = lister->scheduler.runners[BY_FINDER].share = 0;
    return true;
}

/* Takes turns until it has spent `most_work`. */
static Outcome seek_solution(Job *job, Lister *lister, double most_work) {
    Presolve *presolve = &lister->presolve;
    bool is_first = !lister->scheduler.runners[BY_WALK].run;
    if (presolve_has_no_tiling(&lister->presolve)) return OUTCOME_NONE;
    if (is_first) enter_listers(lister);
    if (is_first && matching_applies(&presolve->problem)) {
        if (!matching_find(job, &presolve->problem, &lister->first, &presolve->reason)) return OUTCOME_ERROR;
        return presolve_has_no_tiling(&lister->presolve) ? OUTCOME_NONE : give_solution(lister, BY_FINDER);
    }
    if (!is_first && !lead_on(job, lister)) return OUTCOME_ERROR;
    Outcome outcome = OUTCOME_UNKNOWN;
    uint64_t start = job->work;
    while (outcome == OUTCOME_UNKNOWN && (double)(job->work - start) < most_work)
        outcome = scheduler_take_turn(job, &lister->scheduler);
    if (!is_first) lister->work += job->work - start;
    return outcome;
}

bool lister_next(Job *job, Lister *lister) {
    return (lister->next_member > 0 || seek_solution(job, lister, DBL_MAX) == OUTCOME_FOUND) &&
           show_solution(job, lister);
}

Outcome lister_find_one(Job *job, const Problem *problem, bool may_lay_bricks, double work, Options *found) {
    Lister *lister = job_alloc(job, 1, sizeof *lister);
    if (!lister || !lister_start(job, problem, lister)) return OUTCOME_ERROR;
    lister->lays_no_bricks = !may_lay_bricks;
    Outcome outcome = seek_solution(job, lister, work);
    if (outcome != OUTCOME_FOUND) return outcome;
    return show_solution(job, lister) && options_append(job, found, &lister->solution) ? outcome
                                                                                       : OUTCOME_ERROR;
}
