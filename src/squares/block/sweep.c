/* Plans the route of the block sweep, and then compiles and runs each of its passes. */
#include "squares/block/block.h"
#include "squares/block/internal.h"

Point route_place(Route route, Box bounds, Point cell) {
    Point at = {cell.row - (int32_t)bounds.top, cell.column - (int32_t)bounds.left};
    if (route.is_transposed) at = (Point){at.column, at.row};
    int32_t last = (int32_t)route_size(route, bounds).width - 1;
    if (route.slant > 0) at.row += at.column;
    if (route.slant < 0) at.row += last - at.column;
    return at;
}

static uint32_t segment_of(Route route, uint32_t length, uint32_t place) {
    if (place < route.end_cells) return 0;
    if (route.segments == 2 || place >= length - route.end_cells) return route.segments - 1;
    return 1 + (place - route.end_cells) * (route.segments - 2) / (length - 2 * route.end_cells);
}

/* Gives the order of the cells, and counts each pass's steps. */
static uint32_t *order_cells(Job *job, const Subproblem *sub, Route route, Snake *snake) {
    Component component = sub->component;
    Rect size = route_size(route, sub->bounds);
    uint32_t *keys = job_alloc(job, component.count, sizeof *keys);
    if (!keys) return NULL;
    for (size_t i = 0; i < component.count; i++) {
        if (!job_spend(job, 15)) return NULL;
        Point place = route_place(route, sub->bounds, point_of(sub->rect, component.items[i]));
        uint32_t line = (uint32_t)place.row, along = (uint32_t)place.column;
        uint32_t segment = segment_of(route, size.width, along);
        size_t pass =
            (size_t)line * (route.segments - 1) + (line % 2 ? route.segments - 1 - segment : segment);
        keys[i] = line * size.width + (line % 2 ? size.width - 1 - along : along);
        snake->first_step[pass + 1]++;
    }
    for (size_t pass = 0; pass < snake->passes; pass++)
        snake->first_step[pass + 1] += snake->first_step[pass];
    return sort_by_key(job, NULL, keys, component.count, rect_cells(size));
}

bool snake_make(Job *job, const Subproblem *sub, Route route, Snake *snake) {
    ASSERT(route.segments >= 2);
    *snake = (Snake){.segments = route.segments,
                     .passes = (size_t)route_size(route, sub->bounds).height * (route.segments - 1) + 1};
    snake->first_step = job_zalloc(job, snake->passes + 1, sizeof *snake->first_step);
    snake->touched = job_zalloc(job, snake->passes, sizeof *snake->touched);
    const uint32_t *order = job_ok(job) ? order_cells(job, sub, route, snake) : NULL;
    if (!order || !plan_make(job, sub->problem, sub->component, order, &snake->plan)) return false;
    const Plan *plan = &snake->plan;
    if (plan->key_words > 1) return true;
    for (size_t pass = 0; pass < snake->passes; pass++) {
        for (size_t step = snake->first_step[pass]; step < snake->first_step[pass + 1]; step++) {
            snake->touched[pass] |= (uint64_t)1 << plan->steps[step].slot;
            for (size_t move = plan->steps[step].first_move; move < plan->steps[step + 1].first_move; move++)
                snake->touched[pass] |= plan->moves[move];
        }
    }
    return true;
}

/* The bits that no pass after this one touches, until the snake is back in this segment. */
static uint64_t snake_left_behind(const Snake *snake, size_t pass) {
    size_t back = pass + 2 * (snake->segments - 1 - pass % (snake->segments - 1));
    uint64_t needed = snake->plan.supply_mask[0] | snake->plan.overdrawn[0]; /* the supplies */
    for (size_t later = pass + 1; later < MIN(back, snake->passes); later++) needed |= snake->touched[later];
    return ~needed;
}

typedef struct BlockSweep {
    Job *job;
    const Snake *snake;
    Kernel kernel;
    RouteEstimate expected;
    BlockIndex index;
    Compiler compiler;
    Counts counts[2]; /* before an even pass, and before an odd one */
} BlockSweep;

static bool compile_pass(BlockSweep *sweep, size_t pass, BlockGroups *groups) {
    const Snake *snake = sweep->snake;
    if (!block_index_open(sweep->job, &sweep->index, groups) ||
        !compiler_start_pass(&sweep->compiler, snake->first_step[pass], snake->first_step[pass + 1],
                             block_index_resting_bits(&sweep->index)))
        return false;
    for (size_t i = 0; i < groups->count; i++)
        if (!compiler_run(&sweep->compiler, groups->groups[i].keys, &groups->tasks[i].program,
                          &groups->groups[i].keys))
            return false;
    return block_index_close(sweep->job, &sweep->index, snake_left_behind(snake, pass), groups);
}

static bool run_block_pass(BlockSweep *sweep, size_t pass) {
    Job *job = sweep->job;
    JobMark mark = job_mark(job);
    BlockGroups groups;
    if (!compile_pass(sweep, pass, &groups)) return false;
    double work =
        sweep->expected.cost.nanoseconds * MIN((double)sweep->index.frontiers / sweep->expected.frontiers, 1);
    if (!job_expect(job, (Cost){work})) return false;
    KernelPass run = {sweep->kernel, groups.tasks, groups.count, .words = sweep->index.frontiers};
    run.later_words = sweep->expected.frontiers;
    job_report(job, counts_progress(&sweep->counts[0], (double)pass / (double)sweep->snake->passes));
    if (!counts_run_pass(job, &run, &sweep->counts[pass % 2], &sweep->counts[1 - pass % 2])) return false;
    return job_rewind(job, mark);
}

bool block_sweep(Job *job, const Snake *snake, Kernel kernel, RouteEstimate expected, Product *product) {
    ASSERT(snake->plan.key_words == 1);
    BlockSweep sweep = {job, snake, kernel, expected, .compiler = {job, &snake->plan}};
    if (!block_index_start(job, snake->segments, snake->plan.first_key[0], &sweep.index) ||
        !counts_start(job, &sweep.counts[0], product->arithmetic, 1))
        return false;
    sweep.counts[0].arrays[0].words[0] = 1;
    size_t pass = 0;
    for (; pass < snake->passes && sweep.index.frontiers > 0; pass++)
        if (!run_block_pass(&sweep, pass)) return false;
    /* Now no bit rests, so each block has one count, and its pattern is the supply that was used. */
    ASSERT(sweep.index.frontiers == sweep.index.block_count);
    const Counts *counts = &sweep.counts[pass % 2];
    Accumulator *sums = job_zalloc(job, counts->limbs, sizeof *sums);
    if (!sums) return false;
    for (size_t i = 0; i < sweep.index.block_count; i++) {
        Block block = sweep.index.blocks[i];
        if (plan_accepts(&snake->plan, &block.pattern)) accumulators_add(sums, counts, block.offset);
    }
    return accumulators_include(job, sums, counts->limbs, 1, product);
}
