/* Turns finished tables into a count. Two halves meet in a dot product: a frontier of the top makes tilings
 * with the frontier of the bottom that covers just the cells which it leaves.
 *
 * Here a frontier is one `path`: its bits from the board's left edge to its right. */
#include "squares/dense/internal.h"

static const size_t ABSENT = SIZE_MAX / 4;

static uint64_t low_bits(unsigned count) { return ((uint64_t)1 << count) - 1; }

/* Where one side's pattern lies in a table. */
typedef struct PathPlace {
    size_t offset; /* or ABSENT */
    unsigned residue;
} PathPlace;

/* Finds a path's count. Each side has a PathPlace for each value of its bits. */
typedef struct PathIndex {
    const DenseTable *table;
    PathPlace *places[2];
} PathIndex;

static bool index_paths(Job *job, const DenseTable *table, PathIndex *index) {
    index->table = table;
    for (size_t s = LEFT_SIDE; s <= RIGHT_SIDE; s++) {
        const Side *side = &table->sides[s];
        PathPlace *places = job_alloc(job, (size_t)1 << side->cells, sizeof *places);
        if (!places) return false;
        for (size_t bits = 0; bits < (size_t)1 << side->cells; bits++) places[bits] = (PathPlace){ABSENT, 0};
        for (unsigned list = 0; list < RESIDUES; list++) {
            for (size_t rank = 0; rank < side->count[list]; rank++) {
                uint64_t bits = side->patterns[list][rank];
                if (s == LEFT_SIDE) bits = bits_reversed(bits, side->cells);
                places[bits] = (PathPlace){table_offset(table, s, rank), list};
            }
        }
        index->places[s] = places;
    }
    return true;
}

/* The sum of these two is a count's position in the table, or at least ABSENT. The path must have the table's
 * residue. */
ALWAYS_INLINE size_t find_left(const PathIndex *index, uint64_t path) {
    const DenseTable *table = index->table;
    unsigned left_cells = table->sides[LEFT_SIDE].cells;
    size_t spine = (path >> left_cells) % SPINES;
    PathPlace left = index->places[LEFT_SIDE][path & low_bits(left_cells)];
    if (!table->is_live[left.residue][spine]) return ABSENT;
    return table->block_start[left.residue][spine] + left.offset;
}

ALWAYS_INLINE size_t find_right(const PathIndex *index, uint64_t path) {
    return index->places[RIGHT_SIDE][path >> (index->table->sides[LEFT_SIDE].cells + 2)].offset;
}

bool join_with_end(Job *job, const DenseTable *table, Product *product) {
    PathIndex index;
    Accumulator *sums = job_zalloc(job, table->counts.limbs, sizeof *sums);
    if (!sums || !index_paths(job, table, &index)) return false;
    uint64_t covered = low_bits(table->sides[LEFT_SIDE].cells + 2 + table->sides[RIGHT_SIDE].cells);
    size_t at = find_left(&index, covered) + find_right(&index, covered);
    if (at < ABSENT) accumulators_add(sums, &table->counts, at);
    return accumulators_include(job, sums, table->counts.limbs, 1, product);
}

/* The join works on the top's paths reversed, which is how the bottom reads them: inwards along the right
 * side, over the spine, and outwards along the left. */
typedef struct Join {
    const DenseTable *top;
    PathIndex bottom;
    unsigned path_bits, window_bit, level_shift;
    uint8_t becomes[8]; /* for each value of the centre's three bits, the set of those that it can become */
    uint64_t blocked;
    size_t left_tiles; /* in the longest list */
    Accumulator *sums; /* per worker */
    size_t sums_per_worker;
} Join;

/* A board of even height and width has a window at its very centre, which neither half has swept. On any
 * other, those bits stay as they are. */
static void list_centre_moves(Join *join, bool has_window, bool enters_blocked) {
    /* apply_window of pass.c, read forwards, and the values that leave the entering cell as it is. */
    static const uint8_t window[8] = {
        1 << 3 | 1 << 5 | 1 << 6, 1 << 7, 1 << 0 | 1 << 7, 1 << 1, 1 << 7, 0, 1 << 4, 1 << 5};
    unsigned allowed = enters_blocked ? 1 << 0 | 1 << 1 | 1 << 4 | 1 << 5 : UINT8_MAX;
    for (unsigned bits = 0; bits < 8; bits++)
        join->becomes[bits] = (uint8_t)(has_window ? window[bits] & allowed : 1U << bits);
}

ALWAYS_INLINE void accumulate_product(Accumulator *total, uint64_t a, uint64_t b) {
    Wide product = wide_product(a, b);
    Wide sum = wide_sum(wide_of(total->word[1], total->word[0]), product);
    uint64_t carry = wide_is_less(sum, product) ? 1 : 0;
    *total = (Accumulator){{wide_low(sum), wide_high(sum), total->word[2] + carry}};
}

/* The bottom's path that completes a reversed one of the top. */
ALWAYS_INLINE uint64_t completing_path(const Join *join, uint64_t reversed) {
    return ((~reversed | join->blocked) << join->level_shift | join->level_shift) & low_bits(join->path_bits);
}

/* One row of a tile, at `at`: paths that differ only in their left patterns, so their partners only in the
 * right. */
ALWAYS_INLINE void join_row(const Join *join, size_t at, uint64_t shared_bits, const uint64_t *left_bits,
                            size_t count, Accumulator *sums, size_t top_limbs, size_t bottom_limbs) {
    const LimbArray *top = join->top->counts.arrays, *bottom = join->bottom.table->counts.arrays;
    size_t partner_left = find_left(&join->bottom, completing_path(join, shared_bits));
    for (size_t lane = 0; lane < count; lane++) {
        uint64_t path = completing_path(join, shared_bits | left_bits[lane]);
        size_t partner = partner_left + find_right(&join->bottom, path);
        if (partner >= ABSENT) continue;
        for (size_t i = 0; i < top_limbs; i++)
            for (size_t j = 0; j < bottom_limbs; j++)
                accumulate_product(&sums[i + j], top[i].words[at + lane * TILE], bottom[j].words[partner]);
    }
}

/* An item is one row of tiles of one block. */
ALWAYS_INLINE void join_tiles(const Join *join, size_t item, Accumulator *restrict sums, size_t top_limbs,
                              size_t bottom_limbs) {
    const DenseTable *top = join->top;
    unsigned block = (unsigned)(item / join->left_tiles), left = block / SPINES, spine = block % SPINES;
    unsigned right = table_other_residue(top, left, spine);
    size_t first = item % join->left_tiles * TILE;
    size_t end = MIN(first + TILE, top->sides[LEFT_SIDE].count[left]);
    if (!top->is_live[left][spine] || first >= end) return;
    unsigned shared_count = top->sides[RIGHT_SIDE].cells + 2; /* with the spine */
    uint64_t left_bits[TILE];
    for (size_t lane = 0; lane < end - first; lane++)
        left_bits[lane] = (uint64_t)top->sides[LEFT_SIDE].patterns[left][first + lane] << shared_count;
    size_t start = top->block_start[left][spine] + table_offset(top, LEFT_SIDE, first);
    for (size_t r = 0; r < top->sides[RIGHT_SIDE].count[right]; r++) {
        uint64_t bits =
            bits_reversed(top->sides[RIGHT_SIDE].patterns[right][r] * SPINES + spine, shared_count);
        uint64_t centre = bits >> join->window_bit & 7;
        for (unsigned moves = join->becomes[centre]; moves; moves &= moves - 1) {
            uint64_t change = (centre ^ (uint64_t)__builtin_ctz(moves)) << join->window_bit;
            join_row(join, start + table_offset(top, RIGHT_SIDE, r), bits ^ change, left_bits, end - first,
                     sums, top_limbs, bottom_limbs);
        }
    }
}

/* Each call with constants compiles to a loop of its own, which keeps the sums in registers. */
static void run_join_item(void *context, size_t item, size_t worker) {
    const Join *join = context;
    Accumulator *sums = join->sums + worker * join->sums_per_worker;
    size_t top_limbs = join->top->counts.limbs, bottom_limbs = join->bottom.table->counts.limbs;
    bool is_short = top_limbs == bottom_limbs && top_limbs <= 2;
    if (is_short && top_limbs == 1) join_tiles(join, item, sums, 1, 1);
    if (is_short && top_limbs == 2) join_tiles(join, item, sums, 2, 2);
    if (!is_short) join_tiles(join, item, sums, top_limbs, bottom_limbs);
}

/* The blocked cells of the path on which the halves meet. Unless it is level, it steps up in the middle
 * column. */
static uint64_t blocked_on_path(const Rows *rows) {
    uint64_t upper = ~rows_free(rows, (ptrdiff_t)rows->last_row) << 1;
    uint64_t lower = ~rows_free(rows, (ptrdiff_t)rows->last_row + 1);
    uint64_t left = low_bits(rows->width / 2 + 1);
    return rows->ends_level ? upper | 1 : (lower & left) | (upper & ~left);
}

bool join_halves(Job *job, const Rows *rows, const DenseTable *top, const DenseTable *bottom,
                 Product *product) {
    enum { SPARE_SUMS = 3 }; /* they keep workers off each other's cache lines */
    Join join = {.top = top, .path_bits = rows->width + 1, .window_bit = rows->width / 2 - 1};
    uint64_t blocked = blocked_on_path(rows);
    join.left_tiles = side_tiles(&top->sides[LEFT_SIDE]);
    join.level_shift = rows->ends_level ? 1 : 0;
    join.blocked = bits_reversed(blocked, join.path_bits);
    list_centre_moves(&join, !rows->ends_level && rows->width % 2 == 0, blocked >> rows->width / 2 & 1);
    if (!index_paths(job, bottom, &join.bottom)) return false;

    uint64_t paths_per_item = (uint64_t)longest_list(top->sides[RIGHT_SIDE].cells) * TILE;
    Loop loop = {run_join_item, &join, .items = join.left_tiles * RESIDUES * SPINES};
    loop.work_per_item = paths_per_item * (4 + top->counts.limbs * bottom->counts.limbs);
    size_t workers = parallel_workers(job, &loop);
    join.sums_per_worker = top->counts.limbs + bottom->counts.limbs + SPARE_SUMS;
    join.sums = job_zalloc(job, workers * join.sums_per_worker, sizeof(Accumulator));
    return join.sums && parallel_for(job, &loop) &&
           accumulators_include(job, join.sums, join.sums_per_worker, workers, product);
}
