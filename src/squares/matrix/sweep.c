/* matrix_count: compiles each pass, and runs it. */
#include "squares/matrix/atlas.h"
#include "squares/matrix/compiler.h"
#include "squares/matrix/matrix.h"

enum { FRONTIERS_TO_FORECAST = 1 << 19 };

typedef struct MatrixSweeper {
    Job *job;
    const Snake *snake;
    Kernel kernel;
    Atlas atlas;
    Compiler compiler;
    Counts counts[2]; /* before an even pass, and before an odd one */
} MatrixSweeper;

static bool compile_pass(MatrixSweeper *sweeper, size_t pass, Sheets *sheets) {
    const Snake *snake = sweeper->snake;
    if (!atlas_open(sweeper->job, &sweeper->atlas, snake_turns(snake, pass), sheets) ||
        !compiler_start_pass(&sweeper->compiler, snake->first_step[pass], snake->first_step[pass + 1],
                             atlas_resting_bits(&sweeper->atlas)))
        return false;
    for (size_t i = 0; i < sheets->count; i++)
        if (!compiler_run(&sweeper->compiler, sheets->sheets[i].keys, &sheets->matrices[i].program,
                          &sheets->sheets[i].keys))
            return false;
    return atlas_close(sweeper->job, &sweeper->atlas, snake_left_behind(snake, pass), sheets);
}

/* The weights are doubles, so a little is added for their rounding. */
static unsigned bits_for(double weight) {
    unsigned bits = 0;
    while (power_of_two(bits) < weight * 1.001) bits++;
    return bits;
}

static bool run_matrix_pass(MatrixSweeper *sweeper, size_t pass, Outlook outlook) {
    Job *job = sweeper->job;
    JobMark mark = job_mark(job);
    Sheets sheets;
    if (!compile_pass(sweeper, pass, &sheets) || (sweeper->atlas.frontiers >= FRONTIERS_TO_FORECAST &&
                                                  !job_expect_in_all(job, outlook.cost, outlook.margin)))
        return false;
    Transfer transfer = {sweeper->kernel,
                         sheets.matrices,
                         sheets.count,
                         sweeper->atlas.frontiers,
                         bits_for(sweeper->compiler.heaviest),
                         counts_progress(&sweeper->counts[0], (Stretch){0, 1}, pass, sweeper->snake->passes),
                         outlook.frontiers};
    if (!counts_transfer(job, &transfer, &sweeper->counts[pass % 2], &sweeper->counts[1 - pass % 2]))
        return false;
    job_rewind(job, mark);
    return true;
}

/* After the last pass no bit rests, so each panel has one count, and its pattern is the supply that was
 * used. */
static bool include_result(const MatrixSweeper *sweeper, const Counts *counts, Product *product) {
    Column *columns = job_zalloc(sweeper->job, counts->limbs, sizeof *columns);
    ASSERT(sweeper->atlas.frontiers == sweeper->atlas.panel_count);
    for (size_t i = 0; columns && i < sweeper->atlas.panel_count; i++) {
        Panel panel = sweeper->atlas.panels[i];
        if (plan_accepts(&sweeper->snake->plan, &panel.pattern)) columns_add(columns, counts, panel.offset);
    }
    return columns && columns_include(sweeper->job, columns, counts->limbs, 1, product);
}

bool matrix_count(Job *job, const Snake *snake, Kernel kernel, Outlook outlook, Product *product) {
    MatrixSweeper sweeper = {job, snake, kernel, .compiler = {job, &snake->plan}};
    size_t pass = 0;
    ASSERT(snake->plan.key_words == 1);
    bool is_sound = atlas_start(job, snake->windows, snake->plan.first_key[0], &sweeper.atlas) &&
                    counts_start(job, &sweeper.counts[0], product->arithmetic, 1);
    if (is_sound) sweeper.counts[0].planes[0].words[0] = 1;
    for (; is_sound && pass < snake->passes && sweeper.atlas.frontiers > 0; pass++)
        is_sound = run_matrix_pass(&sweeper, pass, outlook);
    is_sound = is_sound && include_result(&sweeper, &sweeper.counts[pass % 2], product);
    for (size_t i = 0; i < COUNT_OF(sweeper.counts); i++) counts_free(job, &sweeper.counts[i]);
    compiler_close(&sweeper.compiler);
    atlas_free(job, &sweeper.atlas);
    return is_sound;
}
