#include "cover/dense/table.h"

#include <string.h>

enum { CACHE_LINE_WORDS = 8 };

uint64_t bits_reversed(uint64_t bits, unsigned count) {
    bits = __builtin_bswap64(bits);
    bits = (bits & 0x0F0F0F0F0F0F0F0F) << 4 | (bits >> 4 & 0x0F0F0F0F0F0F0F0F);
    bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
    bits = (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
    return bits >> (64 - count);
}

uint64_t rows_free(const Rows *rows, ptrdiff_t row) {
    if ((size_t)row >= rows->count) return 0;
    return rows->is_turned ? bits_reversed(rows->free[rows->count - 1 - (size_t)row], rows->width)
                           : rows->free[row];
}

static unsigned side_cells(const Rows *rows, size_t side) {
    return side == LEFT_SIDE ? (rows->width - 1) / 2 : rows->width / 2;
}

/* A row's blocked cells on the spine and one side of it, by their distance from the spine. */
static uint32_t blocked_outwards(const Rows *rows, ptrdiff_t row, size_t side) {
    unsigned spine = side_cells(rows, LEFT_SIDE);
    uint64_t blocked = ~rows_free(rows, row);
    if (side == LEFT_SIDE) return (uint32_t)bits_reversed(blocked, spine + 1);
    return (uint32_t)(blocked >> spine) & ((2U << side_cells(rows, side)) - 1);
}

/* The tiles that the side's longest list can need. */
static size_t tiles_along(const Rows *rows, Stop stop, size_t side) {
    int fewest_blocked = (int)side_cells(rows, side);
    for (size_t row = 0; row <= stop.row + 1; row++) {
        int blocked = __builtin_popcount(blocked_outwards(rows, (ptrdiff_t)row, side) >> 1);
        fewest_blocked = MIN(fewest_blocked, blocked);
    }
    return divide_up(longest_list(side_cells(rows, side) - (unsigned)fewest_blocked), TILE);
}

double table_bytes_per_limb(const Rows *rows, Stop stop) {
    return (double)(tiles_along(rows, stop, LEFT_SIDE) * tiles_along(rows, stop, RIGHT_SIDE) * TILE_WORDS *
                    RESIDUES * SPINES * sizeof(uint64_t));
}

static uint64_t *aligned_words(Job *job, size_t count) {
    uint64_t *words = job_alloc(job, count + CACHE_LINE_WORDS, sizeof *words);
    return words ? words + (CACHE_LINE_WORDS - (uintptr_t)words / sizeof *words % CACHE_LINE_WORDS) : NULL;
}

/* What a sweep needs besides its Table. */
typedef struct Sweeper {
    Job *job;
    Table *table;
    Kernel kernel;
    size_t planes_made, plane_capacity;
    size_t moving; /* the side whose pass comes next */
    bool is_last_pass;
    Pass pass;
} Sweeper;

/* Planes need no clearing: a pass reads only the tiles that the one before has written. One that is new in
 * the last pass needs no more than the tiles which that writes, and they come first. */
static bool make_planes(Sweeper *sweeper, size_t limbs, bool is_last_pass) {
    Table *table = sweeper->table;
    const size_t *lists = table->sides[LEFT_SIDE].count;
    size_t words =
        is_last_pass ? divide_up(MAX(lists[0], MAX(lists[1], lists[2])), TILE) * table->tile_stride[LEFT_SIDE]
                     : table->plane_words;
    table->planes =
        job_grow(sweeper->job, table->planes, &sweeper->plane_capacity, limbs, sizeof *table->planes);
    for (; table->planes && sweeper->planes_made < limbs; sweeper->planes_made++)
        table->planes[sweeper->planes_made] = aligned_words(sweeper->job, words);
    return job_ok(sweeper->job);
}

/* The one frontier at the start: the moving side on a blocked row above the board,
 * the rest on the top row. */
static bool start_table(Sweeper *sweeper, const Rows *rows, Stop stop) {
    Table *table = sweeper->table;
    size_t block_words = tiles_along(rows, stop, RIGHT_SIDE) * TILE_WORDS,
           band_words = block_words * RESIDUES * SPINES;
    *table = (Table){.tile_stride = {band_words, TILE_WORDS},
                     .limbs = 1,
                     .plane_words = tiles_along(rows, stop, LEFT_SIDE) * band_words,
                     .count_bits = 1};
    unsigned spine = 2 | (blocked_outwards(rows, 0, LEFT_SIDE) & 1), residues[2];
    for (size_t s = LEFT_SIDE; s <= RIGHT_SIDE; s++) {
        Side *side = &table->sides[s];
        side->cells = side_cells(rows, s);
        for (size_t list = 0; list < RESIDUES; list++)
            side->patterns[list] = job_alloc(sweeper->job, longest_list(side->cells), sizeof(uint32_t));
        if (!job_ok(sweeper->job)) return false;
        uint32_t pattern = blocked_outwards(rows, s == sweeper->moving ? -1 : 0, s) >> 1;
        residues[s] = residue_of(pattern);
        side->patterns[residues[s]][side->count[residues[s]]++] = pattern;
    }
    for (size_t block = 0; block < (size_t)RESIDUES * SPINES; block++)
        table->block_start[block / SPINES][block % SPINES] = block * block_words;
    if (!make_planes(sweeper, 1, false)) return false;
    unsigned resting = residues[1 - sweeper->moving];
    table->residue = (residues[LEFT_SIDE] + residue_of(spine) + residues[RIGHT_SIDE]) % RESIDUES;
    table->is_live[resting][spine] = true;
    uint64_t *first_row = table->planes[0] + table->block_start[resting][spine];
    for (size_t lane = 0; lane < TILE; lane++) first_row[lane] = lane == 0;
    return true;
}

/* One pass, as a parallel loop over the strips of the resting side's three lists. */
typedef struct Strips {
    Kernel kernel;
    Strip first[RESIDUES];
    size_t count[RESIDUES], stride;
    uint64_t *scratch; /* per worker: a cache line for the OR of its top limbs, then its slots */
    size_t words_per_worker;
} Strips;

static void run_strip(void *context, size_t item, size_t worker) {
    const Strips *strips = context;
    size_t list = 0;
    for (; item >= strips->count[list]; list++) item -= strips->count[list];
    Strip strip = strips->first[list];
    for (size_t spine = 0; spine < SPINES; spine++) strip.first_tile[spine] += item * strips->stride;
    uint64_t *own = strips->scratch + worker * strips->words_per_worker;
    own[0] |= strips->kernel(&strip, own + CACHE_LINE_WORDS);
}

static bool run_strips(Sweeper *sweeper, const Pass *pass, Stretch progress) {
    Table *table = sweeper->table;
    size_t resting = 1 - sweeper->moving, limbs = divide_up(table->count_bits + pass->growth_bits, LIMB_BITS),
           slots = 0;
    if (!make_planes(sweeper, limbs, sweeper->is_last_pass)) return false;
    JobMark mark = job_mark(sweeper->job);
    Strips strips = {.kernel = sweeper->kernel, .stride = table->tile_stride[resting]};
    Loop loop = {.run = run_strip, .context = &strips, .progress = progress};
    for (unsigned list = 0; list < RESIDUES; list++) {
        const Program *program = &pass->programs[residue_less(table->residue, list)];
        strips.first[list] =
            (Strip){program, table->planes, table->limbs, limbs, {0}, table->tile_stride[sweeper->moving]};
        memcpy(strips.first[list].first_tile, table->block_start[list], sizeof table->block_start[list]);
        loop.items += strips.count[list] = divide_up(table->sides[resting].count[list], TILE);
        loop.work_per_item =
            MAX(loop.work_per_item, limbs * (3 * program->addition_count + 8 * program->slot_count));
        slots = MAX(slots, program->slot_count);
    }
    size_t workers = parallel_workers(sweeper->job, &loop);
    strips.words_per_worker = CACHE_LINE_WORDS + slots * limbs * TILE;
    strips.scratch = aligned_words(sweeper->job, workers * strips.words_per_worker);
    if (!strips.scratch) return false;
    for (size_t worker = 0; worker < workers; worker++) strips.scratch[worker * strips.words_per_worker] = 0;
    if (!parallel_for(sweeper->job, &loop)) return false;
    uint64_t top_limbs = 0;
    for (size_t worker = 0; worker < workers; worker++)
        top_limbs |= strips.scratch[worker * strips.words_per_worker];
    table->count_bits = MAX((limbs - 1) * LIMB_BITS + bit_length(top_limbs), 1);
    table->limbs = divide_up(table->count_bits, LIMB_BITS);
    job_rewind(sweeper->job, mark);
    return true;
}

/* The counts stay where they are. Only the names of their blocks change, to the other side's view. */
static void swap_sides(Sweeper *sweeper, const Pass *pass) {
    Table *table = sweeper->table;
    const Table before = *table;
    table->residue = (before.residue + pass->residue_shift) % RESIDUES;
    for (unsigned list = 0; list < RESIDUES; list++) {
        for (unsigned spine = 0; spine < SPINES; spine++) {
            unsigned moved = table_other_residue(table, list, spine),
                     mirrored = (spine & 1) << 1 | spine >> 1;
            table->block_start[moved][mirrored] = before.block_start[list][spine];
            table->is_live[moved][mirrored] =
                pass->programs[residue_less(before.residue, list)].outputs[spine].count > 0;
        }
    }
    sweeper->moving = 1 - sweeper->moving;
}

static bool run_pass(Sweeper *sweeper, Course course, Stretch progress) {
    Table *table = sweeper->table;
    bool has_input[RESIDUES][SPINES];
    for (unsigned list = 0; list < RESIDUES; list++)
        memcpy(has_input[residue_less(table->residue, list)], table->is_live[list], sizeof has_input[0]);
    if (!pass_compile(sweeper->job, &table->sides[sweeper->moving], has_input, course, &sweeper->pass) ||
        !run_strips(sweeper, &sweeper->pass, progress))
        return false;
    swap_sides(sweeper, &sweeper->pass);
    return true;
}

/* Passes get slower as the counts get longer. */
static double progress_at(size_t pass, size_t passes, Stretch whole) {
    double fraction = (double)pass / (double)passes;
    return whole.first + (whole.last - whole.first) * fraction * (0.4 + 0.6 * fraction);
}

bool table_sweep(Job *job, const Rows *rows, Stop stop, Kernel kernel, Stretch progress, Table *table) {
    Sweeper sweeper = {job, table, kernel, .moving = stop.row % 2 == 0 ? LEFT_SIDE : RIGHT_SIDE};
    if (!start_table(&sweeper, rows, stop) || !pass_open(job, side_cells(rows, RIGHT_SIDE), &sweeper.pass))
        return false;
    for (size_t row = 0; row <= stop.row; row++) {
        Course course = {blocked_outwards(rows, (ptrdiff_t)row, sweeper.moving),
                         blocked_outwards(rows, (ptrdiff_t)row + 1, sweeper.moving),
                         stop.is_level && row == stop.row};
        sweeper.is_last_pass = row == stop.row;
        if (!run_pass(&sweeper, course,
                      (Stretch){progress_at(row, stop.row + 1, progress),
                                progress_at(row + 1, stop.row + 1, progress)}))
            return false;
    }
    job_free(job, sweeper.pass.memory);
    return true;
}
