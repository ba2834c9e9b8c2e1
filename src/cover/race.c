/* The portfolio that counts a subproblem; see race_run in cover.h. Its shares and odds can change no count.
 * They were chosen on random boards, odd pieces and classic exact covers. */
#include "cover/cover.h"
#include "squares/growth/growth.h"
#include "squares/presolve/presolve.h"

/* In the order in which their refusals say most. The contenders are SWEEP and SEARCH. */
typedef enum Role { ENGINES, PRIMES, SWEEP, SEARCH, ORDERS, REASONS } Role;

/* The contenders share 1 between them. The others are offered a multiple of that, and spend little of it. */
enum { ENGINES_SHARE = 128, ORDERS_SHARE = 6, REASONS_SHARE = 50 };

static const double NEVER = DBL_MAX, LAST_RESORT = 1e-100;

typedef struct Race {
    Subproblem sub;
    Product *product;
    Reason *reason;
    double most_work;
    Scheduler scheduler;
    Runner *runners;
    double left[MOST_RUNNERS]; /* the work that each contender expects; 0 before its first turn */
    JobMark start;             /* before all that they hold */
    Order order;               /* its effort is 0 until it is found */
    Plan plan;
    Sweep sweep;
    Product swept; /* the sweep's own, since it may not finish */
    bool is_sweeping, is_searching, has_tried_primes;
    SearchWorkers workers;
    Growth growth[2];
    Attempts attempts[ENGINE_COUNT];
} Race;

static bool is_in(const Race *race, Role role) { return race->runners[role].share > 0; }

static bool has_contender(const Race *race) { return is_in(race, SWEEP) || is_in(race, SEARCH); }

static double race_used(const Race *race) { return race->runners[SWEEP].used + race->runners[SEARCH].used; }

static double race_left(const Race *race) {
    double left = NEVER;
    for (Role role = SWEEP; role <= SEARCH; role++)
        if (is_in(race, role) && race->left[role] > 0) left = MIN(left, race->left[role]);
    return left;
}

static void close_sweep(Job *job, Race *race) {
    if (race->is_sweeping) sweep_close(job, &race->sweep);
    product_clear(job, &race->swept);
    race->is_sweeping = false;
}

static void close_contenders(Job *job, Race *race) {
    close_sweep(job, race);
    race->is_searching = false;
    job_rewind(job, race->start);
}

/* If the product cannot take the count, it is spoilt. So the race ends then too, and race_run sees the
 * failure. */
static Outcome finish_with(Job *job, Race *race, const Big *count) {
    if (!job_ok(job)) return OUTCOME_ERROR;
    product_include_big(job, race->product, *count);
    return OUTCOME_FOUND;
}

/* Whether a contender's pace shows that it would end far beyond time_limit, or with none after many days. It
 * has a trial first, and its forecast is doubted the more, the less it has done. */
static bool is_hopeless(const Job *job, double used, double left) {
    const double trial = 5e8, least_doubt = 4, sure_after = 1e10, many_days = 1e15;
    double limit = job->limits.seconds > 0 ? job_patience(job) : many_days;
    return used > MIN(trial, job_patience(job) / 8) && left > limit * MAX(least_doubt, sure_after / used);
}

/* Takes the order found for that budget, if it is the first or saves more than starting again would cost. */
static bool seek_order(Job *job, Race *race, double budget) {
    const double worth_another_try = 0.9; /* of the frontiers of an order that has failed */
    Runner *runner = &race->runners[SWEEP];
    JobMark mark = job_mark(job);
    Order order;
    bool is_first = race->order.effort.steps == 0;
    if (!order_components(job, race->sub.problem, &race->sub.components, order_by_geometry, budget, &order))
        return !is_first && job_do_without(job, mark);
    if (!order.is_cut_short) race->runners[ORDERS].share = 0;
    double bits_saved = rough_log2(race->order.effort.nanoseconds / order.effort.nanoseconds);
    double ratio = 1 / rough_exp2(TYPICAL_RATE * bits_saved), saved = (1 - ratio) * race->left[SWEEP];
    if (is_first || (runner->share > 0 ? saved >= ratio * runner->used : ratio < worth_another_try)) {
        size_t bytes = race->sub.component.count * sizeof(uint32_t);
        if (is_first) race->order.positions = job_alloc_lasting(job, bytes, 1);
        if (!job_ok(job) || !job_copy(job, race->order.positions, order.positions, bytes)) return false;
        race->order.effort = order.effort;
        runner->share = 1;
        close_sweep(job, race);
    }
    return job_rewind(job, mark);
}

static Outcome run_orders(Job *job, void *context, double work) {
    Race *race = context;
    double budget = has_contender(race) ? MIN(work, race_left(race) / 2) : NEVER;
    if (budget == NEVER) race->runners[ORDERS].share = 0;
    if (race->order.effort.steps == 0 || budget < work / 2) return OUTCOME_UNKNOWN;
    return seek_order(job, race, budget) ? OUTCOME_UNKNOWN : OUTCOME_ERROR;
}

static bool plan_sweep(Job *job, Race *race) {
    return plan_with_judge(job, race->sub.problem, race->sub.component, race->order.positions, &race->plan);
}

static bool open_sweep(Job *job, Race *race) {
    if (race->order.effort.steps == 0 && !seek_order(job, race, race->runners[ORDERS].first_turn / 4))
        return false;
    race->is_sweeping = plan_sweep(job, race);
    product_start(&race->swept, race->sub.arithmetic);
    return race->is_sweeping && sweep_open(job, &race->plan, race->sub.arithmetic, &race->sweep);
}

static Outcome run_sweep(Job *job, void *context, double work) {
    Race *race = context;
    Sweep *sweep = &race->sweep;
    double used = race->runners[SWEEP].used + work;
    if ((race->is_sweeping || open_sweep(job, race)) && sweep_count(job, sweep, work, &race->swept)) {
        Big total;
        if (sweep->is_done && product_finish(job, &race->swept, &total) &&
            (!race->sub.tally || sweep_tally(job, sweep, race->sub.tally)))
            return finish_with(job, race, &total);
        /* Its frontiers are mostly still growing, so it needs more than it expects. */
        race->left[SWEEP] = MAX(2 * sweep->work_left, used / 4);
        if (job->limits.seconds > 0 && is_hopeless(job, used, sweep->work_left) &&
            sweep_may_fit(job, sweep, LEAST_LIMBS))
            job_refuse_pace(job, sweep->step, race->plan.step_count);
    }
    if (job_ok(job)) return OUTCOME_UNKNOWN;
    /* It might fit with one word for each count. */
    if (!race->sub.tally && race->is_sweeping && job->failure.status == STATUS_MEMORY_LIMIT &&
        !sweep->forecast.has_refused && MAX(sweep->limbs, sweep->table.limbs) > 1)
        race->runners[PRIMES].share = LAST_RESORT;
    close_sweep(job, race);
    return OUTCOME_ERROR;
}

/* For a sweep that only the length of its counts has kept out of memory. */
static Outcome run_primes(Job *job, void *context, double work UNUSED) {
    Race *race = context;
    const Sweep *failed = &race->sweep;
    double guessed_bits =
        64.0 * (double)failed->limbs * race->sub.component.count / (double)(failed->step + 1);
    Big count = {0};
    close_contenders(job, race);
    race->has_tried_primes = true;
    if (plan_sweep(job, race)) primes_count(job, sweep_count_all, &race->plan, guessed_bits, &count);
    return finish_with(job, race, &count);
}

static Outcome run_search(Job *job, void *context, double work) {
    Race *race = context;
    SearchWorkers *workers = &race->workers;
    double used = race->runners[SEARCH].used + work;
    JobMark mark = job_mark(job);
    if (!race->is_searching && !search_workers_open(job, race->sub.problem, race->sub.component, workers)) {
        job_rewind(job, mark);
        return OUTCOME_ERROR;
    }
    race->is_searching = true;
    if (!search_workers_run(job, workers, work)) return OUTCOME_ERROR;
    Big count = {0};
    if (search_workers_are_done(workers) && big_from_limbs(job, search_workers_solutions(workers), &count))
        return finish_with(job, race, &count);
    race->left[SEARCH] = MAX(workers->work_left, used / 4);
    if (is_hopeless(job, used, workers->work_left) && workers->outlook > job_patience(job))
        race->runners[SEARCH].share = 0;
    return job_ok(job) ? OUTCOME_UNKNOWN : OUTCOME_ERROR;
}

/* Seeks a reason for a count of 0: a dead corner, or with dominoes a matching of the whole board. */
static Outcome run_reasons(Job *job, void *context, double work) {
    enum { MATCHING_OFFER_PER_CELL = 2000 };
    Race *race = context;
    const Problem *problem = race->sub.problem;
    JobMark mark = job_mark(job);
    double offer = has_contender(race) ? work : NEVER;
    bool is_matching = matching_applies(problem);
    if (race_left(race) < work / 20 ||
        (is_matching && offer < MATCHING_OFFER_PER_CELL * (double)problem->primary_count))
        return OUTCOME_UNKNOWN;
    if (is_matching || offer == NEVER) race->runners[REASONS].share = 0;
    if (is_matching ? presolve_match(job, problem, race->reason)
                    : corners_check(job, problem, race->sub.component, offer, race->reason))
        return reason_is_known(race->reason) ? OUTCOME_NONE : OUTCOME_UNKNOWN;
    return job_do_without(job, mark) ? OUTCOME_UNKNOWN : OUTCOME_ERROR;
}

/* The engine runs undisturbed for its estimate. Then its turn ends if it shows that it needs twice as much
 * again, and more than the contenders. */
static Outcome run_engine(Job *job, Race *race, const EngineChoice *choice) {
    Attempts *attempts = &race->attempts[choice->engine];
    double estimate = choice->estimate.cost.nanoseconds;
    Big count;
    race->has_tried_primes |= choice->is_by_primes;
    job_report(job, 0);
    job_start_turn(job, estimate, MAX(2 * estimate, race_left(race)));
    bool is_counted = engines_count(job, choice, &count);
    attempts->floor = job_turn_outlook(job);
    if (job_end_turn(job)) return OUTCOME_UNKNOWN;
    if (is_counted) return finish_with(job, race, &count);
    attempts->lacks_memory = job->failure.status == STATUS_MEMORY_LIMIT && !choice->is_by_primes;
    attempts->floor = attempts->lacks_memory ? 0 : NEVER;
    if (!scheduler_drop(job, &race->scheduler, &race->runners[ENGINES])) return OUTCOME_ERROR;
    race->runners[ENGINES].share = ENGINES_SHARE; /* the others go on */
    return OUTCOME_UNKNOWN;
}

/* Gives the subproblem to the best engine that fits, and estimates less than the offer and the contenders.
 * After its first offer it waits for their forecast. With none left, any estimate will do. */
static Outcome run_engines(Job *job, void *context, double work) {
    enum { MOST_PAUSED_BYTES = 32 << 20 };
    Race *race = context;
    Runner *runner = &race->runners[ENGINES];
    bool is_last = !has_contender(race);
    double budget =
        is_last ? NEVER : MIN(MIN(work, race_left(race)), MAX(race->most_work, runner->first_turn));
    if (!is_last && runner->used > 0 && race_used(race) == 0) return OUTCOME_UNKNOWN;
    if (is_last) close_contenders(job, race);
    JobMark mark = job_mark(job);
    EngineChoice choice;
    if (!engines_choose(job, &race->sub, race->attempts, budget, &choice)) return OUTCOME_ERROR;
    if (!choice.estimate.is_made || !(is_last || job_has_room(job, choice.estimate.cost.bytes))) {
        if (is_last) runner->share = 0;
        job_rewind(job, mark);
        return OUTCOME_UNKNOWN;
    }
    /* The contenders may be needed again, but large ones must leave their memory to the engine. */
    bool has_rivals = race->is_sweeping || race->is_searching;
    if (has_rivals && (double)job->bytes_held > MIN(MOST_PAUSED_BYTES, job_room(job) / 16)) {
        close_contenders(job, race);
        return run_engines(job, race, work);
    }
    Outcome outcome = run_engine(job, race, &choice);
    job_rewind(job, mark);
    return outcome;
}

/* On a flat board the frontiers soon stop growing, and pruning keeps them few. Elsewhere they often grow up
 * to the middle, so that the work goes by the square or the cube of the steps. */
static double feared_sweep_work(const Race *race) {
    if (problem_is_flat_board(race->sub.problem)) return race->left[SWEEP] / 8;
    double to_middle = race->sub.component.count / 2.0 / (double)MAX(race->sweep.step, 1);
    return MAX(race->left[SWEEP], race->runners[SWEEP].used * (to_middle * to_middle * (1 + to_middle) - 1));
}

/* The one that expects to end twice as soon gets four times the work. The sweep's forecast may be further out
 * the wider its front, so there the search gets more, unless that has had a start and shown no promise.
 * Pieces in unlimited supply on a flat board suit the sweep. */
static double search_odds(const Race *race) {
    enum { NARROW_FRONT = 24, CELLS_PER_DOUBLING = 8, START = 4000000 };
    const double least = 1.0 / 128, unpromising = 1.0 / 3;
    const Problem *problem = race->sub.problem;
    double odds = problem_is_flat_board(problem) && !problem_has_limited_supply(problem) ? 4 * least : 1;
    double sooner = feared_sweep_work(race) / MAX(race->left[SEARCH], 1);
    if (race->left[SEARCH] > 0 && race->left[SWEEP] > 0) odds = MIN(sooner * sooner, 1 / least);
    double doubt = rough_exp2(((double)race->plan.widest - NARROW_FRONT) / CELLS_PER_DOUBLING);
    bool has_promise = race->runners[SEARCH].used < START ||
                       race->workers.outlook < 4 * (race->runners[SWEEP].used + race->left[SWEEP]);
    return MAX(odds, MIN(least * doubt, has_promise ? 1 : unpromising));
}

static void share_out(Race *race) {
    double sweep = is_in(race, SWEEP), search = is_in(race, SEARCH) ? search_odds(race) : 0;
    if (!has_contender(race)) return;
    race->runners[SWEEP].share = sweep / (sweep + search);
    race->runners[SEARCH].share = search / (sweep + search);
}

/* Those that start anew at each turn get turns that grow faster. */
static void enter_runners(const Job *job, Race *race) {
    enum {
        SHORTEST_TURN = 200000,
        WORK_PER_ITEM = 100,
        WORK_PER_USE = 10,
        MOST_ORDER_WORK = 80000000,
        MOST_SEARCH_BYTES = 256 << 20
    };
    const Problem *problem = race->sub.problem;
    double uses =
        (double)problem->occurrence_count / (problem_is_explicit(problem) ? MAX(problem->local_count, 1) : 1);
    double planning = (race->sub.component.count + 1) * (WORK_PER_ITEM + WORK_PER_USE * uses);
    double sweeping = SHORTEST_TURN + 2 * planning, matrix = incidence_bytes(problem, race->sub.component);
    bool may_search = !race->sub.tally && matrix <= MIN(MOST_SEARCH_BYTES, job_room(job) / 4);
    Runner *runners = race->runners = race->scheduler.runners;
    runners[ENGINES] = (Runner){run_engines, race, ENGINES_SHARE, ENGINES_SHARE * planning / 2, .growth = 1};
    if (race->sub.tally) runners[ENGINES].share = 0;
    runners[PRIMES] = (Runner){run_primes, race, .first_turn = 1};
    runners[SWEEP] = (Runner){run_sweep, race, 1, sweeping, .growth = 0.5};
    runners[SEARCH] = (Runner){run_search, race, may_search, SHORTEST_TURN + matrix / 2, .growth = 0.5};
    runners[ORDERS] =
        (Runner){run_orders, race, ORDERS_SHARE, MIN(256 * planning, MOST_ORDER_WORK), .growth = 3};
    runners[REASONS] = (Runner){run_reasons, race, REASONS_SHARE, REASONS_SHARE * planning, .growth = 7};
}

bool race_run(Job *job, const Subproblem *sub, double most_work, Product *product, Reason *reason,
              double *work_left) {
    Race race = {
        *sub, product, reason, most_work, .start = job_mark(job), .growth = {{BY_ROWS}, {BY_DIAGONALS}}};
    race.sub.growth = race.growth;
    enter_runners(job, &race);
    Outcome outcome = OUTCOME_UNKNOWN;
    while (outcome == OUTCOME_UNKNOWN &&
           (most_work == NEVER || (race_used(&race) < most_work && has_contender(&race)))) {
        share_out(&race);
        outcome = scheduler_take_turn(job, &race.scheduler);
    }
    const Failure *refusal = &race.scheduler.refusal;
    /* An engine's forecast says more than that the time is up. A sweep's pace says nothing of what
     * ran then. */
    if (job->failure.status == STATUS_TIME_LIMIT && refusal->status == STATUS_TIME_LIMIT &&
        race.scheduler.refused < &race.runners[SWEEP])
        job->failure = *refusal;
    if (job->failure.status == STATUS_TIME_LIMIT && job->limits.memory_bytes < JOB_MOST_BYTES &&
        (race.has_tried_primes || refusal->status == STATUS_MEMORY_LIMIT))
        job_advise(job, ", or raise memory_limit, which ruled out a way that may be quicker");
    *work_left = outcome == OUTCOME_UNKNOWN ? race_left(&race) : 0;
    close_contenders(job, &race);
    job_free(job, race.order.positions);
    return job_ok(job);
}
