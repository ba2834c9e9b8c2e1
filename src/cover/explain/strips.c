#include "cover/explain/strips.h"

#include "cover/count.h"
#include "cover/sparse/growth.h"
#include "cover/strip/term.h"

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
    return JOB_REJECT(job, "pieces has a limited supply, with which there is no recurrence");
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

static bool find_rule(Job *job, const PieceSet *pieces, uint64_t across, bool is_upright,
                      Recurrence *recurrence) {
    Growth growth;
    Machine machine = {0};
    double frontiers = 0;
    if (!is_unlimited(pieces)) return reject_supply(job);
    if (!measure(job, pieces, across, &growth, &frontiers) ||
        (frontiers < 16.0 * MOST_FRONTIERS_FOR_RULE && across <= UINT16_MAX &&
         !machine_make(job, (StripShape){pieces, NULL, (uint32_t)across, is_upright}, MOST_FRONTIERS_FOR_RULE,
                       &machine)))
        return false;
    if (machine.frontiers == 0)
        return JOB_REJECT(job, "a strip %llu wide is too wide for a recurrence with these pieces",
                          (unsigned long long)across);
    Cost cost = recurrence_cost((double)machine.frontiers, (double)machine.program.addition_count,
                                growth.count_bits_per_cell * (double)across);
    return job_expect_in_all(job, cost, 4) && recurrence_find(job, &machine, recurrence);
}

bool strips_recurrence(Job *job, const PieceSet *pieces, uint64_t height, Recurrence *recurrence) {
    return find_rule(job, pieces, height, false, recurrence);
}

bool strips_count(Job *job, const PieceSet *pieces, uint64_t height, uint64_t width, Big *tilings) {
    /* Past this length, even to draw the board would take longer than its recurrence. */
    enum { LONG = 1 << 20 };
    Recurrence recurrence;
    bool is_long = !is_board(height, width) || (MAX(height, width) > LONG && is_unlimited(pieces));
    if (is_long ? find_rule(job, pieces, MIN(height, width), width < height, &recurrence) &&
                      term_exact(job, &recurrence, MAX(height, width), tilings)
                : count_rectangle(job, pieces, height, width, tilings))
        return true;
    if (status_is_refusal(job->failure.status) && is_unlimited(pieces) &&
        MAX(height, width) > 100 * MIN(height, width)) {
        size_t length = strlen(job->failure.message);
        snprintf(job->failure.message + length, sizeof job->failure.message - length, ", or give a modulus");
    }
    return false;
}

bool strips_count_modulo(Job *job, const PieceSet *pieces, uint64_t height, uint64_t width, uint64_t modulus,
                         uint64_t *remainder) {
    uint64_t across = MIN(height, width), along = MAX(height, width);
    Growth growth;
    Recurrence recurrence;
    Big tilings;
    double frontiers = 0;
    if (!is_unlimited(pieces)) return reject_supply(job);
    if (!measure(job, pieces, across, &growth, &frontiers)) return false;
    /* To prove the rule takes a few lines for each frontier, so a shorter strip is counted outright. */
    if (is_board(height, width) &&
        ((double)along < 8 * frontiers || (across + 1) * pieces_reach(pieces) > 62))
        return count_rectangle(job, pieces, height, width, &tilings) &&
               big_remainder(job, tilings, modulus, remainder);
    return find_rule(job, pieces, across, width < height, &recurrence) &&
           term_modulo(job, &recurrence, along, modulus, remainder);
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
        frontiers > 4.0 * MOST_FRONTIERS_FOR_TERMS)
        return job_ok(job);
    if (!machine_make(job, (StripShape){terms->pieces, NULL, (uint32_t)terms->height},
                      MOST_FRONTIERS_FOR_TERMS, &terms->machine))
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
