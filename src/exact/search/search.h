/* The depth-first search, for problems in which few solutions share a frontier. It branches on the needed
 * item with the fewest rows left, and remembers nothing, so its memory does not grow with its work.
 *
 * The rows that still fit are a set of bits. To lay a row takes an AND with each of its items' columns, and
 * to count an item's rows a population count. Where it pays, the rows that are left are packed into a new
 * Excerpt. So deep in the tree, where nearly all the work is, a set is a few words.
 *
 * A Search never touches a Job once it is open, so each thread can have one. */
#ifndef TILING_EXACT_SEARCH_SEARCH_H
#define TILING_EXACT_SEARCH_SEARCH_H

#include <stdatomic.h>

#include "exact/search/incidence.h"

typedef struct SearchLevel {
    const Excerpt *excerpt;
    uint64_t *live, *untried; /* sets of its rows: those that fit, and those of the chosen item that are still
                                 to be tried */
    uint64_t *open;           /* the needed items that are not covered yet */
    uint32_t row, branches;   /* the one being tried, and how many there are */
    uint32_t repeats;         /* of the rows above */
    uint32_t paths;           /* the product of the branches down to here; 0 below the top of the tree */
    uint64_t work_before;     /* on arrival */
    uint64_t usual_work;      /* from arrival at this depth to leaving it */
} SearchLevel;

typedef struct Search Search;

/* Goes on until search->work reaches `until`, the tree ends, or a search that lists has a solution. */
typedef void (*SearchLoop)(Search *search, uint64_t until);

struct Search {
    const Incidence *incidence;
    SearchLoop run;
    SearchLevel *levels; /* the first lays the empty row */
    size_t depth;        /* the levels in use; 0 at the end */
    Excerpt *excerpts;   /* the whole, and then each with room for half of the rows of the one before */
    Range *ranges;       /* what is left of them; with no most, it starts at INT32_MAX */
    uint64_t work;       /* about nanoseconds, and the same on every CPU */
    uint64_t solutions;  /* with their repeats. The caller may take these away */
    bool is_listing;     /* for the caller to set. A solution's rows are those of the levels in use */
    /* Searches that share a problem all go through the top of the tree, and number the subtrees below it
     * alike. Each takes the next number that no other has taken. */
    atomic_size_t *next_subtree;
    size_t subtrees_seen, after_own_subtree;
};

/* `next_subtree` is NULL for a search that shares with no other. It runs the fastest loop that this CPU
 * has. */
bool search_open(Job *job, const Incidence *incidence, atomic_size_t *next_subtree, Search *search);

/* The work still to do, if the branches not yet tried are like those that have been. */
double search_work_left(const Search *search);

/* Whether the search has already passed this solution. `shape_at` has, per cell, the shape plus 1 of the
 * solution's placement that starts there. */
bool search_has_passed(const Search *search, const Field *field, const uint32_t *shape_at);

typedef struct NamedLoop {
    const char *name;
    SearchLoop run;
} NamedLoop;

enum { MOST_SEARCH_LOOPS = 2 };

/* Lists the loops that this CPU can run, the fastest first, and returns how many. */
size_t search_loops_available(NamedLoop loops[MOST_SEARCH_LOOPS]);

#endif
