/* A puzzle given as a bare list is pinned, pruned, counted and listed as its board would be. */
#include "cover/cover.h"
#include "exact/symmetry/symmetry.h"
#include "support/check.h"
#include "support/rig.h"

static Drawing board;
static Reference reference;
static Rig rig;

static uint64_t count_list(void) {
    Big count;
    int64_t small = -1;
    check(count_solutions(&rig.job, &rig.problem, &count) && big_to_int64(count, &small), "%s: no count",
          rig.subject);
    job_close(&rig.job);
    return (uint64_t)small;
}

/* The sum of a hash of each solution tells if one came twice in place of another. */
static uint64_t list_all(uint64_t *hashes) {
    Lister lister;
    uint64_t solutions = 0;
    *hashes = 0;
    const Problem problem = rig.problem;
    for (lister_start(&rig.job, &problem, &lister); job_ok(&rig.job) && lister_next(&rig.job, &lister);
         solutions++) {
        uint64_t hash = 0;
        for (size_t i = 0; i < lister.solution.count; i++) {
            uint64_t own = 1;
            for (size_t j = 0; j < option_item_count(&problem, lister.solution.items[i]); j++)
                own = (own ^ own >> 29 ^ option_item(&problem, lister.solution.items[i], j)) *
                      0x9E3779B97F4A7C15;
            hash += own ^ own >> 31;
        }
        *hashes += hash * hash;
    }
    check(job_ok(&rig.job), "%s: %s", rig.subject, rig.job.failure.message);
    job_close(&rig.job);
    return solutions;
}

static bool is_pinned(void) {
    Group group;
    bool is_done = orbits_pin(&rig.job, &rig.problem, true, &group);
    job_close(&rig.job);
    return is_done && rig.problem.pin.repeats;
}

static void a_list_matches_brute_force(void) {
    int pinned = 0;
    for (int round = 0; round < 3000; round++) {
        const char *pieces = reference_random(&reference, true);
        drawing_random(&board, roll_between(2, 4), roll_between(2, 4), roll(3) ? 0 : 10, 1);
        uint64_t want = reference_count(&reference, &board), on_board = 0, in_list = 0;
        rig_open(&rig, &board, pieces, 0, AS_BARE_LIST);
        pinned += is_pinned() && want > 0;
        rig_open(&rig, &board, pieces, 0, AS_BARE_LIST);
        rig_expect(&rig, "counted", decimal(want), decimal(count_list()));
        if (want > 2000) continue;
        rig_open(&rig, &board, pieces, 0, AS_BARE_LIST);
        rig_expect(&rig, "listed", decimal(want), decimal(list_all(&in_list)));
        rig_open(&rig, &board, pieces, 0, AS_SHAPES);
        list_all(&on_board);
        check(in_list == on_board, "%s: the list has other solutions", rig.subject);
    }
    check(pinned > 30, "only %d lists with a solution were pinned", pinned);
}

/* Large enough for pockets. 368 and 1,010 solutions up to symmetry: Golomb, Polyominoes. */
static void pentominoes_give_their_published_counts(void) {
    drawing_fill(&board, 4, 15, '.');
    rig_open(&rig, &board, "pentominoes*1", 0, AS_BARE_LIST);
    rig_expect(&rig, "counted", decimal(UINT64_C(4) * 368), decimal(count_list()));
    drawing_fill(&board, 12, 5, '.');
    rig_open(&rig, &board, "pentominoes*1", 0, AS_BARE_LIST);
    rig_expect(&rig, "counted", decimal(UINT64_C(4) * 1010), decimal(count_list()));
}

int main(void) {
    RUN(a_list_matches_brute_force);
    RUN(pentominoes_give_their_published_counts);
    return 0;
}
