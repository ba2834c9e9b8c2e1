/* By Burnside's lemma, the classes number the average, over the group, of the tilings that a member leaves
 * unchanged. */
#include "cover/distinct.h"

#include "cover/count.h"
#include "exact/symmetry/orbits.h"
#include "grid/scene/symmetry.h"

/* How many members leave the same tilings unchanged as this one: itself, and the one that undoes it. 0 where
 * an earlier member has stood for it. */
static unsigned weight_of_member(const Field *field, const Group *group, size_t member, uint8_t *is_done) {
    if (is_done[member]) return 0;
    for (size_t other = member + 1; other < group->count; other++) {
        if (is_done[other] || !group_undoes(field, group, member, other)) continue;
        is_done[other] = true;
        return 2;
    }
    return 1;
}

bool count_distinct(Job *job, const Puzzle *puzzle, Big *classes) {
    Field field;
    Group group;
    if (!count_tilings(job, puzzle, classes, NULL)) return false;
    if (classes->length == 0) return true;
    Big sum = {job_alloc(job, classes->length + 2, sizeof(uint32_t))};
    if (!sum.digit || !big_add(job, &sum, *classes) || !puzzle_symmetries(job, puzzle, &field, &group))
        return false;
    uint8_t *is_done = job_zalloc(job, group.count, 1);
    if (!is_done || (group.count > 1 && !scene_fit(job, &field))) return false;
    for (size_t member = 1;
         member < group.count && job_spend(job, 20 * (size_t)field.item_count + 100 * group.count);
         member++) {
        JobMark mark = job_mark(job);
        unsigned weight = weight_of_member(&field, &group, member, is_done);
        Field folded;
        Big kept;
        if (weight > 0 &&
            !(orbits_fold(job, &field, &group, member, &folded) && count_field(job, &folded, &kept)))
            return false;
        for (; weight > 0; weight--) big_add(job, &sum, kept);
        job_rewind(job, mark);
    }
    uint32_t members = (uint32_t)group.count;
    return job_ok(job) && big_divide(job, sum, (Big){&members, 1}, classes);
}
