#include "cover/lister.h"

#include "exact/symmetry/orbits.h"
#include "grid/model/piece_order.h"
#include "squares/find/finder.h"
#include "squares/survey/matching.h"

/* On a larger board, no one lists enough tilings for symmetry to pay. */
enum { MOST_PINNED_CELLS = 1024 };

bool lister_start(Job *job, const Puzzle *puzzle, Lister *lister) {
    *lister = (Lister){0};
    Puzzle sorted = {puzzle->board, &lister->sorted};
    uint16_t *sorted_shape = job_alloc(job, puzzle->pieces->shape_count, sizeof *sorted_shape);
    if (!sorted_shape || !pieces_sort(job, puzzle->pieces, &lister->sorted, &lister->given_shape))
        return false;
    for (size_t shape = 0; shape < lister->sorted.shape_count; shape++)
        sorted_shape[lister->given_shape[shape]] = (uint16_t)shape;
    for (size_t i = 0; i < puzzle->placed.count && job_spend(job, 5); i++) {
        Placement placed = puzzle->placed.items[i];
        if (!placements_add(job, &sorted.placed, (Placement){placed.anchor, sorted_shape[placed.shape]}))
            return false;
    }
    Survey *survey = &lister->walk.planned.survey;
    uint64_t factor = 1;
    if (!job_ok(job) || !survey_puzzle(job, &sorted, survey)) return false;
    if (verdict_is_reached(&survey->verdict) || survey->field.open_cells > MOST_PINNED_CELLS) return true;
    if (!orbits_pin_piece(job, &survey->field, &factor)) return false;
    lister->is_pinned = survey->field.repeats != NULL;
    survey->field.repeats = NULL; /* the images stand in for them */
    return !lister->is_pinned ||
           (group_of_field(job, &survey->field, &lister->group) && survey_parts(job, survey));
}

/* For each place to which the group can take the tiling's pinned piece, one member that does so. */
static unsigned images_of(const Lister *lister, const Placements *path, Placement images[TURNS_AND_FLIPS]) {
    const Field *field = &lister->walk.planned.survey.field;
    if (!lister->is_pinned) return 1;
    const Placement *pinned = path->items;
    while (field_piece(field, *pinned) != field->repeated_piece) pinned++;
    unsigned members = 0;
    for (unsigned member = 0; member < TURNS_AND_FLIPS; member++) {
        if (!group_has(&lister->group, member)) continue;
        images[member] = group_placement(&lister->group, member, *pinned);
        bool is_new = field_piece(field, images[member]) == field->repeated_piece;
        for (unsigned other = 0; other < member; other++)
            is_new &= !(members >> other & 1) || memcmp(&images[other], &images[member], sizeof *images) != 0;
        members |= (unsigned)is_new << member;
    }
    return members;
}

/* The finder knows nothing of pinning, so its tiling is turned to one that the walk can follow. */
static void turn_to_pin(Lister *lister) {
    const Field *field = &lister->walk.planned.survey.field;
    if (!lister->is_pinned) return;
    Placement images[TURNS_AND_FLIPS];
    unsigned members = images_of(lister, &lister->found, images), member = 0;
    while (!(members >> member & 1) || !field_fits(field, images[member])) member++;
    for (size_t i = 0; i < lister->found.count; i++)
        lister->found.items[i] = group_placement(&lister->group, member, lister->found.items[i]);
}

/* Shows the next image of the last tiling found, or else that tiling itself. */
static bool show(Job *job, Lister *lister) {
    const Placements *settled = &lister->walk.planned.survey.field.settled;
    const Placements *path = lister->walk.fruitful > 0 ? &lister->walk.path : &lister->found;
    Placement images[TURNS_AND_FLIPS];
    if (lister->images_left == 0) lister->images_left = images_of(lister, path, images);
    unsigned member = (unsigned)__builtin_ctz(lister->images_left);
    lister->images_left ^= 1U << member;
    lister->tiling.count = 0;
    for (size_t i = 0; i < settled->count + path->count && job_spend(job, 5); i++) {
        Placement placement = i < path->count ? path->items[i] : settled->items[i - path->count];
        if (i < path->count && member > 0) placement = group_placement(&lister->group, member, placement);
        placement.shape = lister->given_shape[placement.shape];
        if (!placements_add(job, &lister->tiling, placement)) return false;
    }
    return job_ok(job);
}

/* The finder is quick where tilings are many, and only the walk is sure to end. So they take turns, each
 * twice as long as the last. Their work is counted, never timed. */
static bool find_first(Job *job, Lister *lister) {
    enum { FIRST_WORK = 300000, WORK_PER_OPTION = 4000, WORK_PER_MOVE = 300 };
    Walk *walk = &lister->walk;
    Survey *survey = &walk->planned.survey;
    if (matching_applies(&survey->field))
        return matching_find(job, &survey->field, &lister->found, &survey->verdict) &&
               !planned_has_no_tiling(&walk->planned);
    uint64_t work =
        FIRST_WORK + (uint64_t)WORK_PER_OPTION * survey->field.open_cells * survey->field.most_options;
    for (uint64_t turn = 0;; turn++, work = MIN(2 * work, (uint64_t)1 << 50)) {
        Outcome outcome;
        if (!finder_run(job, &survey->field, work, turn, &lister->found, &outcome) || outcome == OUTCOME_NONE)
            return false;
        if (outcome == OUTCOME_FOUND) return turn_to_pin(lister), true;
        if (!lister->is_walking && !walk_prepare(job, walk)) return false;
        lister->is_walking = true;
        walk->moves_left = work / WORK_PER_MOVE;
        if (walk_next(job, walk)) return true;
        if (walk->is_over || !job_ok(job)) return false;
        walk_rewind(walk);
    }
}

bool lister_next(Job *job, Lister *lister) {
    Walk *walk = &lister->walk;
    if (planned_has_no_tiling(&walk->planned)) return false;
    if (!lister->has_begun) return lister->has_begun = true, find_first(job, lister) && show(job, lister);
    if (lister->images_left != 0) return show(job, lister);
    if (walk->fruitful == 0 &&
        ((!lister->is_walking && !walk_prepare(job, walk)) || !walk_follow(job, walk, &lister->found)))
        return false;
    walk->moves_left = UINT64_MAX;
    return walk_next(job, walk) && show(job, lister);
}
