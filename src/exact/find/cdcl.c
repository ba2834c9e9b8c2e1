/* Conflict-driven clause learning (Marques-Silva and Sakallah, 1996), as in SAT solvers, with a variable for
 * each option. An item's range needs no clauses: it is kept by counting, and gives its reasons only when
 * asked.
 *
 * It branches as Algorithm X does, on an item with few options. But it looks for that only near the head of a
 * queue, to which each conflict moves its items (Ryan's move-to-front, 2004). Work is in nanoseconds. */
#include "exact/find/internal.h"

/* Chosen on tilings and packings: the conflicts before the first restart, the words of clauses before some
 * are first forgotten, and the most items compared in a choice, for each option of an average item. */
enum { FIRST_CONFLICTS = 60, FIRST_CLAUSE_WORDS = 100000, MOST_ITEMS_COMPARED = 10 };

static void assign_rest(Cdcl *search, uint32_t item, uint8_t value, Cause cause) {
    const uint32_t *user = search->users + search->items[item].first,
                   *end = search->users + search->items[item + 1].first;
    search->work += (size_t)(end - user);
    uint32_t *last = search->trail + search->assigned;
    for (; user < end; user++) { /* without a branch, which no CPU could predict */
        *last = *user;
        last += search->values[*user] == UNDECIDED;
    }
    while (search->trail + search->assigned < last)
        cdcl_assign(search, search->trail[search->assigned], value, cause);
}

/* Counts the option for all its items, even after a conflict, so that a backjump can take that back. */
static Cause propagate_items(Cdcl *search, uint32_t option) {
    const Patch *patch = search->patch;
    const uint32_t *use = patch_uses(patch, option), *end = patch_uses(patch, option + 1);
    bool is_laid = search->values[option] == LAID;
    Cause conflict = {NO_CAUSE};
    search->work += 10 + 5 * (size_t)(end - use);
    for (; use < end; use++) {
        ItemCounts *item = &search->items[*use];
        if (is_laid) {
            Cause full = {BY_FULL_ITEM, *use};
            bool is_alone = patch_range(patch, *use).most == 1;
            item->need--;
            if (--item->room < 0) conflict = full;
            if (item->room == 0)
                assign_rest(search, *use, RULED_OUT, is_alone ? (Cause){BY_OPTION, option} : full);
        } else if (--item->slack < 0) {
            conflict = (Cause){BY_NEEDY_ITEM, *use};
        } else if (item->slack == 0 && item->need > 0) {
            assign_rest(search, *use, LAID, (Cause){BY_NEEDY_ITEM, *use});
        }
    }
    return conflict;
}

static Cause propagate_all(Cdcl *search) {
    Cause conflict = {NO_CAUSE};
    while (conflict.kind == NO_CAUSE && search->propagated < search->assigned) {
        uint32_t option = search->trail[search->propagated++];
        conflict = propagate_items(search, option);
        if (conflict.kind == NO_CAUSE && search->clauses.count > 1)
            conflict = clauses_propagate(search, option);
    }
    return conflict;
}

void cdcl_backjump(Cdcl *search, uint32_t level) {
    if (level == search->level) return;
    while (search->assigned > search->level_starts[level]) {
        uint32_t option = search->trail[--search->assigned];
        bool is_laid = search->values[option] == LAID;
        search->was_laid[option] = is_laid;
        search->values[option] = UNDECIDED;
        if (search->assigned >= search->propagated) continue;
        for (const uint32_t *use = patch_uses(search->patch, option);
             use < patch_uses(search->patch, option + 1); use++) {
            search->items[*use].slack += !is_laid;
            if (!is_laid) continue;
            search->items[*use].need++;
            search->items[*use].room++;
            if (search->queue[*use].stamp > search->queue[search->cursor].stamp) search->cursor = *use;
        }
    }
    search->propagated = search->assigned;
    search->level = level;
}

static void push_item(Cdcl *search, uint32_t item) {
    uint32_t first = search->queue[search->head].after;
    search->queue[item] = (QueueLink){search->head, first, ++search->stamp};
    search->queue[first].before = search->queue[search->head].after = search->cursor = item;
}

void cdcl_bump(Cdcl *search, uint32_t item) {
    QueueLink link = search->queue[item];
    if (link.stamp == 0) return;
    search->queue[link.before].after = link.after;
    search->queue[link.after].before = link.before;
    push_item(search, item);
}

/* The head if none is needy. A ranged item that comes first is not passed over for a primary one, which may
 * be a mere choice between using an option and leaving it out. */
static uint32_t choose_needy(Cdcl *search, size_t window) {
    const ItemCounts *items = search->items;
    for (; search->cursor != search->head && items[search->cursor].need <= 0; search->work += 2)
        search->cursor = search->queue[search->cursor].after;
    uint32_t best = search->cursor;
    size_t end = best < search->patch->first_primary ? search->patch->first_primary : search->head;
    int32_t least = items[best].slack;
    for (uint32_t item = best; window > 0 && least > 1 && item != search->head;
         item = search->queue[item].after, window--) {
        bool is_candidate = (items[item].need > 0) & (item < end);
        int32_t slack = is_candidate ? items[item].slack : INT32_MAX;
        best = slack < least ? item : best;
        least = MIN(least, slack);
        search->work += 2;
    }
    return best;
}

/* An option gains, for each needy item, the share of that one's options that must be laid. So the best lies
 * close against the rest, and is of the piece that fits in the fewest places. Above that, it gains for a
 * range that must be used, and loses for one that is better saved. Above all, it was laid before the last
 * backjump. */
static double merit_of(Cdcl *search, uint32_t option) {
    const double was_laid = 1e9, range = 16, scarce_range = 30, noise = 0x1p-7;
    double merit =
        (search->was_laid[option] ? was_laid : 0) + noise * 0x1p-32 * (uint32_t)random_word(search->random);
    for (const uint32_t *use = patch_uses(search->patch, option); use < patch_uses(search->patch, option + 1);
         use++) {
        ItemCounts item = search->items[*use];
        double share = item.need > 0 ? item.need / ((double)item.need + item.slack) : 0;
        if (*use < search->patch->first_primary)
            share = item.need > 0 ? range + scarce_range * share : -range;
        merit += share;
        search->work += 4;
    }
    return merit;
}

static void decide(Cdcl *search, uint32_t option, uint8_t value) {
    search->level_starts[search->level++] = search->assigned;
    cdcl_assign(search, option, value, (Cause){NO_CAUSE});
}

static void lay_best_option(Cdcl *search, uint32_t item) {
    uint32_t best = 0;
    double most = -DBL_MAX;
    for (uint32_t i = search->items[item].first; i < search->items[item + 1].first; i++) {
        double merit =
            search->values[search->users[i]] == UNDECIDED ? merit_of(search, search->users[i]) : -DBL_MAX;
        if (merit > most) best = search->users[i];
        most = MAX(most, merit);
    }
    decide(search, best, LAID);
}

/* Rules out a gap near the head of the queue, if one is undecided. Else each dead end would take a gap, and
 * teach nothing until they were all gone. An item's gap is its last option. */
static bool rule_out_gap(Cdcl *search) {
    enum { NEAR_ITEMS = 25 };
    uint32_t item = search->cursor;
    for (int i = 0; i < NEAR_ITEMS && item != search->head; i++, item = search->queue[item].after) {
        search->work += 3;
        if (item < search->patch->first_primary) continue;
        uint32_t gap = search->users[search->items[item + 1].first - 1];
        if (search->values[gap] != UNDECIDED) continue;
        decide(search, gap, RULED_OUT);
        return true;
    }
    return false;
}

/* A counting sort, which leaves the number of each item's options as its slack. */
static bool index_users(Cdcl *search) {
    const Patch *patch = search->patch;
    uint32_t end = 0;
    for (size_t i = 0; i < patch->uses.count && job_spend(search->job, 2); i++)
        search->items[patch->uses.items[i]].slack++;
    for (ItemCounts *item = search->items; item <= search->items + search->head; item++)
        item->first = end += (uint32_t)item->slack;
    for (uint32_t option = (uint32_t)patch->options.count; option-- > 0 && job_spend(search->job, 10);)
        for (const uint32_t *use = patch_uses(patch, option); use < patch_uses(patch, option + 1); use++)
            search->users[--search->items[*use].first] = option;
    return job_ok(search->job);
}

/* Puts those items at the head of the queue, in their order, and assigns what their ranges imply. False if
 * one has too few options. An item whose least does not bind never runs out of slack. */
static bool enter_items(Cdcl *search, size_t first, size_t end) {
    for (uint32_t item = (uint32_t)end; item-- > first;) {
        Range range = patch_range(search->patch, item);
        ItemCounts *own = &search->items[item];
        bool binds = range.least > 0 && (search->patch->is_whole || item >= search->patch->first_primary);
        own->need = range.least;
        own->room = range.most == UNLIMITED ? INT32_MAX : range.most;
        own->slack += binds ? -range.least : 1;
        if (binds) push_item(search, item);
        if (own->slack < 0) return false;
        if (own->slack == 0 || own->room == 0)
            assign_rest(search, item, own->room == 0 ? RULED_OUT : LAID, (Cause){NO_CAUSE});
    }
    return true;
}

static bool open_cdcl(Cdcl *search) {
    Job *job = search->job;
    size_t options = search->patch->options.count, items = search->patch->items.count;
    search->head = search->cursor = (uint32_t)items;
    search->items = job_zalloc(job, items + 1, sizeof(ItemCounts));
    search->queue = job_zalloc(job, items + 1, sizeof(QueueLink));
    search->level_starts = job_alloc(job, options + items, sizeof(uint32_t));
    search->users = job_alloc(job, search->patch->uses.count, sizeof(uint32_t));
    search->values = job_alloc(job, options, 1);
    search->was_laid = job_zalloc(job, options, 1);
    search->is_seen = job_zalloc(job, options, 1);
    search->assignments = job_alloc(job, options, sizeof(Assignment));
    search->trail = job_alloc(job, options + 1, sizeof(uint32_t));
    search->watches = job_zalloc(job, 2 * options, sizeof(uint32_t));
    search->reasons = job_alloc(job, options, sizeof(uint32_t));
    search->learnt = job_alloc(job, options + 1, sizeof(uint32_t));
    if (!job_ok(job)) return false;
    search->queue[search->head] = (QueueLink){search->head, search->head};
    return job_fill(job, search->values, UNDECIDED, options) && numbers_add(job, &search->clauses, 0) &&
           index_users(search);
}

/* Starts afresh with the items that are farthest from the overhang. Else a bay may be walled in with an area
 * that no options add up to, which takes clauses very long to show. */
static void queue_farthest_first(Cdcl *search) {
    const Patch *patch = search->patch;
    uint32_t *order = search->level_starts, count = 0;
    uint64_t before = search->stamp;
    memset(search->was_laid, false, patch->options.count);
    for (uint32_t item = (uint32_t)patch->required; item < search->head; item++) order[count++] = item;
    for (const uint32_t *item = order; item < order + count; item++) {
        for (uint32_t i = search->items[*item].first; i < search->items[*item + 1].first; i++) {
            for (const uint32_t *use = patch_uses(patch, search->users[i]);
                 use < patch_uses(patch, search->users[i] + 1); use++) {
                search->work += 3;
                if (*use < patch->first_primary || *use >= patch->required ||
                    search->queue[*use].stamp > before)
                    continue;
                cdcl_bump(search, *use);
                order[count++] = *use;
            }
        }
    }
}

/* Restarts come ever further apart, and the clauses may grow to an eighth of the memory that is left. */
static Outcome run_cdcl(Cdcl *search, uint64_t end) {
    const Patch *patch = search->patch;
    size_t per_item = 1 + patch->uses.count / patch->required;
    size_t window = per_item * MIN(1 + per_item / 4, MOST_ITEMS_COMPARED);
    size_t conflicts = 0, restart_at = FIRST_CONFLICTS, forget_at = FIRST_CLAUSE_WORDS;
    size_t most_words = size_from_real(MIN(job_room(search->job) / 8, INT32_MAX)) / sizeof(uint32_t);
    /* To lay the pieces that must be used first would scatter them, so shared items come last. */
    if (!enter_items(search, patch->first_shared, patch->first_primary) ||
        !enter_items(search, patch->first_primary, search->head) ||
        !enter_items(search, 0, patch->first_shared))
        return OUTCOME_NONE;
    while (job_spend(search->job, search->work)) {
        search->work = 0;
        Cause conflict = propagate_all(search);
        if (conflict.kind != NO_CAUSE) {
            bool goes_on = search->level > 0 && search->job->work < end;
            if (goes_on) clauses_learn(search, conflict);
            if (conflict.kind == BY_NEEDY_ITEM) cdcl_bump(search, conflict.index);
            if (!goes_on) return search->level == 0 ? OUTCOME_NONE : OUTCOME_UNKNOWN;
            conflicts++;
            continue;
        }
        bool is_full = search->clauses.count > MAX(MIN(forget_at, most_words), 1);
        if (conflicts >= restart_at || is_full) {
            cdcl_backjump(search, 0);
            if (patch->required < search->head) queue_farthest_first(search);
            conflicts = 0;
            restart_at += restart_at / 4;
        }
        if (is_full) {
            clauses_forget(search);
            forget_at = MIN(forget_at + forget_at / 16, most_words);
        }
        uint32_t item = choose_needy(search, window);
        if (item == search->head) return OUTCOME_FOUND;
        if (patch_gaps(patch) == 0 || !rule_out_gap(search)) lay_best_option(search, item);
    }
    return OUTCOME_ERROR;
}

Outcome cdcl_solve(Job *job, Patch *patch, Random *random, uint64_t work, uint32_t *hardest) {
    JobMark mark = job_mark(job);
    Cdcl search = {job, patch, random};
    Outcome outcome = open_cdcl(&search) ? run_cdcl(&search, job->work + work) : OUTCOME_ERROR;
    if (outcome == OUTCOME_FOUND) {
        size_t count = 0;
        for (size_t option = 0; option < patch->options.count; option++)
            if (search.values[option] == LAID) patch->options.items[count++] = patch->options.items[option];
        patch->options.count = count;
    } else if (outcome != OUTCOME_ERROR && hardest) {
        uint32_t item = search.queue[search.head].after;
        while (item < patch->first_primary) item = search.queue[item].after;
        if (item != search.head) *hardest = patch->items.items[item];
    }
    job_rewind(job, mark);
    return outcome;
}
