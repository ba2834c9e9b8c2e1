/* The state of one conflict-driven search. */
#pragma once

#include "exact/find/find.h"

/* An option's value. A literal is twice an option, plus the value that makes it true. */
enum { LAID, RULED_OUT, UNDECIDED };

/* Why an option has its value, or why the values conflict. An item is full once it has its most, and needy
 * while it lacks its least. BY_OPTION is for one that has filled an item alone. */
typedef struct Cause {
    enum { NO_CAUSE, BY_OPTION, BY_FULL_ITEM, BY_NEEDY_ITEM, BY_CLAUSE } kind;
    uint32_t index;
} Cause;

typedef struct Assignment {
    Cause cause;
    uint32_t level, position; /* on the trail */
} Assignment;

/* An item's range, less the options that have been propagated. */
typedef struct ItemCounts {
    int32_t need, room; /* how many more must be laid, and may be */
    int32_t slack;      /* how many more may be ruled out */
    uint32_t first;     /* its options are from here in `users`, up to the next item's */
} ItemCounts;

/* Of the queue of items. The stamps fall from its head, and are 0 outside it. */
typedef struct QueueLink {
    uint32_t before, after;
    uint64_t stamp;
} QueueLink;

typedef struct Cdcl {
    Job *job;
    const Patch *patch;
    Random *random;
    size_t work; /* not yet told to the Job */
    ItemCounts *items;
    uint32_t *users;
    uint8_t *values, *was_laid, *is_seen; /* per option */
    Assignment *assignments;
    uint32_t *trail, *level_starts;
    uint32_t assigned, propagated, level;
    QueueLink *queue;
    uint32_t head, cursor; /* a link that is no item; no item before the cursor is needy */
    uint64_t stamp;
    Numbers clauses;            /* the learnt ones, side by side from 1 on */
    uint32_t *watches;          /* per literal: the first clause that watches it, or 0 */
    uint32_t *reasons, *learnt; /* scratch, for options */
} Cdcl;

static inline void cdcl_assign(Cdcl *search, uint32_t option, uint8_t value, Cause cause) {
    search->values[option] = value;
    search->assignments[option] = (Assignment){cause, search->level, search->assigned};
    search->trail[search->assigned++] = option;
}

/* Takes back all that was assigned after that many decisions. */
void cdcl_backjump(Cdcl *search, uint32_t level);

/* Moves an item to the head of the queue, if it is in there. */
void cdcl_bump(Cdcl *search, uint32_t item);

/* Assigns what the learnt clauses imply, now that the option has its value. Returns any conflict. */
Cause clauses_propagate(Cdcl *search, uint32_t option);

/* Learns a clause from a conflict above level 0, jumps back to where that implies something, and
 * assigns it. */
bool clauses_learn(Cdcl *search, Cause conflict);

/* Keeps at most half of them, by their length in words. It is for level 0. */
void clauses_forget(Cdcl *search);
