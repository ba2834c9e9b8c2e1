#include "cover/sparse/growth.h"

#include "cover/sparse/sweep.h"

enum { TRIAL_SHARE = 40, MOST_STRIPS = 40, LEAST_NANOSECONDS = 20000, MOST_NANOSECONDS = 150000000 };

/* Until strips tell better: common piece sets take about three bits in four of their width. */
static const Growth FIRST_GUESS = {0, 0, 0.75, 1, 0.4};
static const double LEAST_FEARED_BITS_PER_WIDTH = 0.4;

Growth growth_of_l_trominoes(void) { return (Growth){14, 12.87, 1, 0.49, 0.33}; }

double growth_frontiers(const Growth *growth, size_t width) {
    double bits = growth->frontier_bits + growth->bits_per_width * ((double)width - growth->width);
    return rough_exp2(MIN(bits, (double)width) + growth->supply_bits);
}

/* A move costs more once its layer has outgrown the caches. */
static double move_nanoseconds(double frontiers, double limbs) {
    return (frontiers < 1e5 ? 12 : 20) + 2 * limbs;
}

Cost growth_cost(const Growth *growth, Effort effort) {
    double frontiers = growth_frontiers(growth, effort.widest),
           key_words = (double)divide_up(effort.widest + 1, 64),
           limbs = 1 + growth->count_bits_per_cell * (double)effort.longest_section / 64;
    double moves = effort_widest_steps(effort) * frontiers * growth->moves_per_frontier;
    return (Cost){60 * (double)effort.steps + moves * move_nanoseconds(frontiers, (1 + limbs) / 2),
                  frontiers * 14 * (key_words + limbs)};
}

Effort growth_effort(const Field *field, Box bounds, Effort effort, bool *is_like_strips) {
    Effort by_lines =
        effort_of_lines(field->pieces, MIN(bounds.size.height, bounds.size.width), effort.steps);
    *is_like_strips = effort.steps == grid_cells(bounds.size) && 5 * effort.widest >= 4 * by_lines.widest &&
                      !field->listing;
    by_lines.longest_section = effort.longest_section;
    by_lines.patterns =
        (effort_widest_steps(effort) + (double)effort.steps / 2) / 2 * effort_patterns(by_lines.widest);
    return *is_like_strips ? by_lines : effort;
}

/* What a sweep of one open strip came to. */
typedef struct Strip {
    double width, frontiers, frontier_steps, moves, count_bits_per_cell;
} Strip;

static bool plan_strip(Job *job, const Field *like, Grid grid, Field *field, Plan *plan) {
    Puzzle puzzle = {.pieces = like->pieces};
    Parts parts;
    if (!board_filled(job, grid, true, &puzzle.board) || !field_open(job, &puzzle, field)) return false;
    for (size_t piece = 0; piece < like->pieces->piece_count; piece++)
        field->supply[piece] = like->supply[piece] == 0 ? 0 : SUPPLY_UNLIMITED;
    return field_fit(job, field) && parts_find(job, field, &parts) &&
           plan_make(job, field, parts_whole(&parts), NULL, plan);
}

/* False also when the nanoseconds run out. */
static bool sweep_strip(Job *job, const Field *like, Grid grid, double *nanoseconds, Strip *strip) {
    Field field;
    Plan plan;
    Sweep sweep;
    if (!plan_strip(job, like, grid, &field, &plan) || !sweep_open(job, &plan, &sweep)) return false;
    Layer layer = {.key_words = plan.key_words};
    *strip = (Strip){(double)effort_of_lines(like->pieces, grid.width, grid_cells(grid)).widest, 1, 1};
    *nanoseconds -= (double)(plan.step_count * (100 + 10 * field.most_options));
    while (sweep.step<plan.step_count && * nanoseconds> 0 && sweep_gather(job, &sweep, &layer)) {
        double waiting = (double)sweep.waiting, held = waiting + (double)layer.count;
        if (layer.count > 0) {
            Limbs count = limbs_trimmed(layer_count(&layer, 0));
            strip->count_bits_per_cell =
                (double)(64 * (count.length - 1) + bit_length(count.limb[count.length - 1])) /
                (double)(sweep.step + grid.width);
        }
        if (!sweep_expand(job, &sweep, &layer)) return false;
        strip->frontiers = MAX(strip->frontiers, held);
        strip->frontier_steps += held;
        strip->moves += (double)sweep.waiting - waiting;
        *nanoseconds -= ((double)sweep.waiting - waiting) * move_nanoseconds(held, 1);
    }
    return job_ok(job) && sweep.step == plan.step_count;
}

/* Some sets thrive only at every second or fourth width, so the trend is taken over four where it can be. */
static void fit(const Strip *strips, size_t count, Growth *growth) {
    const Strip *last = &strips[count - 1], *earlier = last - (count > 6 ? 4 : 2);
    growth->width = last->width;
    growth->frontier_bits = rough_log2(last->frontiers);
    growth->bits_per_width = MIN(
        (growth->frontier_bits - rough_log2(earlier->frontiers)) / MAX(last->width - earlier->width, 1), 1);
    for (const Strip *strip = earlier; strip < last; strip++)
        growth->frontier_bits =
            MAX(growth->frontier_bits,
                rough_log2(strip->frontiers) + growth->bits_per_width * (last->width - strip->width));
    growth->moves_per_frontier = last->moves / last->frontier_steps;
    growth->count_bits_per_cell = last->count_bits_per_cell;
}

bool growth_measure(Job *job, const Field *field, Effort effort, double stake, Growth *growth) {
    bool is_known = pieces_are_l_trominoes(field->pieces);
    *growth = is_known ? growth_of_l_trominoes() : FIRST_GUESS;
    if (is_known) return true;
    for (size_t piece = 0; piece < field->pieces->piece_count; piece++)
        growth->supply_bits += field->supply[piece] > 0 ? 0.4 * rough_log2(field->supply[piece] + 1) : 0;
    Strip strips[MOST_STRIPS];
    double spent = 0;
    uint32_t reach = pieces_reach(field->pieces);
    for (uint32_t count = 0; count < MOST_STRIPS && growth->width < (double)effort.widest; count++) {
        /* Pieces that find no room in narrow strips may yet thrive in wider ones. */
        Growth feared = *growth;
        feared.bits_per_width = MAX(feared.bits_per_width, LEAST_FEARED_BITS_PER_WIDTH);
        double allowed =
                   MIN(MIN(growth_cost(&feared, effort).nanoseconds, stake) / TRIAL_SHARE, MOST_NANOSECONDS),
               left = allowed - spent;
        if (left < LEAST_NANOSECONDS) break;
        JobMark mark = job_mark(job);
        uint32_t width = MAX(reach / 2, 1) + 1 + count;
        bool is_swept = sweep_strip(job, field, (Grid){width + 2 * reach, width}, &left, &strips[count]);
        job_rewind(job, mark);
        if (job->failure.status == STATUS_MEMORY_LIMIT) job->failure.status = STATUS_OK;
        if (!is_swept) break;
        spent = allowed - left;
        if (count > 0) strips[count].frontiers = MAX(strips[count].frontiers, strips[count - 1].frontiers);
        if (count >= 2) fit(strips, count + 1, growth);
    }
    return job_ok(job);
}
