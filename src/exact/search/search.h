/* The search: Knuth's Algorithm X ("Dancing Links", 2000) on sets of bits, for problems in which few
 * solutions share a frontier. It branches on the primary item with the fewest options left.
 *
 * The incidence matrix has a row for each option and a column for each item. The rows that still fit are a
 * set of bits. To lay a row takes an AND with each of its items' columns, and to count an item's rows a
 * population count. Where it pays, the rows that are left are packed into a Submatrix. So deep in the tree,
 * where nearly all the work is, a set is a few words. Among many items, it counts only those that have lost a
 * row, and takes the first that is forced.
 *
 * To count, it splits what is left into components, multiplies their counts, and caches each by its items, as
 * model counters do (Sang, Bacchus, Beame, Kautz and Pitassi, 2004). That slows some problems twentyfold, so
 * it keeps an account for each size of subtree, and splits only where that has paid. */
#pragma once

#include <stdatomic.h>

#include "base/hash.h"
#include "exact/problem/problem.h"

/* Some of the rows, packed so that a set of them takes few words. */
typedef struct Submatrix {
    size_t words;
    uint64_t *columns; /* `words` for each item: the rows that use it */
    uint32_t *rows;    /* per bit: the row's number */
} Submatrix;

typedef struct IncidenceRow {
    uint32_t first, first_ranged, end; /* places in Incidence.items */
    uint32_t repeats;                  /* see option_repeats */
} IncidenceRow;

/* The matrix has its own numbers for options and items. The items come in three kinds:
 *
 *     0                 primary_count             simple_count         item_count
 *     | primary: exactly once | secondary: at most once | any other range |
 */
typedef struct Incidence {
    size_t primary_count, simple_count, item_count;
    size_t primary_words, item_words; /* of a set of primary items, and of any */
    size_t row_count, most_depth;     /* no solution has more rows than this */
    size_t most_copies;               /* of one item in one row */
    IncidenceRow *rows;               /* and one more, which is empty */
    Option *options;                  /* per row */
    uint32_t *items;
    uint64_t *row_items; /* per row: its items as a set */
    Range *ranges;       /* from simple_count on */
    Submatrix whole;
} Incidence;

/* About the bytes of the matrix, which is also the work to make it. */
double incidence_bytes(const Problem *problem, Component component);

/* For one component, or for all of them if they share a supply. */
bool incidence_make(Job *job, const Problem *problem, Component component, Incidence *incidence);

/* Enters a row as one bit of the submatrix, whose columns must be clear there. */
static inline void submatrix_add(Submatrix submatrix, const Incidence *incidence, uint32_t row, size_t bit) {
    submatrix.rows[bit] = row;
    for (uint32_t i = incidence->rows[row].first; i < incidence->rows[row].end; i++)
        submatrix.columns[incidence->items[i] * submatrix.words + bit / 64] |= (uint64_t)1 << bit % 64;
}

/* Adds the items of the rows in one word of a set to a set of items, one by one if they are fewer than its
 * words. Returns the work. */
static inline size_t submatrix_add_items(const Incidence *incidence, const Submatrix *submatrix, size_t word,
                                         uint64_t bits, uint64_t *restrict set) {
    size_t words = incidence->item_words, work = 0;
    for (; bits; bits &= bits - 1) {
        size_t row = submatrix->rows[64 * word + (size_t)__builtin_ctzll(bits)];
        const uint32_t *item = incidence->items + incidence->rows[row].first;
        size_t count = incidence->rows[row].end - incidence->rows[row].first;
        for (size_t i = 0; count < words && i < count; i++) set[item[i] / 64] |= (uint64_t)1 << item[i] % 64;
        for (size_t i = 0; count >= words && i < words; i++) set[i] |= incidence->row_items[row * words + i];
        work += 3 + MIN(count, words);
    }
    return work;
}

static inline void bits_set_first(uint64_t *bits, size_t words, size_t count) {
    for (size_t word = 0; word < words; word++) bits[word] = word < count / 64 ? UINT64_MAX : 0;
    if (count / 64 < words) bits[count / 64] = ((uint64_t)1 << count % 64) - 1;
}

/* 1, 2, or whole vectors of 4. */
static inline size_t submatrix_words(size_t rows) {
    if (rows <= 64) return 1;
    return rows <= 128 ? 2 : 4 * divide_up(rows, 256);
}

/* An entry of the cache holds the work that it saves, and then a count of at most so many limbs. */
enum { CACHED_LIMBS = 2 };

/* What the run has shown of the subtrees that start with about so many rows. */
typedef struct SizeClass {
    uint64_t usual_work;      /* 0 until one has ended */
    double loss;              /* the work spent on splitting them, less the work that this has saved */
    int32_t endgame_failures; /* rises with each that is given up, and falls with each that ends */
} SizeClass;

/* There is one for each doubling of the square of the rows. */
enum { SIZE_CLASSES = 65 };

typedef struct SearchLevel {
    const Submatrix *submatrix;
    uint64_t *live;         /* the set of its rows that fit */
    uint64_t *untried;      /* those of the chosen item that are still to be tried */
    uint64_t *open;         /* the primary items that are not covered yet */
    uint64_t *touched;      /* holds every open item that may have fewer than 2 rows */
    uint32_t row, branches; /* the one being tried, and how many there are */
    uint32_t repeats;       /* of the rows above, up to the last split */
    uint32_t paths;         /* the product of the branches down to here; 0 below the top of the tree */
    uint64_t work_before;   /* on arrival */
    SizeClass *size_class;  /* NULL if the level has only one branch */
    /* A level that is split tries no rows: `live` and `open` are each of its components in turn. */
    struct SearchLevel *outer;       /* the split level above it */
    uint64_t *rows_left, *open_left; /* of the components to come */
    uint64_t *key;            /* the present one's set of items, and then what is left of their ranges */
    uint64_t *product, *sum;  /* the count of those before it, and its own so far */
    uint64_t component_began; /* at so much work; 0 before the first */
} SearchLevel;

typedef struct EndgameNode {
    uint64_t live, open, untried;
} EndgameNode;

enum { ENDGAME_MOST_NODES = 2048 };

typedef struct Search Search;

/* Goes on until search->work reaches `until`, the tree ends, or a search that lists has a solution. */
typedef void (*SearchLoop)(Search *search, uint64_t until);
extern const SearchLoop SEARCH_LOOPS[]; /* by InstructionSet, up to this CPU's */

/* It never touches a Job once it is open, so each thread can have one. */
struct Search {
    const Incidence *incidence;
    SearchLoop run;
    SearchLevel *levels;    /* the first lays the empty row */
    size_t depth;           /* the levels in use; 0 at the end */
    Submatrix *submatrices; /* the whole, and then each with room for half of the rows of the one before */
    Range *ranges;          /* what is left of them; with no most, it starts at INT32_MAX */
    uint64_t work;          /* about nanoseconds, and the same on every CPU */
    uint64_t solutions;     /* with their repeats. The caller may take these away */
    bool is_listing;        /* for the caller to set. A solution's rows are those of the levels in use */
    SizeClass size_classes[SIZE_CLASSES];
    SearchLevel *split; /* the deepest that is split, or else the first; `solutions` belongs to its sum */
    uint64_t *scratch;  /* a set of items */
    EndgameNode *queue;
    HashTable cache; /* from a level's key to its work and count. It grows only between runs */
    /* Searches that share a problem all go through the top of the tree, and number the subtrees below it
     * alike. Each takes the next number that no other has taken. */
    atomic_size_t *next_subtree;
    size_t subtrees_seen, after_own_subtree;
};

/* `next_subtree` is NULL for a search that shares with no other. It runs the fastest loop that this CPU
 * has. */
bool search_open(Job *job, const Incidence *incidence, atomic_size_t *next_subtree, Search *search);

/* A solution is a set of rows, so a count has a bit for each at most. One more limb is for the repeats. */
static inline size_t search_most_limbs(const Incidence *incidence) { return incidence->whole.words + 1; }

/* Adds the solutions below a level whose sets are one word long, in a problem with no ranges. False if it
 * gives up. */
bool endgame_count(Search *search, const SearchLevel *level);

/* Moves `solutions` to the sum that it belongs to. */
void split_collect(Search *search);

/* Splits the deepest level, whose `live` and `open` are set. */
void split_start(Search *search, SearchLevel *level);

/* Gives the level its next component that is not in the cache. If none is left, it ends the split, and
 * returns false. */
bool split_next(Search *search, SearchLevel *level);

/* Makes room in the cache for what the next run may add, or else empties it. */
bool split_tend_cache(Job *job, Search *search);

/* Whether the search has already passed this solution. `shape_at` has, per primary item, the shape plus 1 of
 * the solution's option that starts there. */
bool search_has_passed(const Search *search, const Problem *problem, const uint32_t *shape_at);

/* Counts by the search, a turn at a time, on as many threads as the Job allows. It must not be moved once it
 * is open. */
typedef struct SearchWorkers {
    Incidence incidence;
    Search **members; /* per thread. The first is unfinished, unless all are */
    size_t count;
    atomic_size_t next_subtree;
    /* After a run, the work still to do on each thread: if the branches not yet tried are like those that
     * have been, and if that estimate goes on falling as it has. */
    double work_left, outlook;
    struct {
        double work, bits;
    } recent, earlier; /* log2 of the estimate of all the work, at two times */
} SearchWorkers;

bool search_workers_open(Job *job, const Problem *problem, Component component, SearchWorkers *workers);

/* Searches for about that much work on each thread. */
bool search_workers_run(Job *job, SearchWorkers *workers, double work);

static inline bool search_workers_are_done(const SearchWorkers *workers) {
    return workers->members[0]->depth == 0;
}

/* Once they are done. It takes the members' counts away. */
Limbs search_workers_solutions(SearchWorkers *workers);
