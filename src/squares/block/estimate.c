/* The block sweep as an Engine: which way the lines run, into how many segments they are cut, and what that
 * will cost. It goes by the growth of the pieces on open boards. */
#include "base/prices.h"
#include "squares/block/block.h"
#include "squares/growth/growth.h"

enum { LONGEST_LINE = 62, MOST_SEGMENTS = 12, MOST_USEFUL_THREADS = 8 };

/* The trials of growth take one part in this many of what the best way known would, or of a sixth of
 * time_limit, so that a hopeless count is soon refused. */
enum { TRIAL_SHARE = 64, PATIENCE_SHARE = 6 };

/* Where even the smallest piece is large, or pieces reach far, the frontiers fall into many classes, and
 * little of a line rests. The estimate does not see that, and such sets were never measured to gain on a
 * rival with less work than this. */
enum { STIFF_SIZE_AND_REACH = 6, LEAST_RIVAL_IF_STIFF = 900000000 };

/* Holes may make the table this many times smaller than on an open board. They help a sparse sweep more, so
 * the estimate must be this many times below a rival's. */
enum { MEMORY_DOUBT = 4, TIME_DOUBT = 3 };

/* In additions: what else it takes to carry a limb through a pass, to compile a row, and to start a pass. */
enum { ADDITIONS_PER_CARRY = 10, ADDITIONS_PER_ROW = 3, ADDITIONS_PER_PASS = 600, BYTES_PER_ADDITION = 40 };

/* The sparse sweep, on which growth is measured, holds a frontier about this many times before it merges
 * them. */
static const double REPEATS = 1.9;

/* The lines of a route, whatever its segments. */
typedef struct LineProfile {
    const Growth *growth;
    double overlap;  /* how many cells beyond its segment a pass must see, on each side */
    double supplies; /* how many times limited supplies multiply the frontiers */
    double frontiers[LONGEST_LINE + 1], lines[LONGEST_LINE + 1]; /* by the cells across the front */
    double limbs; /* summed over the lines and their frontiers */
    double most_frontiers, bytes;
} LineProfile;

static double frontiers_across(const LineProfile *profile, double cells) {
    return 1 + profile->supplies * growth_frontiers(profile->growth, cells) / REPEATS;
}

static bool profile_lines(Job *job, const Subproblem *sub, const Growth *growth, Route route,
                          LineProfile *profile) {
    Rect size = route_size(route, sub->bounds);
    uint32_t *widths = job_zalloc(job, size.height, sizeof *widths),
             reach = MAX(pieces_reach(sub->pieces), 1);
    if (!widths) return false;
    for (size_t i = 0; i < sub->component.count && job_spend(job, 8); i++)
        widths[route_place(route, sub->bounds, point_of(sub->rect, sub->component.items[i])).row]++;
    *profile = (LineProfile){growth, (route.slant ? 1.1 : 1.7) * reach - 0.75, 1};
    /* The area swept so far tells much of how many copies are laid. */
    for (size_t piece = 0; piece < sub->pieces->piece_count; piece++)
        profile->supplies *= rough_exp2(0.4 * rough_log2(MAX(sub->problem->ranges[piece].most, 0) + 1));
    double bits_per_cell = arithmetic_is_exact(sub->arithmetic) ? sub->growth[0].count_bits_per_cell : 0;
    /* The front lies in the lines just ahead. Those of the slanted trial were longer than the one swept. */
    uint32_t longer = route.slant ? reach * (reach + 1) / 2 : 0;
    for (size_t line = 0, cells = 0; line < size.height && job_spend(job, 30); line++) {
        uint32_t ahead = 0;
        for (size_t next = line + 1; next <= MIN(line + reach, size.height - 1); next++)
            ahead += widths[next];
        uint32_t width = (ahead - MIN(ahead, longer) + reach / 2) / reach;
        if (profile->lines[width]++ == 0) profile->frontiers[width] = frontiers_across(profile, width);
        cells += widths[line];
        double limbs =
            profile->frontiers[width] * (double)(size_t)(1 + bits_per_cell * (double)cells / LIMB_BITS);
        profile->limbs += limbs;
        profile->most_frontiers = MAX(profile->most_frontiers, profile->frontiers[width]);
        profile->bytes = MAX(profile->bytes, 2 * limbs * sizeof(uint64_t));
    }
    /* Threads share the running of programs, but not their compiling. */
    profile->limbs /= (double)MIN(job->limits.helper_threads + 1, MOST_USEFUL_THREADS);
    job_free(job, widths);
    return job_ok(job);
}

/* Of one pass in each line, over `cells` of it. The rows of its programs reach beyond the segment on `sides`
 * sides. */
static Cost pass_cost(const LineProfile *profile, double cells, double steps, double sides) {
    double rows = MIN(frontiers_across(profile, cells + sides * profile->overlap), profile->most_frontiers);
    double additions = profile->growth->moves_per_frontier * REPEATS * steps, compiled = 0;
    /* Where little rests, the rows fall into a few large groups, which leave the caches as they
     * are compiled. */
    double per_row = (ADDITIONS_PER_ROW + additions) * (1 + 2 * rows / profile->most_frontiers);
    for (size_t width = 0; width <= LONGEST_LINE; width++)
        compiled +=
            profile->lines[width] * (ADDITIONS_PER_PASS + MIN(rows, profile->frontiers[width]) * per_row);
    double carried = profile->limbs * (1 + additions / ADDITIONS_PER_CARRY);
    return (Cost){PRICE_BLOCK_LIMB * carried + PRICE_BLOCK_TERM * compiled,
                  rows * (ADDITIONS_PER_ROW + additions) * BYTES_PER_ADDITION};
}

static void choose_segments(const LineProfile *profile, Route route, uint32_t length, RouteEstimate *best) {
    for (route.end_cells = 1; 2 * route.end_cells <= length; route.end_cells++) {
        uint32_t between = length - 2 * route.end_cells;
        uint32_t most_segments = MIN(between + 2, MOST_SEGMENTS);
        for (route.segments = between > 1 ? 3 : 2; route.segments <= most_segments; route.segments++) {
            double ends = route.end_cells + (route.segments == 2 ? between : 0), middles = route.segments - 2;
            Cost end = pass_cost(profile, ends, 2 * ends, 1);
            Cost middle = middles > 0 ? pass_cost(profile, between / middles, between / middles, 2) : end;
            Cost cost = {end.nanoseconds + middles * middle.nanoseconds,
                         profile->bytes + MAX(end.bytes, middle.bytes)};
            if (cost.nanoseconds < best->cost.nanoseconds)
                *best = (RouteEstimate){route, cost, profile->most_frontiers};
        }
    }
}

/* Tries the lines of that slant, across the columns and across the rows. The trials start small, and go on
 * while they are cheap beside the best estimate. */
static bool choose_lines(Job *job, const Subproblem *sub, int slant, double budget, RouteEstimate *best) {
    Growth *growth = &sub->growth[slant != 0];
    uint32_t side = (uint32_t)subproblem_short_side(sub);
    if (!growth_measure(job, sub->problem, side - side / 4, budget / TRIAL_SHARE, growth)) return false;
    for (int transposed = 0; transposed < 2 && growth_is_known(growth); transposed++) {
        Route route = {.is_transposed = transposed, .slant = slant};
        LineProfile profile;
        if (route_size(route, sub->bounds).width > MIN(LONGEST_LINE, 2 * side)) continue;
        if (!profile_lines(job, sub, growth, route, &profile)) return false;
        choose_segments(&profile, route, route_size(route, sub->bounds).width, best);
    }
    return true;
}

static bool find_route(Job *job, const Subproblem *sub, double to_beat, double budget, RouteEstimate *best) {
    size_t side = subproblem_short_side(sub);
    if (!choose_lines(job, sub, 0, budget, best)) return false;
    /* Slanted lines pay only on a nearly square board. They are tried once straight ones nearly win. */
    if (sub->component.count > 3 * side * side || best->cost.nanoseconds / 3 > to_beat) return true;
    RouteEstimate slanted = *best;
    for (int slant = -1; slant <= 1; slant += 2)
        if (!choose_lines(job, sub, slant, MIN(budget, best->cost.nanoseconds), &slanted)) return false;
    /* The slanted trial is the less sure, so it has to win clearly. */
    if (2 * slanted.cost.nanoseconds <= best->cost.nanoseconds) *best = slanted;
    return true;
}

static bool estimate_block(Job *job, const Subproblem *sub, double rival, Estimate *estimate) {
    const double to_beat = rival / TIME_DOUBT, budget = MIN(to_beat, job_patience(job) / PATIENCE_SHARE);
    size_t side = subproblem_short_side(sub), cells = sub->component.count;
    /* Each line takes a pass, and is at most twice the short side. */
    double least = PRICE_BLOCK_TERM * ADDITIONS_PER_PASS * (double)cells / (2 * (double)MAX(side, 1));
    if (!problem_is_on_squares(sub->problem) || side < 2 || side > LONGEST_LINE ||
        3 * cells < rect_cells(sub->bounds.size) || to_beat < least ||
        (pieces_smallest(sub->pieces) + pieces_reach(sub->pieces) >= STIFF_SIZE_AND_REACH &&
         rival < LEAST_RIVAL_IF_STIFF))
        return true;
    RouteEstimate best = {.cost = {DBL_MAX, DBL_MAX}};
    if (!find_route(job, sub, to_beat, budget, &best)) return false;
    /* By primes, a table has one word for each frontier. */
    if (best.cost.nanoseconds >= to_beat ||
        !job_has_room(job, 2 * best.frontiers * sizeof(uint64_t) / MEMORY_DOUBT))
        return true;
    JobMark mark = job_mark(job);
    Snake snake;
    if (!snake_make(job, sub, best.route, &snake)) return false;
    job_rewind(job, mark);
    *estimate = (Estimate){.is_made = snake.plan.key_words == 1, .cost = best.cost, .is_guess = true};
    /* The front of a folded board also runs along the fold, which its lines do not show. Those cells mostly
     * rest, so they cost far more memory than time. */
    if (problem_is_explicit(sub->problem)) {
        const Growth *growth = sub->growth;
        double frontiers =
            growth_frontiers(growth, growth->side * (double)snake.plan.widest / growth->widest);
        estimate->cost.bytes = MAX(best.cost.bytes, frontiers / REPEATS * 2 * sizeof(uint64_t));
        estimate->is_made &= job_has_room(job, estimate->cost.bytes / MEMORY_DOUBT);
    }
    estimate->count_bits = sub->growth->count_bits_per_cell * (double)cells;
    estimate->prepared = job_duplicate(job, &best, 1, sizeof best);
    return estimate->prepared != NULL;
}

static bool count_by_blocks(Job *job, const Subproblem *sub, const Estimate *estimate, Product *product) {
    RouteEstimate expected = *(const RouteEstimate *)estimate->prepared;
    expected.cost = estimate->cost; /* which may be that of many sweeps */
    Snake snake;
    return snake_make(job, sub, expected.route, &snake) &&
           block_sweep(job, &snake, kernel_fastest(), expected, product);
}

const Engine block_engine = {"block", estimate_block, count_by_blocks};
