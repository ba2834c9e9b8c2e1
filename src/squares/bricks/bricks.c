/* Finds the bricks of a set of pieces, the smallest first. A rectangle is one if a straight cut splits it
 * into two, or else if the walk finds it a tiling in time. */
#include "exact/solutions/solutions.h"

#include "squares/bricks/bricks.h"

/* Guesses: a wider rectangle is seldom searched in time, and none may take more than its share of
 * the work. */
enum { WIDEST_SEARCHED = 16, RECTANGLE_SHARE = 8 };

/* What is left of a rectangle once a straight cut has taken `first` off its top or its left. */
static Box second_half(Box whole, Rect first) {
    Rect skipped = {first.height % whole.size.height, first.width % whole.size.width};
    Rect size = {whole.size.height - skipped.height, whole.size.width - skipped.width};
    return (Box){whole.top + skipped.height, whole.left + skipped.width, size};
}

static bool find_halves(const Bricks *bricks, Rect size, Rect *first) {
    for (uint32_t cut = 1; cut <= size.height / 2 + size.width / 2; cut++) {
        *first =
            cut <= size.height / 2 ? (Rect){cut, size.width} : (Rect){size.height, cut - size.height / 2};
        if (bricks_have(bricks, *first) && bricks_have(bricks, second_half((Box){.size = size}, *first).size))
            return true;
    }
    return false;
}

/* Leaves the tiling empty if it finds none. */
static bool tile_rectangle(Job *job, const PieceSet *pieces, const Range *supplies, Rect size, uint64_t work,
                           Options *tiling) {
    Plan plan;
    Walk walk;
    if (!options_reserve(job, tiling, rect_cells(size))) return false;
    JobMark mark = job_mark(job);
    if (!rectangle_plan(job, pieces, supplies, size, size.width <= size.height ? BY_ROWS : BY_COLUMNS,
                        &plan) ||
        !walk_open(job, &plan, &walk))
        return false;
    walk.moves_left = work / WALK_WORK_PER_MOVE;
    if (walk_next(job, &walk)) options_append(job, tiling, &walk.path);
    job_rewind(job, mark);
    if (tiling->count == 0) job_free(job, tiling->items);
    return job_ok(job);
}

const Bricks *bricks_find(Job *job, const Problem *problem, uint64_t work) {
    Bricks *bricks = job_zalloc(job, 1, sizeof *bricks);
    const PieceSet *pieces = pieces_of(problem);
    Range *supplies = job_zalloc(job, pieces->piece_count, sizeof *supplies); /* none of a limited piece */
    if (!bricks || !supplies) return NULL;
    for (size_t piece = 0; piece < pieces->piece_count; piece++)
        if (range_is_free(problem->ranges[piece])) supplies[piece].most = UNLIMITED;
    uint64_t end = job->work + work;
    uint32_t unit = problem_area_unit(problem);
    for (uint32_t area = unit; area <= BRICK_MOST_SIDE * BRICK_MOST_SIDE && job_spend(job, 200);
         area += unit) {
        for (uint32_t height = 1; height <= BRICK_MOST_SIDE; height++) {
            Rect size = {height, area / height};
            if (area % height != 0 || size.width > BRICK_MOST_SIDE) continue;
            Brick *brick = &bricks->of[size.height][size.width];
            brick->is_known = find_halves(bricks, size, &brick->first);
            if (brick->is_known || job->work >= end || MIN(size.height, size.width) > WIDEST_SEARCHED)
                continue;
            if (!tile_rectangle(job, pieces, supplies, size, work / RECTANGLE_SHARE, &brick->tiling))
                return NULL;
            brick->is_known = brick->tiling.count > 0;
        }
    }
    return job_ok(job) ? bricks : NULL;
}

/* The recursion is shallow: each half is smaller, and a brick is small. */
bool bricks_lay(Job *job, const Bricks *bricks, Box box, Problem *problem) {
    const Brick *brick = &bricks->of[box.size.height][box.size.width];
    if (brick->tiling.count == 0)
        return bricks_lay(job, bricks, (Box){box.top, box.left, brick->first}, problem) &&
               bricks_lay(job, bricks, second_half(box, brick->first), problem);
    for (size_t i = 0; i < brick->tiling.count; i++) {
        Option option = brick->tiling.items[i];
        option.anchor = box_cell(box, rect_of(problem), option.anchor);
        if (!problem_settle(job, problem, option)) return false;
    }
    return true;
}
