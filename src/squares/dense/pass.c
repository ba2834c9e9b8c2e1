/* Compiles a pass of the dense sweep, by running its windows on symbols instead of counts.
 *
 * Here a pattern is all the bits that the pass can change: the spine's two, and then the moving side's. The
 * patterns of each residue make a program of their own, as they never meet the others. Blocked cells,
 * impossible patterns and dead ends leave no trace in the programs. */
#include "squares/dense/internal.h"

/* 0 for a count that is known to be zero, or else 4 times a program's value plus the number of
 * that program. */
typedef uint32_t Symbol;

/* So many windows work on 2^9 patterns, whose slots stay in the cache. That pays from about 26 columns. */
enum { WINDOWS_AT_ONCE = 7 };

typedef struct PassCompiler {
    Job *job;
    DenseTable *table;
    Side *side;
    KernelTask *tasks;
    Symbol *symbols; /* per pattern */
    size_t patterns;
} PassCompiler;

ALWAYS_INLINE Symbol add_symbols(KernelTask *tasks, Symbol a, Symbol b, Symbol c) {
    Symbol any = a | b | c;
    int nonzero = (a != 0) + (b != 0) + (c != 0);
    if (nonzero < 2) return any;
    return 4 * program_add(&tasks[any % 4].program, a / 4, b / 4, c / 4, true) + any % 4;
}

/* The window's upper left cell leaves the frontier, and the opposite one takes its place between the other
 * two. Below, a name gives those three bits, the middle one in the middle. */
ALWAYS_INLINE void apply_window(KernelTask *tasks, Symbol *at, size_t stride, bool enters_blocked) {
    Symbol in000 = at[0], in001 = at[stride], in010 = at[2 * stride], in011 = at[3 * stride];
    Symbol in100 = at[4 * stride], in110 = at[6 * stride], in111 = at[7 * stride];
    /* The entering cell stays as it is: the leaving one was covered, or a piece covers the three
     * old cells. */
    Symbol *kept = enters_blocked ? at + 2 * stride : at;
    kept[0] = in010;
    kept[stride] = in011;
    kept[4 * stride] = in110;
    kept[5 * stride] = add_symbols(tasks, in111, in000, 0);
    /* A piece covers the entering cell and two of the old ones. */
    Symbol *other = enters_blocked ? at : at + 2 * stride;
    other[0] = 0;
    other[stride] = other[4 * stride] = enters_blocked ? 0 : in000;
    other[5 * stride] = enters_blocked ? 0 : add_symbols(tasks, in010, in100, in001);
}

/* The next number above `bits` that has none of the `skipped` ones. */
static size_t next_without(size_t bits, size_t skipped) { return ((bits | skipped) + 1) & ~skipped; }

/* Applies one of `groups` runs of neighbouring windows. The whole run is done for one value of the other bits
 * before the next, so the program works on few slots at a time. */
static bool apply_windows(PassCompiler *compiler, unsigned group, unsigned groups, bool inwards,
                          uint32_t blocked) {
    unsigned first = compiler->side->cells * group / groups;
    unsigned end = compiler->side->cells * (group + 1) / groups;
    size_t low = (size_t)1 << first, high = (size_t)4 << end; /* the run changes the bits between these */
    for (size_t rest = 0; rest < compiler->patterns; rest = next_without(rest, high - low)) {
        for (unsigned i = 0; i < end - first; i++) {
            unsigned window = inwards ? end - 1 - i : first + i;
            size_t stride = (size_t)1 << window;
            for (size_t at = 0; at < high; at = next_without(at, 7 * stride | (low - 1)))
                apply_window(compiler->tasks, compiler->symbols + rest + at, stride, blocked >> window & 1);
        }
    }
    return job_spend(compiler->job, 2 * compiler->patterns * (end - first));
}

/* At the board's edge the path's last cell leaves, and must be covered. The one two rows below it enters. */
static void turn_at_edge(PassCompiler *compiler, bool enters_blocked) {
    size_t half = compiler->patterns / 2;
    Symbol *uncovered = compiler->symbols, *covered = uncovered + half;
    if (!enters_blocked) memcpy(uncovered, covered, half * sizeof(Symbol));
    memset(enters_blocked ? uncovered : covered, 0, half * sizeof(Symbol));
}

static bool apply_pass(PassCompiler *compiler, DensePass pass) {
    unsigned cells = compiler->side->cells, groups = (unsigned)divide_up(cells, WINDOWS_AT_ONCE);
    /* Pieces add 3 ones each. A free cell that enters takes the place of a covered one, and so takes
     * 1 away. */
    unsigned entering = cells - (unsigned)__builtin_popcount(pass.blocked_outward >> 1);
    if (!pass.stops_at_edge) entering += cells + 1 - (unsigned)__builtin_popcount(pass.blocked_inward);
    compiler->table->residue = (compiler->table->residue + (RESIDUES - 1) * entering) % RESIDUES;
    for (unsigned group = 0; group < groups; group++)
        if (!apply_windows(compiler, group, groups, false, pass.blocked_outward >> 1)) return false;
    turn_at_edge(compiler, pass.stops_at_edge || (pass.blocked_inward >> cells & 1));
    if (pass.stops_at_edge) return true;
    for (unsigned group = groups; group-- > 0;)
        if (!apply_windows(compiler, group, groups, true, pass.blocked_inward)) return false;
    return true;
}

/* A program has two thirds of an addition for every 8 patterns, in each of 2 * cells windows. */
bool pass_reserve(Job *job, unsigned cells, Program *program) {
    size_t rows = (longest_list(cells) + TILE) * SPINES;
    size_t additions = (((size_t)SPINES << cells) / 12 + 2) * 2 * cells;
    *program = (Program){.inputs = job_alloc(job, rows, sizeof(Row)),
                         .outputs = job_alloc(job, rows, sizeof(Row)),
                         .additions = job_alloc(job, additions, sizeof(Addition))};
    return job_ok(job);
}

/* A pass reads the columns of the tiles, and writes their rows, which are the next pass's lanes. */
static void list_block_inputs(PassCompiler *compiler, unsigned resting, unsigned spine) {
    const Side *side = compiler->side;
    Program *program = &compiler->tasks[resting].program;
    unsigned list = table_other_residue(compiler->table, resting, spine);
    for (size_t i = 0; i < side->count[list]; i++) {
        size_t tile = compiler->table->block_start[resting][spine] + i / TILE * side->tile_stride;
        program->inputs[program->input_count++] = (Row){.offset = tile + i % TILE, .stride = TILE};
        compiler->symbols[side->patterns[list][i] * SPINES + spine] =
            4 * (Symbol)program->input_count + resting;
    }
}

static void list_block_outputs(PassCompiler *compiler, unsigned resting, unsigned spine) {
    const Side *side = compiler->side;
    Program *program = &compiler->tasks[resting].program;
    unsigned list = table_other_residue(compiler->table, resting, spine);
    size_t rows = divide_up(side->count[list], TILE) * TILE;
    Symbol any = 0;
    for (size_t i = 0; i < rows; i++) {
        size_t tile = compiler->table->block_start[resting][spine] + i / TILE * side->tile_stride;
        Symbol symbol =
            i < side->count[list] ? compiler->symbols[side->patterns[list][i] * SPINES + spine] : 0;
        program->outputs[program->output_count + i] =
            (Row){.offset = tile + i % TILE * TILE, .slot = symbol / 4};
        any |= symbol;
    }
    compiler->table->is_live[resting][spine] = any != 0;
    if (any != 0) program->output_count += rows;
}

static void list_live_patterns(const Symbol *symbols, Side *side) {
    memset(side->count, 0, sizeof side->count);
    for (uint32_t pattern = 0; pattern < 1U << side->cells; pattern++) {
        const Symbol *spines = symbols + (size_t)pattern * SPINES;
        if ((spines[0] | spines[1] | spines[2] | spines[3]) == 0) continue;
        unsigned list = residue_of(pattern);
        side->patterns[list][side->count[list]++] = pattern;
    }
}

bool pass_compile(Job *job, DenseTable *table, DensePass pass, KernelTask tasks[RESIDUES]) {
    Side *side = &table->sides[table->moving];
    PassCompiler compiler = {job, table, side, tasks, .patterns = (size_t)SPINES << side->cells};
    JobMark mark = job_mark(job);
    compiler.symbols = job_zalloc(job, compiler.patterns, sizeof(Symbol));
    if (!compiler.symbols) return false;
    for (unsigned resting = 0; resting < RESIDUES; resting++)
        for (unsigned spine = 0; spine < SPINES; spine++)
            if (table->is_live[resting][spine]) list_block_inputs(&compiler, resting, spine);
    if (!apply_pass(&compiler, pass)) return false;
    list_live_patterns(compiler.symbols, side);
    for (unsigned resting = 0; resting < RESIDUES; resting++) {
        for (unsigned spine = 0; spine < SPINES; spine++) list_block_outputs(&compiler, resting, spine);
        if (!program_finish(job, &tasks[resting].program)) return false;
    }
    return job_rewind(job, mark);
}
