/* Answers the questions that SQL asks of a problem: count, list, draw at random, and count each option's
 * solutions. Each presolves it, and then chooses among the methods of exact/ and squares/. This is the only
 * folder that knows them all. */
#pragma once

#include "exact/find/find.h"
#include "exact/search/search.h"
#include "exact/solutions/solutions.h"
#include "squares/strip/strip.h"

/* The scheduler, by which methods take turns to count, to list and to find. Work is counted, never timed, so
 * that a run repeats. */

typedef struct Runner {
    /* Does about that much work. A runner that is refused drops out, and the others go on. */
    Outcome (*run)(Job *job, void *context, double work);
    void *context;
    double share;              /* of all the work; 0 while it is out. It may change between turns */
    double first_turn, growth; /* each turn is at least the first, and `growth` times all those before */
    double used;
} Runner;

enum { MOST_RUNNERS = 6 };

typedef struct Scheduler {
    Runner runners[MOST_RUNNERS];
    const Runner *refused; /* the first in the list that was refused */
    Failure refusal;       /* its first */
} Scheduler;

/* Once all the runners are out, it fails with the refusal. */
Outcome scheduler_take_turn(Job *job, Scheduler *scheduler);

/* Puts out a runner that has failed. False unless that was a refusal after which the Job can go on. */
bool scheduler_drop(Job *job, Scheduler *scheduler, Runner *runner);

/* All that is cheap to learn of a problem: forced options, ranges that the rest implies, components, and on
 * a board its area and colours. */

typedef struct Presolve {
    Reason reason; /* if one is known, the rest is incomplete */
    Problem problem;
    Components components;
    bool shares_supply;
    Plan plan; /* through all of it; see presolve_plan */
} Presolve;

static inline bool presolve_has_no_tiling(const Presolve *presolve) {
    return reason_is_known(&presolve->reason);
}

/* Takes the problem over, and changes what it points to. On a board it calls problem_fit. */
bool presolve_run(Job *job, const Problem *problem, Presolve *presolve);

/* Finds the components of the problem as it is now. */
bool presolve_split(Job *job, Presolve *presolve);

/* What must be counted in one go: each component by itself, or all together if they share a supply. */
static inline size_t presolve_subproblem_count(const Presolve *presolve) {
    return presolve->shares_supply ? 1 : presolve->components.count;
}

static inline Components presolve_subproblem(const Presolve *presolve, size_t index) {
    return presolve->shares_supply ? presolve->components : components_only(&presolve->components, index);
}

/* Tells whether dominoes have a tiling, if those are the pieces. A count can do without that, so it never
 * causes a refusal for memory. */
bool presolve_match(Job *job, const Problem *problem, Reason *reason);

/* Records that a sweep of the component found no tiling. */
void presolve_set_no_tiling(Presolve *presolve, Component component);

/* Makes the Plan that listing, sampling and the scan of options follow, unless there is no tiling. Its order
 * depends on the problem alone, so that seeded results do. The Presolve must not be moved afterwards. */
bool presolve_plan(Job *job, Presolve *presolve);

/* plan_make, with the judge that suits the problem. */
bool plan_with_judge(Job *job, const Problem *problem, Component component, const uint32_t *order,
                     Plan *plan);

/* How many solutions there are: the product of the counts of the problem's components. It uses the problem
 * up. */
bool count_solutions(Job *job, const Problem *problem, Big *solutions);

/* The count's remainder; or with a modulus of 0, the count. Only then may there be a `reason` for a 0,
 * which starts as `{0}`. */
bool count_tilings(Job *job, const Puzzle *puzzle, uint64_t modulus, Big *tilings, Reason *reason);

/* Counts tilings, those that are turns of each other as one, and perhaps flips too. */
bool count_distinct(Job *job, const Puzzle *puzzle, bool may_flip, Big *classes);

/* The generating function factor * x^least * polynomial. Its coefficient of x^k is the number of solutions
 * with k counted options. Starts as `{0}`. */
typedef struct Tally {
    Big factor;
    size_t least;
    Polynomial polynomial;
} Tally;

/* It uses the problem up. */
bool tally_solutions(Job *job, const Problem *problem, Tally *tally);

/* `is_counted` goes by the shapes of the puzzle's pieces. */
bool tally_tilings(Job *job, const Puzzle *puzzle, const uint8_t *is_counted, Tally *tally);

/* Every solution in turn, in an order that is the same on every machine. */

typedef enum ListingMethod { BY_SEARCH, BY_FINDER, BY_WALK, LISTING_METHODS } ListingMethod;

typedef struct Lister {
    Presolve presolve;
    Walk walk;
    Scheduler scheduler;
    uint64_t finder_turns, last_finder_turn;
    Incidence incidence;
    Search search;
    uint64_t given[LISTING_METHODS], work; /* solutions by each, and the work on them all */
    ListingMethod latest;                  /* gave the latest solution */
    Options first, searched;               /* the finder's solution, and the search's latest */
    uint32_t
        *shape_at; /* the solution that is being compared: per first item of an option, its shape plus 1 */
    bool lays_no_bricks; /* since its problem is what bricks have left of another's */
    /* Where a piece is pinned by symmetry, each solution found is followed by its images. */
    Group group;
    Option *pin_images;    /* per member; NULL if no piece is pinned */
    size_t next_member;    /* 0 between solutions */
    uint16_t *given_shape; /* for a puzzle, whose pieces are sorted: each shape's number in its own set */
    Options solution;      /* after lister_next: all its options */
} Lister;

/* The first takes the problem over. A Lister must not be moved. */
bool lister_start(Job *job, const Problem *problem, Lister *lister);
bool lister_start_puzzle(Job *job, const Puzzle *puzzle, Lister *lister);

/* False at the end, and on an error. */
bool lister_next(Job *job, Lister *lister);

/* Seeks a first solution for about that much work, and adds all its options to `found`. Takes the problem
 * over. */
Outcome lister_find_one(Job *job, const Problem *problem, bool may_lay_bricks, double work, Options *found);

/* Lays pieces without overlap so that the fewest free cells stay uncovered. Those cells are the gaps. */

typedef struct Packing {
    bool exists;     /* false if the least supplies do not fit */
    Problem problem; /* its settled pieces are the packing, and its open cells the gaps */
} Packing;

/* The packing is proved best. If a limit stops the proof, the error tells how far it came. */
bool pack_puzzle(Job *job, const Puzzle *puzzle, Packing *packing);

/* Solutions drawn at random. */

typedef struct Samples {
    Presolve presolve;
    Sampler sampler; /* sampler_next gives them */
} Samples;

/* Takes the problem over. Samples must not be moved. */
static inline bool samples_start(Job *job, const Problem *problem, uint64_t how_many, int64_t seed,
                                 Samples *samples) {
    samples->sampler = (Sampler){0};
    if (how_many == 0) return true;
    return presolve_run(job, problem, &samples->presolve) && presolve_plan(job, &samples->presolve) &&
           (presolve_has_no_tiling(&samples->presolve) ||
            sampler_start(job, &samples->presolve.plan, how_many, seed, &samples->sampler));
}

/* The solutions that use an option. The caller sets `problem`, which is fitted, and steps `option` through
 * it. */
typedef struct OptionScan {
    Problem problem;   /* with the played pieces alone */
    Presolve presolve; /* this and the next two are empty until it counts */
    Marginals marginals;
    uint32_t *forced_at; /* the solution_index of the settled options */
    Option option;
    Marginal marginal;
} OptionScan;

/* Sets `marginal`, and must come before the two below. The first call counts, and keeps its memory. */
bool option_scan_count(Job *job, OptionScan *scan);

static inline bool option_scan_has_tiling(const OptionScan *scan) { return scan->marginals.total.length > 0; }

/* The tilings of the whole board that use the option. */
bool option_scan_tilings(Job *job, const OptionScan *scan, Big *tilings);

/* A level's difficulty. A player always fills the cell, or lays the single piece, that has the fewest
 * options, and goes on until every tiling is found. The guesses are the times that this player has two
 * options or more.
 *
 * A piece is single while exactly one more copy must be laid. Of equals the player takes the first cell in
 * reading order, and then the first piece as pieces_sort has them. So the number depends on the
 * puzzle alone. */

/* The puzzle has at least that many tilings, which only serves to refuse it early. */
bool guesses_count(Job *job, const Puzzle *puzzle, int64_t tilings, uint64_t *guesses);

/* A board from a seed, whose free cells are connected and have a tiling. The search is bounded by steps, not
 * by time, so the result never depends on the machine. */
bool random_board(Job *job, Rect rect, const PieceSet *pieces, size_t free_cells, int64_t seed, Board *board);

/* What people ask of open strips: a far term, every term in turn, and the recurrence. */

/* Gives the remainder, unless the modulus is 0. */
bool strips_count(Job *job, const PieceSet *pieces, uint64_t height, uint64_t width, uint64_t modulus,
                  Big *tilings);
bool strips_recurrence(Job *job, const PieceSet *pieces, uint64_t height, Recurrence *recurrence);

/* Starts as `{pieces, height}`. */
typedef struct Terms {
    const PieceSet *pieces;
    uint64_t height, width;
    Big tilings;
    Strip strip;
    JobMark before_term;
} Terms;

/* Moves on to the next width, and sets `tilings`. */
bool terms_next(Job *job, Terms *terms);

/* An exact count from sweeps that hold one word for each frontier.
 *
 * The first sweep is in upper bounds, which are only ever rounded up, and so proves how long the count can
 * be. Then there is one for each prime, until the primes' product passes that. Only one number so small has
 * all those remainders. */

/* Multiplies the product by the count, in the product's arithmetic. */
typedef bool (*CountOnce)(Job *job, const void *context, Product *product);

/* The guess serves only to report progress. */
bool primes_count(Job *job, CountOnce count, const void *context, double guessed_bits, Big *result);

/* The engines estimate their cost beforehand: the dense sweep for L-trominoes, the determinant for dominoes,
 * the recurrence for long rectangles, and the block sweep for any pieces. The sparse sweep and the search
 * cannot, so they run by turns instead. */

enum { ENGINE_COUNT = 4 };

/* Those whose estimates are quickest to make come first, and set the budget of the rest. */
extern const Engine *const count_engines[ENGINE_COUNT];

/* What an engine's attempts at a subproblem have shown. Starts as `{0}`. */
typedef struct Attempts {
    double floor;      /* the fewest nanoseconds that it is known to take */
    bool lacks_memory; /* for exact counts */
} Attempts;

typedef struct EngineChoice {
    const Subproblem *sub;
    size_t engine; /* if the estimate is made */
    Estimate estimate;
    bool is_by_primes; /* the estimate is then for all the sweeps */
} EngineChoice;

/* Finds the lowest estimate below `budget`, in nanoseconds. An engine whose exact counts do not fit in memory
 * offers to count by primes. Where nothing fits, the smallest has the best chance, and gives the truest
 * refusal. */
bool engines_choose(Job *job, const Subproblem *sub, const Attempts attempts[ENGINE_COUNT], double budget,
                    EngineChoice *choice);

/* Gives the count in the subproblem's arithmetic, or refuses at once. It keeps no lasting memory. */
bool engines_count(Job *job, const EngineChoice *choice, Big *count);

/* The one place that chooses how a subproblem is counted. It is an algorithm portfolio (Gomes and Selman,
 * 2001): methods race by turns. An estimate may choose which runs, but only evidence puts one out: memory
 * that it asked for, a table or a number of operations that was counted, or the growth and pace that it has
 * shown.
 *
 * A cheap engine runs at once. Otherwise the contenders start: the sparse sweep, since holes may kill most
 * frontiers and only it can see that, and the search. The one that expects to finish sooner gets most of the
 * work. Meanwhile a small share goes on better orders, on reasons for a count of 0, and on the engines'
 * estimates. An engine takes over once its estimate is below what the contenders expect, and within a fixed
 * multiple of what they have used. If it overruns, or lacks memory, the race goes on. Where only the length
 * of the counts keeps a sweep out of memory, it counts by primes. base/prices.h defines the unit of work. */

/* Multiplies the product by the count, or reaches a reason; *work_left is then 0. But if that takes more
 * than `most_work`, it may give up instead, with an estimate above 0 there. It keeps no memory.
 *
 * A tally has only the sparse sweep. It is written to sub->tally, less a factor that goes into
 * the product. */
bool race_run(Job *job, const Subproblem *sub, double most_work, Product *product, Reason *reason,
              double *work_left);
