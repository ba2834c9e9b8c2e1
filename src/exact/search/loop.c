/* The search's inner loop. Its functions take `words`, that of the level's submatrix, apart, so that it can
 * be a constant. */
#include "exact/search/search.h"

/* The top of the tree ends where this many paths lead. */
enum { PATHS_TO_SHARE = 1 << 14 };

/* Sets up to this size stay in registers. */
enum { FEW_WORDS = 8 };

/* With more open items than this, only those that have lost a row are counted. */
enum { FEW_ITEMS = 96 };

/* A size class may lose one part in this many of the run's work on splits that do not pay. */
enum { SPLIT_SHARE = 128 };

/* The item to branch on, in the low half, and how many rows it has left, in the high half. So the
 * least wins. */
typedef uint64_t Choice;
static const Choice NO_ITEM_LEFT = UINT64_MAX, DEAD_END = 0;

/* How many bits two sets have in common. */
ALWAYS_INLINE uint64_t common_bits(const uint64_t *a, const uint64_t *b, size_t words) {
    uint64_t count = 0;
    for (size_t word = 0; word < words; word++) count += (uint64_t)__builtin_popcountll(a[word] & b[word]);
    return count;
}

static bool takes_subtree(Search *search) {
    if (search->subtrees_seen++ == search->after_own_subtree)
        search->after_own_subtree = atomic_fetch_add(search->next_subtree, 1) + 1;
    return search->subtrees_seen == search->after_own_subtree;
}

ALWAYS_INLINE bool take_next_row(SearchLevel *level, size_t words) {
    size_t word = 0;
    while (word < words && level->untried[word] == 0) word++;
    if (word == words) return false;
    level->row = level->submatrix->rows[64 * word + (size_t)__builtin_ctzll(level->untried[word])];
    level->untried[word] &= level->untried[word] - 1;
    return true;
}

ALWAYS_INLINE void drop_column(uint64_t *restrict live, const uint64_t *restrict column, size_t words) {
    for (size_t word = 0; word < words; word++) live[word] &= ~column[word];
}

/* Takes the row off the ranges. False if those can no longer be met. */
static bool use_ranges(Search *search, const SearchLevel *level, size_t words, uint64_t *live) {
    const Incidence *incidence = search->incidence;
    const uint64_t *columns = level->submatrix->columns;
    bool is_within = true;
    for (uint32_t i = incidence->rows[level->row].first_ranged; i < incidence->rows[level->row].end; i++) {
        Range *range = &search->ranges[incidence->items[i] - incidence->simple_count];
        range->least--;
        if (--range->most == 0) drop_column(live, columns + incidence->items[i] * words, words);
        is_within &= range->most >= 0;
    }
    for (size_t item = incidence->simple_count; item < incidence->item_count && is_within; item++) {
        bool is_in_component = search->split->key[item / 64] >> item % 64 & 1;
        int32_t least = is_in_component ? search->ranges[item - incidence->simple_count].least : 0;
        search->work += least > 0 ? 3 + words / 4 : 1;
        is_within = least <= 0 || incidence->most_copies * common_bits(live, columns + item * words, words) >=
                                      (uint64_t)least;
    }
    return is_within;
}

static void restore_ranges(Search *search, uint32_t row) {
    const Incidence *incidence = search->incidence;
    for (uint32_t i = incidence->rows[row].first_ranged; i < incidence->rows[row].end; i++) {
        Range *range = &search->ranges[incidence->items[i] - incidence->simple_count];
        range->least++;
        range->most++;
    }
}

/* Gives the rows that go with the level's own. */
ALWAYS_INLINE void lay_row(const Incidence *incidence, const SearchLevel *level, size_t words,
                           uint64_t *live) {
    const IncidenceRow *row = &incidence->rows[level->row];
    const uint64_t *columns = level->submatrix->columns;
    for (size_t word = 0; word < words; word++) live[word] = level->live[word];
    for (const uint32_t *item = incidence->items + row->first; item < incidence->items + row->first_ranged;
         item++)
        drop_column(live, columns + *item * words, words);
}

/* Of the set's items, finds the one with the fewest rows, or the first that has `few_enough`. Takes those
 * that it has looked at out of the set. */
ALWAYS_INLINE Choice fewest_rows(Search *search, const Submatrix *submatrix, size_t words,
                                 const uint64_t *live, uint64_t *restrict set, uint64_t few_enough) {
    const uint64_t *columns = submatrix->columns;
    Choice choice = NO_ITEM_LEFT;
    size_t looked_at = 4;
    for (size_t word = 0, end = search->incidence->primary_words; word < end && choice >> 32 > few_enough;
         word++) {
        uint64_t left = set[word];
        for (uint64_t rows = UINT64_MAX; left && rows > few_enough; left &= left - 1, looked_at++) {
            size_t item = 64 * word + (size_t)__builtin_ctzll(left);
            rows = common_bits(live, columns + item * words, words);
            choice = MIN(choice, rows << 32 | item);
        }
        set[word] = left;
    }
    search->work += 12 + looked_at * (5 + words) / 4;
    return choice;
}

/* Writes the next level's open and touched items, and chooses one. */
ALWAYS_INLINE Choice choose_item(Search *search, SearchLevel *level, size_t words, const uint64_t *live) {
    const Incidence *incidence = search->incidence;
    const uint64_t *covered = incidence->row_items + level->row * incidence->item_words;
    uint64_t *restrict open = level[1].open, *restrict touched = level[1].touched;
    size_t item_words = incidence->primary_words;
    for (size_t word = 0; word < item_words; word++)
        touched[word] = open[word] = level->open[word] & ~covered[word];
    if (item_words == 1 || common_bits(open, open, item_words) <= FEW_ITEMS)
        return fewest_rows(search, level->submatrix, words, live, touched, 0);
    memcpy(touched, level->touched, item_words * sizeof *touched);
    for (size_t word = 0; word < words; word++)
        search->work +=
            submatrix_add_items(incidence, level->submatrix, word, level->live[word] & ~live[word], touched);
    for (size_t word = 0; word < item_words; word++) touched[word] &= open[word];
    search->work += words + item_words;
    Choice choice = fewest_rows(search, level->submatrix, words, live, touched, 1);
    if (choice >> 32 <= 2) return choice;
    memcpy(search->scratch, open, item_words * sizeof *open);
    return fewest_rows(search, level->submatrix, words, live, search->scratch, 2);
}

/* Moves the level's live rows to the next submatrix, if levels of its size usually save more than that
 * costs. */
static void consider_packing(Search *search, SearchLevel *level, size_t item, size_t rows) {
    enum { MARGIN = 2 };
    const Incidence *incidence = search->incidence;
    const Submatrix *wide = level->submatrix;
    Submatrix *narrow = search->submatrices + (wide - search->submatrices) + 1;
    size_t words = submatrix_words(rows), bit = 0;
    uint64_t work = rows * (2 + incidence->rows[0].end) + incidence->item_count * words / 8;
    uint64_t usual_work = level->size_class->usual_work;
    if (usual_work > 0 && usual_work / wide->words * (wide->words - words) < MARGIN * work) return;
    narrow->words = words;
    memset(narrow->columns, 0, incidence->item_count * words * sizeof(uint64_t));
    for (size_t word = 0; word < wide->words; word++)
        for (uint64_t live = level->live[word]; live; live &= live - 1)
            submatrix_add(*narrow, incidence, wide->rows[64 * word + (size_t)__builtin_ctzll(live)], bit++);
    bits_set_first(level->live, words, rows);
    memcpy(level->untried, narrow->columns + item * words, words * sizeof(uint64_t));
    level->submatrix = narrow;
    search->work += work;
}

/* Whether the level's whole subtree is now counted. */
static inline bool ends_game(Search *search, SearchLevel *level) {
    enum { FAILURE = 4, MOST_FAILURES = 64 };
    int32_t *failures = &level->size_class->endgame_failures;
    if (level->submatrix->words > 1 || search->incidence->item_count > search->incidence->simple_count ||
        *failures > MOST_FAILURES)
        return false;
    bool has_ended = endgame_count(search, level);
    *failures = has_ended ? MAX(*failures - 1, 0) : *failures + FAILURE;
    if (has_ended) level->untried[0] = 0;
    return has_ended;
}

ALWAYS_INLINE void enter_level(Search *search, SearchLevel *level, size_t words, const uint64_t *live,
                               Choice choice) {
    const SearchLevel *above = level - 1;
    size_t item = (uint32_t)choice;
    level->submatrix = above->submatrix;
    level->branches = (uint32_t)(choice >> 32);
    level->repeats = above->repeats * search->incidence->rows[above->row].repeats;
    level->paths = above->paths < PATHS_TO_SHARE ? above->paths * MIN(level->branches, PATHS_TO_SHARE) : 0;
    level->work_before = search->work;
    level->size_class = NULL;
    for (size_t word = 0; word < words; word++) {
        level->live[word] = live[word];
        level->untried[word] = live[word] & level->submatrix->columns[item * words + word];
    }
    if (level->branches == 1) return;
    uint64_t rows = common_bits(live, live, words);
    level->size_class = &search->size_classes[bit_length(rows * rows)];
    uint64_t usual_work = level->size_class->usual_work;
    /* To pack pays only if it halves the sets, and the subtree takes longer than to read its rows. */
    if (words > 1 && rows <= 32 * words && (usual_work == 0 || usual_work >= 4 * rows))
        consider_packing(search, level, item, (size_t)rows);
    /* Threads must go through the top of the tree alike, and a listing through every solution. */
    if (level->paths > 0 || search->is_listing || ends_game(search, level)) return;
    bool may_pay = usual_work == 0 || level->size_class->loss * SPLIT_SHARE < (double)search->work;
    if (may_pay && (above != search->split || above == search->levels)) split_start(search, level);
}

/* Tries the level's row. Returns whether it has entered the next level. */
ALWAYS_INLINE bool try_row(Search *search, SearchLevel *level, size_t words) {
    const Incidence *incidence = search->incidence;
    bool has_ranges = incidence->item_count > incidence->simple_count;
    uint64_t few[FEW_WORDS];
    uint64_t *live = words <= FEW_WORDS ? few : level[1].live;
    Choice choice = DEAD_END;
    lay_row(incidence, level, words, live);
    if (!has_ranges || use_ranges(search, level, words, live))
        choice = choose_item(search, level, words, live);
    if (choice >> 32 > 0 && choice != NO_ITEM_LEFT) {
        enter_level(search, level + 1, words, live, choice);
        return true;
    }
    if (choice == NO_ITEM_LEFT &&
        (level->paths == 0 || level->paths >= PATHS_TO_SHARE || takes_subtree(search)))
        search->solutions += (uint64_t)level->repeats * incidence->rows[level->row].repeats;
    if (has_ranges) restore_ranges(search, level->row);
    return false;
}

static inline bool must_pause(const Search *search, uint64_t until) {
    return search->work >= until || (search->is_listing && search->solutions > 0);
}

/* Returns when it comes to a level with another submatrix, or must pause. */
ALWAYS_INLINE void search_submatrix(Search *search, uint64_t until, size_t words) {
    SearchLevel *level = &search->levels[search->depth - 1];
    for (const Submatrix *submatrix = level->submatrix;
         level->submatrix == submatrix && !must_pause(search, until);) {
        if (take_next_row(level, words) ||
            (level == search->split && level > search->levels && split_next(search, level))) {
            bool is_own = level->paths < PATHS_TO_SHARE || takes_subtree(search);
            if (is_own && try_row(search, level, words)) level++;
        } else if (level > search->levels) {
            SizeClass *own = level->size_class; /* its work is a moving average of about 16 visits */
            if (own) own->usual_work += (search->work - level->work_before) / 16 - own->usual_work / 16;
            level--;
            if (search->incidence->item_count > search->incidence->simple_count)
                restore_ranges(search, level->row);
        } else {
            search->depth = 0;
            return;
        }
    }
    search->depth = (size_t)(level - search->levels) + 1;
}

ALWAYS_INLINE void search_until(Search *search, uint64_t until) {
    while (search->depth > 0 && !must_pause(search, until)) {
        size_t words = search->levels[search->depth - 1].submatrix->words;
        switch (words) {
        case 1: search_submatrix(search, until, 1); break;
        case 2: search_submatrix(search, until, 2); break;
        case 4: search_submatrix(search, until, 4); break;
        case 8: search_submatrix(search, until, 8); break;
        default: search_submatrix(search, until, MAX(words, FEW_WORDS + 1));
        }
    }
}

static void search_by_words(Search *search, uint64_t until) { search_until(search, until); }

#ifdef __x86_64__
/* The same code, where a population count is one instruction. */
static __attribute__((target("avx2,popcnt,bmi"))) void search_by_avx2(Search *search, uint64_t until) {
    search_until(search, until);
}

const SearchLoop SEARCH_LOOPS[] = {search_by_words, search_by_avx2, search_by_avx2};
#else
const SearchLoop SEARCH_LOOPS[] = {search_by_words};
#endif
