/* Where each frontier's count lies between two passes. No frontier is stored, and none is ever looked up.
 *
 * A frontier has three parts: the bits that rest behind the snake, the active bits, and those that rest
 * ahead. The resting parts fall into a few classes, whose members go with the same rest of the frontier. So
 * the counts form Blocks: for a class behind, an active pattern and a class ahead, a full matrix with a row
 * for each member of the first class and a column for each of the second.
 *
 * Each side is a decision diagram, kept as a stack with a Level for each segment. Its nodes are the classes.
 * A class is a list of Edges, each a pattern of that segment's bits followed by any member of a class one
 * level deeper. A pass opens the top level ahead, whose bits become active, and closes a new level behind.
 * When the snake turns, the stacks change roles. */
#pragma once

#include "base/hash.h"
#include "squares/kernel/kernel.h"

typedef struct Edge {
    uint64_t pattern;
    size_t first_member; /* of its class, in which the deeper class's members follow in their order */
    uint32_t deeper;
} Edge;

typedef struct Class {
    size_t members;
    uint32_t first_edge;  /* both end where the next class's begin */
    uint32_t first_block; /* while it is the top level behind */
} Class;

typedef struct Level {
    Class *classes; /* and one more, as the end */
    Edge *edges;
    size_t class_count;
    uint64_t bits; /* that rest here */
} Level;

/* Level 0 has one class of one member, with no bits. */
typedef struct Stack {
    Level *levels;
    size_t top;
} Stack;

static inline Level *stack_top(const Stack *stack) { return &stack->levels[stack->top]; }

typedef struct Block {
    uint64_t pattern;
    size_t offset;
    uint32_t ahead;
} Block;

typedef struct BlockIndex {
    Stack behind, ahead;
    Block *blocks; /* by the class behind, and then that ahead */
    size_t block_count, frontiers;
} BlockIndex;

/* The frontiers with one class behind and one ahead, during a pass: a KernelTask's rows and their active
 * patterns. */
typedef struct BlockGroup {
    uint32_t behind, ahead;
    uint64_t *keys; /* of the inputs, until the compiler makes them those of the outputs */
} BlockGroup;

typedef struct BlockGroups {
    BlockGroup *groups;
    KernelTask *tasks; /* per group */
    size_t count;
} BlockGroups;

/* One frontier, before the first pass. A BlockIndex's memory is lasting. */
bool block_index_start(Job *job, size_t segments, uint64_t first_key, BlockIndex *index);

/* Opens the top level ahead, turns round if that was the last, and gives the tasks with their
 * inputs' places. */
bool block_index_open(Job *job, BlockIndex *index, BlockGroups *groups);

/* Closes a level of those bits behind, and gives the tasks' outputs their places. */
bool block_index_close(Job *job, BlockIndex *index, uint64_t bits, BlockGroups *groups);

uint64_t block_index_resting_bits(const BlockIndex *index);
