/* Counts by the search, a turn at a time, on as many threads as the Job allows. */
#ifndef TILING_EXACT_SEARCH_TEAM_H
#define TILING_EXACT_SEARCH_TEAM_H

#include "base/product.h"
#include "exact/search/search.h"

/* Must not be moved once it is open. */
typedef struct Team {
    Incidence incidence;
    Search **members; /* per thread. The first is unfinished, unless all are */
    size_t count;
    atomic_size_t next_subtree;
    uint64_t solutions[2]; /* as limbs */
} Team;

bool team_open(Job *job, const Field *field, Part part, Team *team);

/* Searches for about that much work on each thread. */
bool team_run(Job *job, Team *team, double work);

static inline bool team_is_done(const Team *team) { return team->members[0]->depth == 0; }

/* For each thread. */
static inline double team_work_left(const Team *team) { return search_work_left(team->members[0]); }

static inline Limbs team_solutions(const Team *team) {
    return (Limbs){team->solutions, COUNT_OF(team->solutions)};
}

#endif
