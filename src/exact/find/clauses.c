/* The learnt clauses. Each is cut at its conflict's first unique implication point, and has two watched
 * literals (Moskewicz and others, "Chaff", 2001). Those that span the fewest levels are kept longest (the
 * glue of Audemard and Simon, 2009). */
#include "exact/find/internal.h"

/* The words of a clause. It watches its first two literals, and has a link for each to the next that does. */
enum { CLAUSE_SIZE, CLAUSE_GLUE, CLAUSE_LINKS, CLAUSE_LITERALS = CLAUSE_LINKS + 2 };

enum { MOST_GLUE = 64 };

static bool is_true(const Cdcl *search, uint32_t literal) {
    return search->values[literal / 2] == literal % 2;
}
static bool is_false(const Cdcl *search, uint32_t literal) { return is_true(search, literal ^ 1); }
static uint32_t false_literal(const Cdcl *search, uint32_t option) {
    return 2 * option + !search->values[option];
}

static void watch_literal(Cdcl *search, uint32_t clause, unsigned side) {
    uint32_t *words = search->clauses.items + clause;
    words[CLAUSE_LINKS + side] = search->watches[words[CLAUSE_LITERALS + side]];
    search->watches[words[CLAUSE_LITERALS + side]] = clause;
}

/* Keeps the clause that has been written behind the others. */
static void keep_clause(Cdcl *search) {
    uint32_t clause = (uint32_t)search->clauses.count;
    search->clauses.count += CLAUSE_LITERALS + search->clauses.items[clause + CLAUSE_SIZE];
    watch_literal(search, clause, 0);
    watch_literal(search, clause, 1);
}

Cause clauses_propagate(Cdcl *search, uint32_t option) {
    uint32_t literal = false_literal(search, option);
    for (uint32_t *link = &search->watches[literal]; *link != 0;) {
        uint32_t clause = *link, *words = search->clauses.items + clause, *literals = words + CLAUSE_LITERALS;
        unsigned side = literals[1] == literal;
        uint32_t other = literals[!side], spare = 2, size = is_true(search, other) ? 0 : words[CLAUSE_SIZE];
        while (spare < size && is_false(search, literals[spare])) spare++;
        search->work += 8 + spare;
        if (spare < size) {
            *link = words[CLAUSE_LINKS + side];
            SWAP(literals[side], literals[spare]);
            watch_literal(search, clause, side);
            continue;
        }
        if (is_false(search, other)) return (Cause){BY_CLAUSE, clause};
        if (!is_true(search, other)) cdcl_assign(search, other / 2, other % 2, (Cause){BY_CLAUSE, clause});
        link = &words[CLAUSE_LINKS + side];
    }
    return (Cause){NO_CAUSE};
}

/* Lists in `reasons` the options that may have made the cause, and returns how many. Those that were assigned
 * later than its effect did not. */
static size_t list_reasons(Cdcl *search, Cause cause) {
    size_t count = 0;
    if (cause.kind == BY_OPTION) {
        search->reasons[count++] = cause.index;
    } else if (cause.kind == BY_CLAUSE) {
        const uint32_t *words = search->clauses.items + cause.index;
        for (; count < words[CLAUSE_SIZE]; count++)
            search->reasons[count] = words[CLAUSE_LITERALS + count] / 2;
    } else {
        const ItemCounts *item = &search->items[cause.index];
        uint8_t value = cause.kind == BY_FULL_ITEM ? LAID : RULED_OUT;
        for (const uint32_t *user = search->users + item->first; user < search->users + item[1].first; user++)
            if (search->values[*user] == value) search->reasons[count++] = *user;
        search->work += item[1].first - item->first;
    }
    search->work += 10 + 6 * count;
    return count;
}

/* Lists in `learnt` some options that cannot all keep their values, and returns how many. Only the first is
 * of this level. One laid option rules out dozens, so it stands in for those. */
static size_t analyse_conflict(Cdcl *search, Cause cause) {
    size_t size = 1, unresolved = 0;
    uint32_t position = search->assigned;
    do {
        if (cause.kind == BY_NEEDY_ITEM) cdcl_bump(search, cause.index);
        for (size_t i = list_reasons(search, cause); i-- > 0;) {
            Assignment reason = search->assignments[search->reasons[i]];
            uint32_t option = reason.cause.kind == BY_OPTION ? reason.cause.index : search->reasons[i];
            if (reason.position >= position || reason.level == 0 || search->is_seen[option]) continue;
            search->is_seen[option] = true;
            if (reason.level == search->level)
                unresolved++;
            else
                search->learnt[size++] = option;
        }
        while (!search->is_seen[search->trail[--position]]) continue;
        search->learnt[0] = search->trail[position];
        search->is_seen[search->learnt[0]] = false;
        cause = search->assignments[search->learnt[0]].cause;
    } while (--unresolved > 0);
    return size;
}

bool clauses_learn(Cdcl *search, Cause conflict) {
    Numbers *clauses = &search->clauses;
    size_t size = analyse_conflict(search, conflict);
    if (!JOB_RESERVE(search->job, clauses->items, clauses->capacity, clauses->count + CLAUSE_LITERALS + size))
        return false;
    uint32_t *words = clauses->items + clauses->count, *literals = words + CLAUSE_LITERALS, level = 0;
    uint64_t levels = 0;
    for (size_t i = 0; i < size; i++) {
        uint32_t option = search->learnt[i], its_level = search->assignments[option].level;
        search->is_seen[option] = false;
        literals[i] = false_literal(search, option);
        levels |= (uint64_t)1 << its_level % MOST_GLUE;
        if (i == 0 || its_level <= level) continue;
        level = its_level;
        SWAP(literals[1], literals[i]);
    }
    words[CLAUSE_SIZE] = (uint32_t)size;
    words[CLAUSE_GLUE] = (uint32_t)__builtin_popcountll(levels);
    cdcl_backjump(search, level);
    cdcl_assign(search, literals[0] / 2, literals[0] % 2, (Cause){BY_CLAUSE, (uint32_t)clauses->count});
    if (size > 1) keep_clause(search);
    return true;
}

void clauses_forget(Cdcl *search) {
    uint32_t *all = search->clauses.items;
    size_t words_by_glue[MOST_GLUE + 1] = {0}, end = search->clauses.count, glue = 0;
    for (size_t at = 1; at < end; at += CLAUSE_LITERALS + all[at + CLAUSE_SIZE])
        words_by_glue[all[at + CLAUSE_GLUE]] += CLAUSE_LITERALS + all[at + CLAUSE_SIZE];
    for (size_t kept = 0; kept < end / 2; kept += words_by_glue[glue]) glue++;
    memset(search->watches, 0, 2 * search->patch->options.count * sizeof *search->watches);
    search->clauses.count = 1;
    for (size_t at = 1, words = 0; at < end; at += words) {
        words = CLAUSE_LITERALS + all[at + CLAUSE_SIZE];
        if (all[at + CLAUSE_GLUE] >= glue) continue;
        memmove(all + search->clauses.count, all + at, words * sizeof *all);
        keep_clause(search);
    }
    search->work += end + search->patch->options.count;
}
