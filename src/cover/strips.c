#include "cover/strips.h"

#include "cover/count.h"
#include "squares/sparse/growth.h"
#include "squares/strip/term.h"
#include "squares/survey/balance.h"

/* No recurrence can be proved in a lifetime beyond the first. Beyond the second, the other engines count each
 * term sooner than a machine could be made. */
enum { MOST_FRONTIERS_FOR_RULE = 1 << 18, MOST_FRONTIERS_FOR_TERMS = 1 << 17 };

static bool is_board(uint64_t height, uint64_t width) { return grid_allows((int64_t)height, (int64_t)width); }

static bool count_rectangle(Job *job, const PieceSet *pieces, uint64_t height, uint64_t width, Big *tilings) {
    Puzzle puzzle = {.pieces = pieces};
    if (!is_board(height, width))
        return JOB_REJECT(job, "%llu by %llu is more than the %d cells of a board",
                          (unsigned long long)height, (unsigned long long)width, GRID_MOST_CELLS);
    return board_filled(job, (Grid){(uint32_t)height, (uint32_t)width}, true, &puzzle.board) &&
           count_tilings(job, &puzzle, tilings, NULL);
}

static bool is_unlimited(const PieceSet *pieces) {
    for (size_t piece = 0; piece < pieces->piece_count; piece++)
        if (!piece_is_unlimited(pieces->pieces[piece])) return false;
    return true;
}

static bool reject_supply(Job *job) {
    return JOB_REJECT(job, "a recurrence can be found only for pieces in unlimited supply");
}

static bool measure(Job *job, const PieceSet *pieces, uint64_t across, Growth *growth, double *frontiers) {
    Puzzle puzzle = {.pieces = pieces};
    Field field;
    Effort effort = effort_of_lines(pieces, (size_t)MIN(across, 1000), 1000000);
    if (!board_filled(job, (Grid){1, 1}, true, &puzzle.board) || !field_open(job, &puzzle, &field) ||
        !growth_measure(job, &field, effort, 1e9, growth))
        return false;
    *frontiers = growth_frontiers(growth, effort.widest) / 2;
    return true;
}

/* Long pieces fool the estimate, which is made on wider strips. So a machine that looks hopeless still gets a
 * try in a little memory. */
static bool make_machine(Job *job, StripShape shape, size_t most, bool looks_hopeless, Machine *machine) {
    enum { TRIAL_BYTES = 32 << 20 };
    size_t limit = job->limits.memory_bytes;
    if (!looks_hopeless) return machine_make(job, shape, most, machine);
    job->limits.memory_bytes = MIN(limit, job->bytes_held + TRIAL_BYTES);
    JobMark mark = job_mark(job);
    if (!machine_make(job, shape, most, machine) && job->failure.status == STATUS_MEMORY_LIMIT) {
        job_rewind(job, mark);
        job->failure.status = STATUS_OK;
        *machine = (Machine){0};
    }
    job->limits.memory_bytes = limit;
    return job_ok(job);
}

/* An open strip, with what is known of its frontiers. */
typedef struct OpenStrip {
    StripShape shape;
    uint64_t across, along;
    Growth growth;
    double frontiers; /* an estimate */
    Machine machine;
} OpenStrip;

static bool open_strip(Job *job, const PieceSet *pieces, uint64_t across, uint64_t along, bool is_upright,
                       OpenStrip *strip) {
    *strip = (OpenStrip){{pieces, NULL, (uint32_t)MIN(across, UINT32_MAX), is_upright}, across, along};
    return (is_unlimited(pieces) || reject_supply(job)) &&
           measure(job, pieces, across, &strip->growth, &strip->frontiers);
}

static bool try_machine(Job *job, OpenStrip *strip) {
    return make_machine(job, strip->shape, MOST_FRONTIERS_FOR_RULE,
                        strip->frontiers >= 16.0 * MOST_FRONTIERS_FOR_RULE, &strip->machine);
}

static bool find_rule(Job *job, const OpenStrip *strip, Recurrence *recurrence) {
    const Machine *machine = &strip->machine;
    if (machine->frontiers == 0)
        return JOB_REJECT(job, "a strip %llu wide is too wide for a recurrence with these pieces",
                          (unsigned long long)strip->across);
    Cost cost = recurrence_cost((double)machine->frontiers, (double)machine->program.addition_count,
                                strip->growth.count_bits_per_cell * (double)strip->across);
    return job_expect_in_all(job, cost, 4) && recurrence_find(job, machine, recurrence);
}

bool strips_recurrence(Job *job, const PieceSet *pieces, uint64_t height, Recurrence *recurrence) {
    OpenStrip strip;
    return open_strip(job, pieces, height, 0, false, &strip) && try_machine(job, &strip) &&
           find_rule(job, &strip, recurrence);
}

/* A modulus of 0 asks for the whole count. */
static bool count_outright(Job *job, const PieceSet *pieces, uint64_t height, uint64_t width,
                           uint64_t modulus, Big *tilings) {
    uint64_t remainder = 0;
    if (!count_rectangle(job, pieces, height, width, tilings)) return false;
    return modulus == 0 ||
           (big_remainder(job, *tilings, modulus, &remainder) && big_from_u64(job, remainder, tilings));
}

static bool count_by_rule(Job *job, const OpenStrip *strip, uint64_t modulus, Big *tilings) {
    Recurrence recurrence;
    uint64_t remainder = 0;
    if (!find_rule(job, strip, &recurrence)) return false;
    if (modulus == 0) return term_exact(job, &recurrence, strip->along, tilings);
    return term_modulo(job, &recurrence, strip->along, modulus, &remainder) &&
           big_from_u64(job, remainder, tilings);
}

static bool count_either_way(Job *job, const PieceSet *pieces, uint64_t height, uint64_t width,
                             uint64_t modulus, Big *tilings) {
    /* Past this length, even to draw the board would take longer than its recurrence. */
    enum { LONG = 1 << 20 };
    uint64_t across = MIN(height, width), along = MAX(height, width);
    bool fits_board = is_board(height, width);
    OpenStrip strip;
    if (fits_board && (!is_unlimited(pieces) || (modulus == 0 && along <= LONG)))
        return count_outright(job, pieces, height, width, modulus, tilings);
    if (!open_strip(job, pieces, across, along, width < height, &strip)) return false;
    /* To prove the rule takes a few lines for each frontier, so a shorter strip is counted outright. */
    bool is_short = fits_board && along <= LONG && (double)along < 8 * strip.frontiers;
    if (!is_short && !try_machine(job, &strip)) return false;
    return fits_board && strip.machine.frontiers == 0
               ? count_outright(job, pieces, height, width, modulus, tilings)
               : count_by_rule(job, &strip, modulus, tilings);
}

bool strips_count(Job *job, const PieceSet *pieces, uint64_t height, uint64_t width, uint64_t modulus,
                  Big *tilings) {
    if (!balance_allows_rectangle(pieces, height, width)) return big_from_u64(job, 0, tilings);
    if (height == 0 || width == 0) return big_from_u64(job, modulus != 1, tilings);
    if (count_either_way(job, pieces, height, width, modulus, tilings)) return true;
    if (modulus == 0 && status_is_refusal(job->failure.status) && is_unlimited(pieces) &&
        MAX(height, width) / 100 > MIN(height, width)) {
        size_t length = strlen(job->failure.message);
        snprintf(job->failure.message + length, sizeof job->failure.message - length, ", or give a modulus");
    }
    return false;
}

static size_t group_words(const Terms *terms) { return terms->machine.frontiers * TILE; }

static bool add_group(Job *job, Terms *terms) {
    size_t bytes = group_words(terms) * sizeof(uint64_t);
    uint64_t *digits = job_grow_lasting(job, terms->digits, &terms->capacity, terms->groups + 1, bytes);
    if (!digits) return false;
    terms->digits = digits;
    return job_fill(job, digits + terms->groups++ * group_words(terms), 0, bytes);
}

/* The lanes are decimal digits, so that no term needs converting. A line adds two digits at most. */
static bool sweep_line(Job *job, Terms *terms) {
    size_t words = group_words(terms);
    uint64_t top = 0, *carries = job_zalloc(job, terms->machine.frontiers, sizeof *carries);
    for (size_t group = 0; carries && group < terms->groups; group++) {
        uint64_t *lanes = terms->digits + group * words;
        if (!machine_run(job, &terms->machine, lanes)) return false;
        for (size_t lane = 0; lane < TILE; lane++) {
            for (size_t frontier = 0; frontier < terms->machine.frontiers; frontier++) {
                uint64_t sum = lanes[frontier * TILE + lane] + carries[frontier];
                carries[frontier] = sum / BIG_BASE;
                lanes[frontier * TILE + lane] = sum % BIG_BASE;
                if (group + 1 == terms->groups && lane + 2 >= TILE) top |= sum;
            }
        }
    }
    job_free(job, carries);
    return job_ok(job) && (top == 0 || add_group(job, terms));
}

static bool start_machine(Job *job, Terms *terms) {
    Growth growth;
    double frontiers = 0;
    if (!measure(job, terms->pieces, terms->height, &growth, &frontiers) ||
        !make_machine(job, (StripShape){terms->pieces, NULL, (uint32_t)terms->height},
                      MOST_FRONTIERS_FOR_TERMS, frontiers > 4.0 * MOST_FRONTIERS_FOR_TERMS, &terms->machine))
        return false;
    if (terms->machine.frontiers == 0) return true;
    if (!add_group(job, terms)) return false;
    terms->digits[0] = 1;
    for (uint64_t line = 1; line < terms->width && job_ok(job); line++) sweep_line(job, terms);
    return job_ok(job);
}

/* Up to the square, a board is cheaper to count the other way round. */
bool terms_next(Job *job, Terms *terms) {
    if (terms->width++ > 0) job_rewind(job, terms->before_term);
    if (terms->width == terms->height + 1 && is_unlimited(terms->pieces) && !start_machine(job, terms))
        return false;
    terms->before_term = job_mark(job);
    if (terms->machine.frontiers == 0)
        return count_rectangle(job, terms->pieces, terms->height, terms->width, &terms->tilings);
    if (!sweep_line(job, terms)) return false;
    Big *count = &terms->tilings;
    *count = (Big){job_alloc(job, terms->groups * TILE, sizeof(uint32_t))};
    for (size_t i = 0; count->digit && i < terms->groups * TILE; i++) {
        count->digit[i] = (uint32_t)terms->digits[i / TILE * group_words(terms) + i % TILE];
        if (count->digit[i] != 0) count->length = i + 1;
    }
    return count->digit != NULL;
}
