/* By Burnside's lemma, the classes number the average, over the group, of the tilings that a member leaves
 * unchanged. */
#include "cover/distinct.h"

#include "cover/count.h"
#include "exact/symmetry/orbits.h"

bool count_distinct(Job *job, const Puzzle *puzzle, Big *classes) {
    Group group;
    if (!count_tilings(job, puzzle, classes, NULL)) return false;
    if (classes->length == 0) return true;
    Big sum = {job_alloc(job, classes->length + 2, sizeof(uint32_t))};
    if (!sum.digit || !big_add(job, &sum, *classes) || !group_of_puzzle(job, puzzle, &group)) return false;
    for (unsigned member = 1; member < TURNS_AND_FLIPS; member++) {
        /* A quarter turn back keeps the same tilings as one forwards. */
        if (!group_has(&group, member) || member == 3) continue;
        JobMark mark = job_mark(job);
        Field folded;
        Big kept;
        if (!orbits_fold(job, puzzle, &group, member, &folded) || !count_listed(job, &folded, &kept) ||
            !big_add(job, &sum, kept) || (member == 1 && !big_add(job, &sum, kept)))
            return false;
        job_rewind(job, mark);
    }
    uint32_t members = (uint32_t)__builtin_popcount(group.members);
    return big_divide(job, sum, (Big){&members, 1}, classes);
}
