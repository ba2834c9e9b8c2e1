#include "squares/strip/machine.h"

#include "squares/matrix/compiler.h"

enum { MOST_SLOTS = 62 };

/* A Plan of one line. The cell that is n cells on has slot 1 + n % ring. */
typedef struct Line {
    Plan plan;
    uint32_t ring;
} Line;

/* The shape's cells, counted on from its first, where that lies at `place` in a line. False if it leaves the
 * strip. */
static bool lay_shape(StripShape strip, const Shape *shape, uint32_t place,
                      uint32_t offsets[PIECE_MOST_CELLS]) {
    int64_t first = INT64_MAX, first_across = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < shape->size; i++) {
            Offset cell = shape->cell[i];
            int64_t across = strip.is_upright ? cell.column : cell.row,
                    along = strip.is_upright ? cell.row : cell.column,
                    at = along * (strip.width + 2 * PIECE_MOST_CELLS) + across;
            if (pass == 0 && at < first) first = at, first_across = across;
            if (pass == 0) continue;
            if ((uint64_t)(place + across - first_across) >= strip.width) return false;
            int64_t lines = (at - first - (across - first_across)) / (strip.width + 2 * PIECE_MOST_CELLS);
            offsets[i] = (uint32_t)(lines * strip.width + across - first_across);
        }
    }
    return !strip.supply || strip.supply[shape->piece] != 0;
}

/* The first round finds the ring, and the second writes the moves. */
static bool plan_line(Job *job, StripShape strip, Line *line) {
    static const uint64_t all_exclusive = UINT64_MAX, none_overdrawn = 0;
    const PieceSet *set = strip.pieces;
    Step *steps = job_zalloc(job, strip.width + 1, sizeof *steps);
    uint64_t *moves = job_zalloc(job, strip.width * set->shape_count, sizeof *moves);
    *line = (Line){{.steps = steps,
                    .moves = moves,
                    .key_words = 1,
                    .exclusive = job_duplicate(job, &all_exclusive, 1, 8),
                    .overdrawn = job_duplicate(job, &none_overdrawn, 1, 8)},
                   1};
    for (int round = 0; round < 2 && line->ring <= MOST_SLOTS && job_ok(job); round++) {
        for (uint32_t place = 0, count = 0; place < strip.width && job_spend(job, 100 * set->shape_count);
             place++) {
            for (const Shape *shape = set->shapes; shape < set->shapes + set->shape_count; shape++) {
                uint32_t offsets[PIECE_MOST_CELLS];
                if (!lay_shape(strip, shape, place, offsets)) continue;
                for (size_t i = 0; i < shape->size; i++) {
                    line->ring = MAX(line->ring, offsets[i]);
                    if (round == 1 && offsets[i] > 0)
                        moves[count] |= (uint64_t)2 << (place + offsets[i]) % line->ring;
                }
                count++;
            }
            steps[place].slot = 1 + place % line->ring;
            steps[place + 1].first_move = count;
        }
    }
    return job_ok(job);
}

/* The key as the next line sees it. */
static uint64_t shifted(const Line *line, uint32_t width, uint64_t key) {
    uint32_t turn = width % line->ring;
    uint64_t bits = key >> 1;
    return ((bits >> turn | bits << (line->ring - turn)) & (((uint64_t)1 << line->ring) - 1)) << 1;
}

/* Compiles the line for the frontiers from `first` on, and numbers those that they lead to. */
static bool compile(Compiler *compiler, const Line *line, uint32_t width, Interner *frontiers, size_t first,
                    Program *program) {
    Job *job = compiler->job;
    size_t count = frontiers->count - first;
    uint64_t *keys = job_alloc(job, count, sizeof *keys);
    *program = (Program){job_alloc(job, count, sizeof(Row)), .input_count = count};
    if (!keys || !program->inputs) return false;
    for (size_t i = 0; i < count; i++) {
        keys[i] = frontiers->keys[first + i].word;
        program->inputs[i] = (Row){i * TILE};
    }
    if (!compiler_start_pass(compiler, 0, width, 0) || !compiler_run(compiler, keys, program, &keys) ||
        !interner_reserve(job, frontiers, frontiers->count + program->output_count + 1))
        return false;
    for (size_t i = 0; i < program->output_count && job_spend(job, 20); i++)
        program->outputs[i].offset =
            (size_t)TILE * interner_number(frontiers, (Tagged){shifted(line, width, keys[i])});
    return job_ok(job);
}

static bool find_frontiers(Compiler *compiler, const Line *line, uint32_t width, size_t most,
                           Interner *frontiers) {
    if (!interner_reset(compiler->job, frontiers, 1)) return false;
    interner_number(frontiers, (Tagged){0});
    for (size_t done = 0; done < frontiers->count && frontiers->count <= most;) {
        JobMark mark = job_mark(compiler->job);
        Program program;
        size_t known = frontiers->count;
        if (!compile(compiler, line, width, frontiers, done, &program)) return false;
        job_rewind(compiler->job, mark);
        done = known;
    }
    return true;
}

/* Only the straight frontier can be one that no line leads to. */
static bool clear_unreached(Job *job, Machine *machine) {
    Program *program = &machine->program;
    ASSERT(program->output_count + 1 >= machine->frontiers);
    if (program->output_count == machine->frontiers) return true;
    Row *outputs = job_zalloc(job, machine->frontiers, sizeof(Row));
    if (!outputs || !job_copy(job, outputs, program->outputs, program->output_count++ * sizeof(Row)))
        return false;
    program->outputs = outputs;
    return true;
}

bool machine_make(Job *job, StripShape shape, size_t most, Machine *machine) {
    Line line;
    *machine = (Machine){.kernel = kernel_fastest()};
    if (shape.width > MOST_SLOTS) return true;
    if (!plan_line(job, shape, &line) || line.ring > MOST_SLOTS) return job_ok(job);
    Compiler compiler = {job, &line.plan};
    Interner frontiers = {0};
    if (find_frontiers(&compiler, &line, shape.width, most, &frontiers) && frontiers.count <= most &&
        compile(&compiler, &line, shape.width, &frontiers, 0, &machine->program) &&
        compiler.heaviest < power_of_two(63 - MACHINE_LANE_BITS)) {
        machine->frontiers = frontiers.count;
        machine->scratch = job_alloc(job, machine->program.slot_count * TILE, sizeof(uint64_t));
        clear_unreached(job, machine);
    }
    interner_free(job, &frontiers);
    compiler_close(&compiler);
    return job_ok(job);
}

bool machine_run(Job *job, const Machine *machine, uint64_t *lanes) {
    Plane plane = {lanes};
    Strip strip = {&machine->program, &plane, &plane, 1, 1, TILE, {0}, {0, 1, 2, 3, 4, 5, 6, 7}};
    machine->kernel(&strip, machine->scratch);
    return job_spend(job, 50 + 2 * machine->program.addition_count + 20 * machine->frontiers);
}
