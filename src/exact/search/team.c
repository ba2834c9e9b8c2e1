#include "exact/search/team.h"

#include "base/parallel.h"

enum { SLICE_WORK = 50000, MOST_SLICES = 1000 };

typedef struct PaddedSearch {
    char gap_before[PARALLEL_GAP_BYTES];
    Search search;
    char gap_after[PARALLEL_GAP_BYTES];
} PaddedSearch;

static bool add_searcher(Job *job, Team *team, bool is_shared) {
    PaddedSearch *member = job_alloc(job, 1, sizeof *member);
    if (!member ||
        !search_open(job, &team->incidence, is_shared ? &team->next_subtree : NULL, &member->search))
        return false;
    team->members[team->count++] = &member->search;
    return true;
}

bool team_open(Job *job, const Field *field, Part part, Team *team) {
    *team = (Team){.members = job_alloc(job, PARALLEL_MOST_WORKERS, sizeof(Search *))};
    return team->members && incidence_make(job, field, part, &team->incidence) &&
           add_searcher(job, team, job->limits.helper_threads > 0);
}

static void search_a_slice(void *context, size_t item, size_t worker) {
    (void)item;
    Search *search = ((Team *)context)->members[worker];
    search->run(search, search->work + SLICE_WORK);
}

/* A thread may not start, so an unfinished member must come to the one that always does. */
static void collect(Team *team) {
    for (size_t i = 0; i < team->count; i++) {
        Search *member = team->members[i];
        limbs_add(team->solutions, COUNT_OF(team->solutions), (Limbs){&member->solutions, 1});
        member->solutions = 0;
        if (team->members[0]->depth > 0) continue;
        team->members[i] = team->members[0];
        team->members[0] = member;
    }
}

bool team_run(Job *job, Team *team, double work) {
    /* One step of a large problem may take longer than a slice. */
    uint64_t slice = SLICE_WORK + team->incidence.item_count * team->incidence.whole.words / 4;
    for (double end = (double)job->work + work; !team_is_done(team) && (double)job->work < end;) {
        double used = (double)team->members[0]->work, done = used / (used + team_work_left(team) + 1);
        size_t slices = (size_t)MIN(1 + (end - (double)job->work) / (double)slice, MOST_SLICES);
        Loop loop = {search_a_slice, team, slices, slice, {done, done}};
        while (team->count < parallel_workers(job, &loop))
            if (!add_searcher(job, team, true)) return false;
        if (!parallel_for(job, &loop)) return false;
        collect(team);
    }
    return true;
}
