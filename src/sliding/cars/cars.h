/* A parking lot of cars, as in Rush Hour: straight pieces that slide along their length, among walls and any
 * number of empty cells. This folder reads a lot, goes through its positions, and finds the fewest moves.
 *
 * A position is a key of a few words, with some bits for each car that say at which of its places
 * it stands. */
#pragma once

#include "base/hash.h"
#include "base/rect.h"

/* The letters but o and x. */
#define CAR_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz"
enum { MOST_CARS = sizeof CAR_LETTERS - 1 };

typedef struct Car {
    char letter;
    bool is_upright;
    uint32_t length, step;       /* in cells; a slide forwards adds `step` to each */
    uint32_t first_cell, places; /* its first cell at place 0, and how many places the walls leave it */
    uint32_t lane, lane_length;  /* its row, or its column if it is upright; and the cells of that */
    uint32_t offset;             /* the cells of the lane before first_cell */
    uint32_t word, shift, mask;  /* of its place in a key */
} Car;

/* The car that is to reach an edge. */
typedef struct Goal {
    const Car *car; /* NULL if the text leaves that unclear */
    int way;        /* 1 for the right or the bottom, -1 for the left or the top */
    bool is_named;  /* as in `cars(X):` */
} Goal;

typedef struct Lot {
    Rect rect;
    const char *marks; /* per cell, at the start */
    Car cars[MOST_CARS];
    size_t car_count, key_words;
    uint64_t start[MOST_CARS];
    Goal goal;
} Lot;

/* Reads and checks a text such as `cars(X):...`, in its parts: what stands between `cars` and the colon, and
 * the picture. */
bool lot_parse(Job *job, Rect rect, Span goal, Span picture, Lot *lot);

/* A position of the lot as a picture that reads back, with that character between its rows. */
void lot_print(Text *text, const Lot *lot, const uint64_t *key, char separator);

/* Fails if the goal is unclear. */
bool lot_require_goal(Job *job, const Lot *lot);

static inline bool mark_is_wall(char mark) { return mark == '#' || mark == 'x'; }

static inline uint32_t car_place(const Car *car, const uint64_t *key) {
    return (uint32_t)(key[car->word] >> car->shift) & car->mask;
}
static inline uint32_t car_cell(const Car *car, uint32_t place) {
    return car->first_cell + place * car->step;
}

/* How many cells of its lane lie before the car. */
static inline uint32_t car_offset(const Car *car, const uint64_t *key) {
    return car->offset + car_place(car, key);
}

/* By that many cells, forwards or back. */
static inline void car_slide(const Car *car, int64_t distance, uint64_t *key) {
    key[car->word] += (uint64_t)distance << car->shift;
}

/* How far the walls let the car go from this position: forwards for a `way` of 1, and back for -1. */
static inline uint32_t car_room(const Car *car, const uint64_t *key, int way) {
    return way > 0 ? car->places - 1 - car_place(car, key) : car_place(car, key);
}

/* The same, among the other cars. */
uint32_t lot_room(const Lot *lot, const uint64_t *key, const Car *car, int way);

/* The positions that cars can reach, by breadth-first search. A level holds those that take 0 steps, then 1,
 * and so on. A step is either a slide of one cell, or a move of any length.
 *
 * This is frontier search (Korf, Zhang, Thayer and Hohwald, 2005): only two levels are ever held. Each
 * position remembers the ways that lead back to the level before, a bit for each, and goes only the others.
 * Those bits are the position's "count" in a HashTable, which adds them up as it merges, so none may come
 * twice:
 *
 * - A slide changes the parity of the sum of the places, so it never leads to its own level.
 * - A move may. So a car stops short of any position in its level, which then makes the moves beyond. */

/* Slide 2 * car goes back, and 2 * car + 1 forwards. */
static inline int slide_way(size_t slide) { return slide % 2 ? 1 : -1; }

typedef enum StepKind { BY_SLIDES, BY_MOVES } StepKind;

typedef struct CarSearch {
    const Lot *lot;
    StepKind kind;
    struct CarMasks *masks; /* only on a board of up to 64 cells; by car, and then by place */
    size_t masks_per_car;
    HashTable level, before;
    size_t steps;         /* that the level's positions take */
    uint64_t earlier;     /* positions in all the levels before it */
    uint64_t *successors; /* the next level, before it is merged */
    size_t capacity;
} CarSearch;

/* The first level is these positions, whose keys stand one after another. */
bool car_search_open(Job *job, const Lot *lot, StepKind kind, const uint64_t *keys, size_t count,
                     CarSearch *search);

/* False if no position takes more steps, and on an error. */
bool car_search_next(Job *job, CarSearch *search);

/* By slides, for a position after the first level: a slide that leads back, and where to in the
 * level before. */
size_t car_search_way_back(const CarSearch *search, size_t entry, size_t *parent);

/* The fewest moves that bring a lot's goal to its edge. A move slides one car any distance. These fail if the
 * goal is unclear. */

enum { NO_WAY = -1 };

/* From the start; or NO_WAY. Where there is a way, `solution` gets one as JSON, such as ["F+1","K-2"]. It may
 * be NULL, which saves memory. */
bool moves_find(Job *job, const Lot *lot, int64_t *moves, Text *solution);

/* Works them out for every position that the start can reach. */
bool moves_find_all(Job *job, const Lot *lot, HashTable *table);
int64_t moves_from(const HashTable *table, const uint64_t *key);
