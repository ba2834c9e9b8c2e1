/* Colouring arguments, as for the mutilated chessboard (Golomb, "Checker boards and polyominoes", 1954).
 * Wherever a shape lies, its dark cells exceed its light ones by the same amount, up to its sign. So the
 * pieces bound the excess of any region that they tile, and with its area they fix it modulo some number. */
#include "squares/presolve/presolve.h"

/* For a value that all shapes may share. */
enum { VARIES = -1, NOT_SEEN = -2 };

static int64_t shared_value(int64_t so_far, int64_t own) {
    return so_far == NOT_SEEN || so_far == own ? own : VARIES;
}

static int64_t magnitude(int64_t number) { return number < 0 ? -number : number; }

static int64_t common_step(int64_t a, int64_t b) {
    return (int64_t)greatest_common_divisor((uint64_t)magnitude(a), (uint64_t)magnitude(b));
}

/* 1 for a dark cell, and -1 for a light one. */
static int shade(size_t colouring, Point at) {
    const int32_t stripe[COLOURINGS] = {at.row + at.column + at.layer, at.row, at.column};
    return stripe[colouring] % 2 ? -1 : 1;
}

static int64_t excess_of(const Shape *shape, size_t colouring) {
    int64_t excess = 0;
    for (size_t i = 0; i < shape->size; i++) excess += shade(colouring, shape->cell[i]);
    return magnitude(excess);
}

/* Euclid's algorithm on the pairs (area_step, per_step) and (size, excess). What is left once one pair has no
 * area is a change of excess alone, and joins the modulus. Returns the new area_step. */
static int64_t allow_optional(ColourRule *rule, int64_t area_step, int64_t size, int64_t excess) {
    rule->modulus = common_step(rule->modulus, 2 * excess);
    if (excess * rule->best_size > rule->best_excess * size) {
        rule->best_excess = excess;
        rule->best_size = size;
    }
    while (size != 0) {
        rule->per_step -= area_step / size * excess;
        area_step %= size;
        SWAP(area_step, size);
        SWAP(rule->per_step, excess);
    }
    rule->modulus = common_step(rule->modulus, excess);
    if (rule->modulus != 0) rule->per_step %= rule->modulus;
    return area_step;
}

/* Adds a piece's shapes to the rule of one colouring. */
static void add_to_rule(Invariants *invariants, size_t colouring, const Shape *shapes, size_t count,
                        Range supply) {
    ColourRule *rule = &invariants->colour[colouring];
    int64_t area_step = invariants->area_step;
    int64_t first = excess_of(shapes, colouring), most = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t excess = excess_of(&shapes[i], colouring);
        rule->each = shared_value(rule->each, excess);
        most = MAX(most, excess);
        if (supply.least > 0)
            rule->modulus = common_step(common_step(rule->modulus, first + excess), first - excess);
        if (supply.least != supply.most) area_step = allow_optional(rule, area_step, shapes->size, excess);
    }
    rule->required += supply.least * first;
    rule->most_required += supply.least * most;
}

Invariants invariants_of(const PieceSet *pieces, const Range *supplies) {
    const ColourRule empty = {.best_size = 1, .each = NOT_SEEN};
    Invariants invariants = {
        .each_size = NOT_SEEN, .colour = {empty, empty, empty}, .colourings = COLOURINGS};
    const Shape *end = pieces->shapes + pieces->shape_count;
    for (const Shape *first = pieces->shapes, *next = first; first < end; first = next) {
        while (next < end && next->piece == first->piece) next++;
        Range supply = supplies ? supplies[first->piece] : pieces->pieces[first->piece].supply;
        int64_t size = first->size;
        if (supply.most == 0) continue;
        for (size_t c = 0; c < COLOURINGS; c++)
            add_to_rule(&invariants, c, first, (size_t)(next - first), supply);
        if (supply.least != supply.most) invariants.area_step = common_step(invariants.area_step, size);
        invariants.each_size = shared_value(invariants.each_size, size);
        invariants.required_area += supply.least * size;
        bool is_endless = supply.most == UNLIMITED || invariants.most_area == INT64_MAX;
        invariants.most_area = is_endless ? INT64_MAX : invariants.most_area + supply.most * size;
    }
    return invariants;
}

static bool is_multiple(int64_t number, int64_t step) { return step == 0 ? number == 0 : number % step == 0; }

static bool area_fits(const Invariants *invariants, int64_t area) {
    return area >= invariants->required_area && area <= invariants->most_area &&
           is_multiple(area - invariants->required_area, invariants->area_step);
}

bool invariants_allow_rectangle(const PieceSet *pieces, uint64_t height, uint64_t width) {
    const uint64_t vast = (uint64_t)1 << 60;
    Invariants invariants = invariants_of(pieces, NULL);
    if (height == 0 || width <= vast / height) return area_fits(&invariants, (int64_t)(height * width));
    /* Among vast areas, only the remainder matters. */
    uint64_t step = (uint64_t)MAX(invariants.area_step, 1);
    return area_fits(&invariants, (int64_t)(vast - vast % step + (height % step) * (width % step)));
}

static void explain_area(const Invariants *invariants, const char *subject, int64_t area, Reason *reason) {
    const char *plural = area == 1 ? "" : "s";
    if (area < invariants->required_area || invariants->area_step == 0) {
        reason_set(reason, "%s has %" PRId64 " cell%s, but the pieces that must be used cover %" PRId64,
                   subject, area, plural, invariants->required_area);
    } else if (area > invariants->most_area) {
        reason_set(reason, "%s has %" PRId64 " cells, but all the pieces together cover %" PRId64, subject,
                   area, invariants->most_area);
    } else if (invariants->required_area > 0) {
        reason_set(reason,
                   "%s has %" PRId64 " cells; the pieces that must be used leave %" PRId64
                   ", not a multiple of %" PRId64,
                   subject, area, area - invariants->required_area, invariants->area_step);
    } else {
        reason_set(reason,
                   "%s has %" PRId64 " cell%s, not a multiple of %" PRId64
                   ", but each piece covers %s%" PRId64,
                   subject, area, plural, invariants->area_step,
                   invariants->each_size == VARIES ? "a multiple of " : "", invariants->area_step);
    }
}

static const char *whole_subject(const Problem *problem) {
    return problem->settled.count > 0 ? "the rest of the board" : "the board";
}

void invariants_check_area(const Invariants *invariants, const Problem *problem, Reason *reason) {
    int64_t area = (int64_t)problem->open_count;
    if (!area_fits(invariants, area)) explain_area(invariants, whole_subject(problem), area, reason);
}

/* Whether the pieces cannot give that excess on an area that they fit, and if so why. */
static bool breaks_rule(const Invariants *invariants, size_t colouring, int64_t area, int64_t excess,
                        Reason *why) {
    const ColourRule *rule = &invariants->colour[colouring];
    int64_t optional_area = area - invariants->required_area;
    int64_t steps = invariants->area_step == 0 ? 0 : optional_area / invariants->area_step;
    int64_t most = rule->most_required + optional_area * rule->best_excess / rule->best_size;
    int64_t sum = rule->required + steps * rule->per_step;
    if (magnitude(excess) <= most && is_multiple(excess - sum, rule->modulus)) return false;
    if (rule->each == 0) {
        reason_set(why, "%s",
                   invariants->each_size == 2 ? "each domino covers one cell of each colour"
                                              : "each piece covers as many dark cells as light");
    } else if (magnitude(excess) > most) {
        reason_set(why,
                   "all the pieces together cover at most %" PRId64 " more of one colour than of the other",
                   most);
    } else if (rule->each != VARIES && invariants->each_size > 0) {
        reason_set(why,
                   "each piece covers %" PRId64
                   " more of one colour than of the other, and adding or subtracting %" PRId64
                   " for each of %" PRId64 " pieces never makes %" PRId64,
                   rule->each, rule->each, area / invariants->each_size, magnitude(excess));
    } else {
        int64_t modulus = MAX(rule->modulus, 1);
        reason_set(why,
                   "for these pieces, dark minus light is always %" PRId64 " plus a multiple of %" PRId64,
                   (sum % modulus + modulus) % modulus, modulus);
    }
    return true;
}

bool invariants_check(Job *job, const Invariants *invariants, const Problem *problem, const uint32_t *cells,
                      size_t count, Reason *reason) {
    static const char *const names[] = {"like a chessboard", "in alternate rows", "in alternate columns"};
    int64_t area = (int64_t)count, excess[COLOURINGS] = {0};
    for (size_t i = 0; i < count; i++) {
        Point point = space_point(space_of(problem), cells[i]);
        for (size_t c = 0; c < COLOURINGS; c++) excess[c] += shade(c, point);
        if (!job_spend(job, 4)) return false;
    }
    bool is_area_sound = area_fits(invariants, area);
    Reason why;
    size_t colourings = MIN(invariants->colourings, COLOURINGS);
    size_t c = 0;
    while (is_area_sound && c < colourings && !breaks_rule(invariants, c, area, excess[c], &why)) c++;
    if (is_area_sound && c == colourings) return true;

    char region[sizeof(Phrase) + 30];
    const char *subject = whole_subject(problem);
    if (count > 0 && !(is_area_sound && count == problem->open_count) &&
        !problem_has_limited_supply(problem)) {
        (void)snprintf(region, sizeof region, "the region %sat %s", problem->settled.count > 0 ? "left " : "",
                       space_name_cell(space_of(problem), cells[0]).text);
        subject = region;
    }
    if (is_area_sound) {
        reason_set(reason, "coloured %s, %s has %" PRId64 " dark cells and %" PRId64 " light, but %.160s",
                   names[c], subject, (area + excess[c]) / 2, (area - excess[c]) / 2, why.why_none);
        reason->colouring = (const char *[]){"chessboard", "rows", "columns"}[c];
    } else {
        explain_area(invariants, subject, area, reason);
    }
    if (subject == region) reason->cell = cells[0] + 1;
    return true;
}

bool regions_explain(Job *job, const Puzzle *puzzle, const Regions *regions, Reason *reason) {
    Problem problem;
    if (!problem_of_puzzle(job, puzzle, &problem)) return false;
    if (puzzle->placed.count > 0 || problem_has_limited_supply(&problem)) return true;
    Invariants invariants = invariants_of(puzzle->pieces, problem.ranges);
    invariants.colourings = 0;
    Reason found = {""};
    for (size_t i = 0; i < regions->ends.count && !reason_is_known(&found); i++) {
        size_t first = i > 0 ? regions->ends.items[i - 1] : 0;
        if (!invariants_check(job, &invariants, &problem, regions->cells + first,
                              regions->ends.items[i] - first, &found))
            return false;
    }
    if (reason_is_known(&found)) *reason = found;
    return true;
}
