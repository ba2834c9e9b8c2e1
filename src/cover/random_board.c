/* Grows a random board as in the Eden model: a cluster takes a random cell of its perimeter at each step.
 * Here it takes a whole piece over that cell, so the board has a tiling from the start. Random pieces leave
 * gaps, so for a board that is nearly full it also grows clusters of single cells, and searches those for a
 * tiling. */
#include "cover/cover.h"
#include "squares/presolve/presolve.h"

/* Guesses, on which the seeded boards depend. */
enum { MOST_ATTEMPTS = 2000, LEAST_ATTEMPTS = 8, CELLS_IN_ALL_ATTEMPTS = 400000 };
enum { SEARCHES = 12, WORK_IN_ALL_SEARCHES = 1200000000, WORK_PER_CELL = 2000 };

typedef struct Cluster {
    Job *job;
    Random *generator;
    Problem problem; /* an open cell is not yet part of the board */
    Invariants invariants;
    uint8_t *is_sum_of_sizes; /* of the optional pieces */
    int64_t irregular_areas;  /* from here on, every multiple of the sizes' gcd is such a sum */
    uint8_t *is_reached;      /* per cell: it has been on the perimeter */
    uint32_t *perimeter;
    size_t perimeter_count;
    int64_t optional_area, required_area; /* still to be covered by optional copies, and by required ones */
} Cluster;

static bool can_fill(const Cluster *cluster, int64_t area) {
    if (area < cluster->irregular_areas) return area >= 0 && cluster->is_sum_of_sizes[area];
    return cluster->invariants.area_step > 0 && area % cluster->invariants.area_step == 0;
}

static bool find_sums(Cluster *cluster) {
    const Problem *problem = &cluster->problem;
    bool is_size[PIECE_MOST_CELLS + 1] = {false};
    size_t largest = 1;
    for (size_t i = 0; i < pieces_of(problem)->shape_count; i++) {
        const Shape *shape = &pieces_of(problem)->shapes[i];
        if (problem->ranges[shape->piece].most != problem->ranges[shape->piece].least)
            is_size[shape->size] = true;
        largest = MAX(largest, shape->size);
    }
    size_t areas = MIN(largest * largest, (size_t)problem->primary_count + 1);
    uint8_t *is_sum = job_zalloc(cluster->job, areas, 1);
    if (!is_sum) return false;
    cluster->is_sum_of_sizes = is_sum;
    cluster->irregular_areas = (int64_t)areas;
    is_sum[0] = true;
    for (size_t size = 1; size <= largest && job_spend(cluster->job, is_size[size] ? areas : 1); size++)
        for (size_t area = size; is_size[size] && area < areas; area++) is_sum[area] |= is_sum[area - size];
    return job_ok(cluster->job);
}

static bool open_cluster(Job *job, Random *generator, const Puzzle *whole, Cluster *cluster) {
    *cluster = (Cluster){.job = job, .generator = generator};
    if (!problem_of_puzzle(job, whole, &cluster->problem) || !problem_fit(job, &cluster->problem) ||
        !find_sums(cluster))
        return false;
    cluster->invariants = invariants_of(whole->pieces, cluster->problem.ranges);
    cluster->perimeter = job_alloc(job, cluster->problem.primary_count, sizeof *cluster->perimeter);
    cluster->is_reached = job_alloc(job, cluster->problem.primary_count, 1);
    return job_ok(job);
}

static size_t open_neighbours(const Problem *problem, uint32_t cell) {
    uint32_t beside[4];
    size_t count = 0;
    for (size_t i = rect_neighbours(rect_of(problem), cell, beside); i-- > 0;)
        count += problem->is_open[beside[i]];
    return count;
}

/* Takes the most enclosed of a few cells off the perimeter. More picks pack the pieces more tightly. */
static uint32_t take_from_perimeter(Cluster *cluster, size_t picks) {
    size_t best = random_below(cluster->generator, cluster->perimeter_count);
    for (size_t pick = 1; pick < picks; pick++) {
        size_t other = random_below(cluster->generator, cluster->perimeter_count);
        if (open_neighbours(&cluster->problem, cluster->perimeter[other]) <
            open_neighbours(&cluster->problem, cluster->perimeter[best]))
            best = other;
    }
    uint32_t cell = cluster->perimeter[best];
    cluster->perimeter[best] = cluster->perimeter[--cluster->perimeter_count];
    return cell;
}

/* A random option over the cell that leaves an area which can still be filled. Required pieces go first. */
static bool choose_option(Cluster *cluster, uint32_t cell, Option *chosen) {
    const Problem *problem = &cluster->problem;
    uint64_t best = 0;
    for (OptionCursor at = item_options(problem, cell); options_next(&at);) {
        Option option = at.option;
        if (!option_is_vacant(problem, option)) continue;
        Range supply = *option_supply(problem, option);
        int64_t area_left = cluster->optional_area - (int64_t)option_size(problem, option);
        if (supply.most == 0 || (supply.least == 0 && !can_fill(cluster, area_left))) continue;
        uint64_t score = random_word(cluster->generator) >> 1 | 1;
        if (supply.least > 0) score |= (uint64_t)1 << 63;
        if (score > best) *chosen = option;
        best = MAX(best, score);
    }
    return best > 0;
}

static void lay_piece(Cluster *cluster, Option option) {
    Problem *problem = &cluster->problem;
    Range *supply = option_supply(problem, option);
    int64_t *area = supply->least > 0 ? &cluster->required_area : &cluster->optional_area;
    *area -= (int64_t)option_size(problem, option);
    if (supply->most > 0) supply->most--;
    if (supply->least > 0) supply->least--;
    option_set_open(problem, option, false);
    for (size_t i = 0; i < option_size(problem, option); i++) {
        uint32_t cell = option_primary(problem, option, i), beside[4];
        for (size_t j = rect_neighbours(rect_of(problem), cell, beside); j-- > 0;) {
            if (!problem->is_open[beside[j]] || cluster->is_reached[beside[j]]) continue;
            cluster->is_reached[beside[j]] = true;
            cluster->perimeter[cluster->perimeter_count++] = beside[j];
        }
    }
}

/* One attempt. If it succeeds, it writes the board. */
static bool grow_board(Cluster *cluster, size_t area, size_t picks, Board *board) {
    Problem *problem = &cluster->problem;
    size_t cells = rect_cells(rect_of(problem));
    if (!job_fill(cluster->job, problem->is_open, 1, cells) ||
        !job_fill(cluster->job, cluster->is_reached, 0, cells))
        return false;
    for (size_t piece = 0; piece < pieces_of(problem)->piece_count; piece++)
        problem->ranges[piece] = pieces_of(problem)->pieces[piece].supply;
    cluster->required_area = cluster->invariants.required_area;
    cluster->optional_area = (int64_t)area - cluster->required_area;
    cluster->perimeter[0] = (uint32_t)random_below(cluster->generator, cells);
    cluster->perimeter_count = 1;
    while (cluster->optional_area + cluster->required_area > 0) {
        if (cluster->perimeter_count == 0 ||
            !job_spend(cluster->job, 60 * picks + 6 * problem->most_occurrences))
            return false;
        uint32_t cell = take_from_perimeter(cluster, picks);
        Option option = {0, 0};
        if (problem->is_open[cell] && choose_option(cluster, cell, &option)) lay_piece(cluster, option);
    }
    for (size_t cell = 0; cell < cells; cell++) board->is_free[cell] = !problem->is_open[cell];
    return true;
}

static bool search_clusters(Job *job, Random *generator, const Puzzle *whole, size_t area, Board *board) {
    static const Piece cell = {"I1", {0, UNLIMITED}};
    const PieceSet cells = {&cell, &MONOMINO, 1, 1, &SQUARE_LATTICE};
    Cluster cluster;
    if (!open_cluster(job, generator, &(Puzzle){.board = whole->board, .pieces = &cells}, &cluster))
        return false;
    size_t searches = area == rect_cells(board->rect) ? 1 : SEARCHES;
    for (size_t search = 0; search < searches && grow_board(&cluster, area, 4 + search, board); search++) {
        JobMark mark = job_mark(job);
        Problem problem;
        double work = WORK_IN_ALL_SEARCHES / (double)searches + WORK_PER_CELL * (double)area;
        if (problem_of_puzzle(job, &(Puzzle){*board, whole->pieces}, &problem) &&
            lister_find_one(job, &problem, true, work, &(Options){0}) == OUTCOME_FOUND)
            return true;
        if (!job_rewind(job, mark)) return false;
    }
    return false;
}

bool random_board(Job *job, Rect rect, const PieceSet *pieces, size_t free_cells, int64_t seed,
                  Board *board) {
    Random generator = random_seeded(seed, 0);
    Puzzle whole = {.pieces = pieces};
    Cluster cluster;
    if (!board_filled(job, rect, false, board) || !board_filled(job, rect, true, &whole.board) ||
        !open_cluster(job, &generator, &whole, &cluster))
        return false;
    if (!can_fill(&cluster, (int64_t)free_cells - cluster.invariants.required_area) ||
        (int64_t)free_cells > cluster.invariants.most_area)
        return JOB_REJECT(job, "free_cells is %zu, but the pieces' sizes cannot add up to that", free_cells);
    size_t attempts = MIN(LEAST_ATTEMPTS + CELLS_IN_ALL_ATTEMPTS / rect_cells(rect), MOST_ATTEMPTS);
    for (size_t attempt = 0; attempt < attempts && job_ok(job); attempt++)
        if (grow_board(&cluster, free_cells, 2 + 2 * (attempt % LEAST_ATTEMPTS), board)) return true;
    return search_clusters(job, &generator, &whole, free_cells, board) ||
           JOB_REJECT(job,
                      "found no board of %zu free cells in %u rows of %u that has a tiling; try fewer cells, "
                      "more room or another seed",
                      free_cells, rect.height, rect.width);
}
