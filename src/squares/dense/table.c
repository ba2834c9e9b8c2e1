/* Lays out the DenseTable, and carries it down the board a pass at a time. */
#include "squares/dense/internal.h"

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
static size_t tiles_along(const Rows *rows, size_t side) {
    int fewest_blocked = (int)side_cells(rows, side);
    for (size_t row = 0; row <= rows->last_row + 1; row++) {
        int blocked = __builtin_popcount(blocked_outwards(rows, (ptrdiff_t)row, side) >> 1);
        fewest_blocked = MIN(fewest_blocked, blocked);
    }
    return divide_up(longest_list(side_cells(rows, side) - (unsigned)fewest_blocked), TILE);
}

double table_bytes_per_limb(const Rows *rows) {
    return (double)tiles_along(rows, LEFT_SIDE) * (double)tiles_along(rows, RIGHT_SIDE) * TILE_WORDS *
           RESIDUES * SPINES * sizeof(uint64_t);
}

/* The one frontier at the start: the moving side on a blocked row above the board, the rest on the top row.
 * Gives the words of the whole table. */
static bool start_table(Job *job, const Rows *rows, Arithmetic arithmetic, DenseTable *table, size_t *words) {
    size_t block_words = tiles_along(rows, RIGHT_SIDE) * TILE_WORDS;
    *table = (DenseTable){.moving = rows->last_row % 2 == 0 ? LEFT_SIDE : RIGHT_SIDE};
    unsigned spine = 2 | (blocked_outwards(rows, 0, LEFT_SIDE) & 1), residues[2];
    for (size_t s = LEFT_SIDE; s <= RIGHT_SIDE; s++) {
        Side *side = &table->sides[s];
        side->cells = side_cells(rows, s);
        side->tile_stride = s == LEFT_SIDE ? block_words * RESIDUES * SPINES : TILE_WORDS;
        for (size_t list = 0; list < RESIDUES; list++)
            side->patterns[list] = job_alloc(job, longest_list(side->cells), sizeof(uint32_t));
        if (!job_ok(job)) return false;
        uint32_t pattern = blocked_outwards(rows, s == table->moving ? -1 : 0, s) >> 1;
        residues[s] = residue_of(pattern);
        side->patterns[residues[s]][0] = pattern;
        side->count[residues[s]] = 1;
    }
    for (size_t block = 0; block < (size_t)RESIDUES * SPINES; block++)
        table->block_start[block / SPINES][block % SPINES] = block * block_words;
    *words = size_product(tiles_along(rows, LEFT_SIDE), table->sides[LEFT_SIDE].tile_stride);
    if (!counts_start(job, &table->counts, arithmetic, *words)) return false;
    unsigned resting = residues[1 - table->moving];
    table->residue = (residues[LEFT_SIDE] + residue_of(spine) + residues[RIGHT_SIDE]) % RESIDUES;
    table->is_live[resting][spine] = true;
    uint64_t *first_tile = table->counts.arrays[0].words + table->block_start[resting][spine];
    memset(first_tile, 0, TILE_WORDS * sizeof *first_tile);
    first_tile[0] = 1;
    return true;
}

/* The counts stay where they are. Only the names of their blocks change, to the other side's view. */
static void swap_sides(DenseTable *table) {
    const DenseTable before = *table;
    for (unsigned resting = 0; resting < RESIDUES; resting++) {
        for (unsigned spine = 0; spine < SPINES; spine++) {
            unsigned moved = table_other_residue(table, resting, spine);
            unsigned mirrored = (spine & 1) << 1 | spine >> 1;
            table->block_start[moved][mirrored] = before.block_start[resting][spine];
            table->is_live[moved][mirrored] = before.is_live[resting][spine];
        }
    }
    table->moving = 1 - table->moving;
}

/* The counts need no clearing: a pass reads only the tiles that the one before has written. A limb that is
 * new in the last pass needs no more than the tiles which that writes, and they come first. */
bool table_sweep(Job *job, const Rows *rows, Kernel kernel, Arithmetic arithmetic, DenseTable *table) {
    Program empty[RESIDUES];
    KernelTask tasks[RESIDUES];
    KernelPass run = {.kernel = kernel, .tasks = tasks, .task_count = RESIDUES};
    if (!start_table(job, rows, arithmetic, table, &run.words)) return false;
    JobMark mark = job_mark(job);
    for (size_t i = 0; i < RESIDUES; i++)
        if (!pass_reserve(job, side_cells(rows, RIGHT_SIDE), &empty[i])) return false;
    for (size_t row = 0; row <= rows->last_row; row++) {
        const Side *resting = &table->sides[1 - table->moving], *left = &table->sides[LEFT_SIDE];
        for (size_t i = 0; i < RESIDUES; i++)
            tasks[i] = (KernelTask){.program = empty[i],
                                    .lanes = divide_up(resting->count[i], TILE) * TILE,
                                    .run_length = 1,
                                    .tile_stride = resting->tile_stride};
        DensePass pass = {.blocked_outward = blocked_outwards(rows, (ptrdiff_t)row, table->moving),
                          .blocked_inward = blocked_outwards(rows, (ptrdiff_t)row + 1, table->moving),
                          .stops_at_edge = rows->ends_level && row == rows->last_row};
        if (!pass_compile(job, table, pass, tasks)) return false;
        if (row == rows->last_row) run.words = side_tiles(left) * left->tile_stride;
        job_report(job, counts_progress(&table->counts, (double)row / (double)(rows->last_row + 1)));
        if (!counts_run_pass(job, &run, &table->counts, &table->counts)) return false;
        swap_sides(table);
    }
    return job_rewind(job, mark);
}
