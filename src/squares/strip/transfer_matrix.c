/* Compiles one line of a strip to a Program, with the block sweep's compiler. The frontiers are found breadth
 * first from the straight one. */
#include "squares/block/block.h"
#include "squares/strip/strip.h"

/* No piece may reach more cells on than this, so that a frontier fits one word. */
enum { LONGEST_LEAP = 62 };

/* The Plan of a board that is just long enough for its middle line to be like any line of an endless
 * strip. */
typedef struct PlannedLine {
    Plan plan;
    size_t first_step, end_step;
    uint8_t slot_before[64]; /* for a slot after the line: that of the cell one line back, before it */
} PlannedLine;

/* How many lines beyond its first any piece reaches that fits across the strip. */
static uint32_t reach_along(StripShape strip) {
    uint32_t reach = 0;
    for (size_t i = 0; i < strip.pieces->shape_count; i++) {
        const Shape *shape = &strip.pieces->shapes[i];
        Extent extent = shape_extent(shape);
        Rect size = rect_oriented((Rect){extent.down, extent.left + extent.right}, !strip.is_upright);
        if (size.width < strip.width && (!strip.supplies || strip.supplies[shape->piece].most != 0))
            reach = MAX(reach, size.height);
    }
    return reach;
}

static bool plan_line(Job *job, StripShape strip, uint32_t reach, PlannedLine *line) {
    uint32_t lines = 2 * reach + 2, width = (uint32_t)strip.width;
    Rect rect = rect_oriented((Rect){lines, width}, !strip.is_upright);
    line->first_step = (size_t)reach * width;
    line->end_step = line->first_step + width;
    return rectangle_plan(job, strip.pieces, strip.supplies, rect, strip.is_upright ? BY_ROWS : BY_COLUMNS,
                          &line->plan);
}

/* The front is the cells that moves before the line can reach. */
static void match_slots(PlannedLine *line) {
    const Plan *plan = &line->plan;
    size_t width = line->end_step - line->first_step;
    for (size_t move = 0; move < plan->steps[line->first_step].first_move; move++) {
        for (size_t i = 0; i < option_size(plan->problem, plan->options[move]); i++) {
            size_t step = plan_step_of(plan, option_primary(plan->problem, plan->options[move], i));
            if (step >= line->first_step)
                line->slot_before[plan->steps[step + width].slot] = (uint8_t)plan->steps[step].slot;
        }
    }
}

/* The key as the next line sees it. */
static uint64_t key_one_line_back(const PlannedLine *line, uint64_t key) {
    uint64_t moved = 0;
    for (; key; key &= key - 1) moved |= (uint64_t)1 << line->slot_before[__builtin_ctzll(key)];
    return moved;
}

/* Compiles the line for the frontiers from `first` on, and numbers those that they lead to. */
static bool compile_line(Compiler *compiler, const PlannedLine *line, HashTable *frontiers, size_t first,
                         Program *program) {
    Job *job = compiler->job;
    size_t count = frontiers->count - first;
    uint64_t *keys = job_alloc(job, count, sizeof *keys);
    *program = (Program){job_alloc(job, count, sizeof(Row)), .input_count = count};
    if (!keys || !program->inputs) return false;
    for (size_t i = 0; i < count; i++) {
        keys[i] = *hash_key(frontiers, first + i);
        program->inputs[i] = (Row){i * TILE};
    }
    if (!compiler_run(compiler, keys, program, &keys)) return false;
    for (size_t i = 0; i < program->output_count; i++) {
        uint64_t key = key_one_line_back(line, keys[i]);
        size_t frontier = 0;
        if (!job_spend(job, 40) || !hash_number(job, frontiers, &key, &frontier)) return false;
        program->outputs[i].offset = TILE * frontier;
    }
    return true;
}

static bool find_frontiers(Compiler *compiler, const PlannedLine *line, size_t most, HashTable *frontiers) {
    const uint64_t straight = 0;
    size_t number = 0;
    if (!hash_number(compiler->job, frontiers, &straight, &number)) return false;
    for (size_t done = 0; done < frontiers->count && frontiers->count <= most;) {
        JobMark mark = job_mark(compiler->job);
        Program program;
        size_t known = frontiers->count;
        if (!compile_line(compiler, line, frontiers, done, &program)) return false;
        job_rewind(compiler->job, mark);
        done = known;
    }
    return true;
}

static bool compile_matrix(Job *job, StripShape shape, size_t most, TransferMatrix *matrix) {
    enum { LINES_TO_MEASURE = 96 };
    PlannedLine line;
    uint32_t reach = reach_along(shape);
    if (shape.width > LONGEST_LEAP || reach * shape.width >= LONGEST_LEAP + shape.width ||
        !plan_line(job, shape, reach, &line) || line.plan.key_words > 1)
        return false;
    match_slots(&line);
    Compiler compiler = {job, &line.plan};
    HashTable frontiers = {.key_words = 1, .is_lasting = true};
    if (!compiler_start_pass(&compiler, line.first_step, line.end_step, 0) ||
        !find_frontiers(&compiler, &line, most, &frontiers) || frontiers.count > most ||
        !compile_line(&compiler, &line, &frontiers, 0, &matrix->program) ||
        matrix->program.growth_bits + STRIP_LANE_BITS > 63)
        return false;
    matrix->frontiers = frontiers.count;
    matrix->scratch = job_alloc(job, matrix->program.slot_count * TILE, sizeof(uint64_t));
    ASSERT(matrix->program.output_count + 1 >= matrix->frontiers);
    uint64_t *lanes = job_alloc_lasting(job, matrix->frontiers * TILE, sizeof *lanes), bits = 0;
    if (!job_ok(job) || !transfer_matrix_bound(job, matrix, lanes, LINES_TO_MEASURE, &bits)) return false;
    matrix->bits_per_line = (double)bits / LINES_TO_MEASURE;
    return true;
}

bool transfer_matrix_make(Job *job, StripShape shape, size_t most, double work, TransferMatrix *matrix) {
    enum { WORK_PER_FRONTIER = 4000, LEAST_WORK = 1000000 };
    JobMark mark = job_mark(job);
    *matrix = (TransferMatrix){.kernel = kernel_fastest()};
    job_start_turn(job, MIN(work, LEAST_WORK + WORK_PER_FRONTIER * (double)most), 0);
    if (!compile_matrix(job, shape, most, matrix)) matrix->frontiers = 0;
    job_end_turn(job);
    job_free_lasting(job, mark);
    return job_ok(job);
}

bool transfer_matrix_apply(Job *job, const TransferMatrix *matrix, uint64_t *lanes) {
    LimbArray array = {.words = lanes};
    Batch batch = {.program = &matrix->program,
                   .from = &array,
                   .to = &array,
                   .limbs_in = 1,
                   .limbs_out = 1,
                   .lanes = TILE,
                   .place = {0, 1, 2, 3, 4, 5, 6, 7},
                   .arithmetic = EXACTLY};
    matrix->kernel(&batch, matrix->scratch);
    /* Only the straight frontier can be one that no line leads to. */
    if (matrix->program.output_count < matrix->frontiers) memset(lanes, 0, TILE * sizeof *lanes);
    return job_spend(job, 50 + 2 * matrix->program.addition_count + 20 * matrix->frontiers);
}

/* No count of up to that many lines has more bits. The matrix runs on counts that are halved, rounding up,
 * which is several times quicker than the kernel for IN_UPPER_BOUNDS. */
bool transfer_matrix_bound(Job *job, const TransferMatrix *matrix, uint64_t *lanes, size_t lines,
                           uint64_t *bits) {
    if (!job_fill(job, lanes, 0, matrix->frontiers * TILE * sizeof *lanes)) return false;
    lanes[0] = 1;
    *bits = STRIP_LANE_BITS;
    for (size_t line = 0; line < lines; line++) {
        if (!transfer_matrix_apply(job, matrix, lanes)) return false;
        uint64_t all = 0;
        for (size_t i = 0; i < matrix->frontiers; i++) all |= lanes[i * TILE];
        unsigned halvings = bit_length(all >> (STRIP_LANE_BITS - 1));
        for (size_t i = 0; i < matrix->frontiers; i++)
            lanes[i * TILE] = (lanes[i * TILE] + ((uint64_t)1 << halvings) - 1) >> halvings;
        *bits += halvings;
    }
    return true;
}
