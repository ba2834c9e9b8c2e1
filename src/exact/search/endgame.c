/* Counts a subtree whose rows and open items each fit in a word. There the search would spend most of its
 * time on branches that a CPU guesses wrongly. So this takes the items in a fixed order, and goes breadth
 * first with no branch at all. It visits more nodes, at a tenth of the cost. */
#include "exact/search/search.h"

/* An item that stays open, and has no rows. */
enum { END_MARK = 63 };

typedef struct Endgame {
    uint64_t rows_of[64];                    /* per open item */
    uint64_t items_of[64], clashes_with[64]; /* per row */
} Endgame;

/* Lists the open items, those with the fewest rows first. Returns how many, or 0 if they are too many. */
static size_t sort_items(const Incidence *incidence, const SearchLevel *level, Endgame *game) {
    int sizes[64];
    size_t items = 0;
    for (size_t word = 0; word < incidence->primary_words; word++) {
        for (uint64_t open = level->open[word]; open; open &= open - 1) {
            if (items == END_MARK) return 0;
            uint64_t rows =
                level->live[0] & level->submatrix->columns[64 * word + (size_t)__builtin_ctzll(open)];
            int size = __builtin_popcountll(rows);
            size_t at = items++;
            for (; at > 0 && sizes[at - 1] > size; at--) {
                sizes[at] = sizes[at - 1];
                game->rows_of[at] = game->rows_of[at - 1];
            }
            sizes[at] = size;
            game->rows_of[at] = rows;
        }
    }
    game->rows_of[END_MARK] = 0;
    return items;
}

/* False if a row stands for several. */
static bool read_rows(const Incidence *incidence, const SearchLevel *level, size_t items, Endgame *game) {
    for (uint64_t rows = level->live[0]; rows; rows &= rows - 1) {
        size_t bit = (size_t)__builtin_ctzll(rows);
        IncidenceRow row = incidence->rows[level->submatrix->rows[bit]];
        uint64_t clashes = 0;
        if (row.repeats > 1) return false;
        for (uint32_t i = row.first; i < row.end; i++)
            clashes |= level->submatrix->columns[incidence->items[i]];
        game->clashes_with[bit] = clashes;
        game->items_of[bit] = 0;
    }
    for (size_t item = 0; item < items; item++)
        for (uint64_t rows = game->rows_of[item]; rows; rows &= rows - 1)
            game->items_of[__builtin_ctzll(rows)] |= (uint64_t)1 << item;
    return true;
}

bool endgame_count(Search *search, const SearchLevel *level) {
    const uint64_t end_mark = (uint64_t)1 << END_MARK;
    Endgame game;
    size_t items = sort_items(search->incidence, level, &game);
    if (items == 0 || !read_rows(search->incidence, level, items, &game)) return false;
    EndgameNode *next = search->queue, *end = next, *full = next + ENDGAME_MOST_NODES - 1;
    uint64_t solutions = 0;
    *end++ = (EndgameNode){level->live[0], end_mark | (((uint64_t)1 << items) - 1), level->untried[0]};
    while (next < end && end < full) {
        EndgameNode node = *next++;
        size_t row = (size_t)__builtin_ctzll(node.untried);
        node.untried &= node.untried - 1;
        *end = node;
        end += node.untried != 0;
        node.live &= ~game.clashes_with[row];
        node.open &= ~game.items_of[row];
        node.untried = node.live & game.rows_of[__builtin_ctzll(node.open)];
        *end = node;
        end += node.untried != 0;
        solutions += node.open == end_mark;
    }
    search->work += 25 * items + 2 * (uint64_t)(next - search->queue);
    if (next == end) search->solutions += solutions * level->repeats;
    return next == end;
}
