/* The frontier search over the positions of a lot; cars.h says how it works. */
#include "sliding/cars/cars.h"

/* A board of up to 64 cells is a bitboard. A car has at least two. */
enum { SMALL_BOARD_CELLS = 64, MOST_SMALL_CARS = SMALL_BOARD_CELLS / 2 };

/* The cells of a car at one place, and the cell that each of its two slides needs, or all if it has no such
 * slide. */
typedef struct CarMasks {
    uint64_t cells, needs[2];
} CarMasks;

static CarMasks masks_at(const Car *car, uint32_t place) {
    CarMasks masks = {.needs = {UINT64_MAX, UINT64_MAX}};
    for (uint32_t i = 0; i < car->length; i++) masks.cells |= (uint64_t)1 << car_cell(car, place + i);
    if (place > 0) masks.needs[0] = (uint64_t)1 << car_cell(car, place - 1);
    if (place + 1 < car->places) masks.needs[1] = (uint64_t)1 << car_cell(car, place + car->length);
    return masks;
}

static bool make_masks(Job *job, CarSearch *search) {
    const Lot *lot = search->lot;
    search->masks_per_car = MAX(lot->rect.height, lot->rect.width);
    search->masks = job_alloc(job, lot->car_count * search->masks_per_car, sizeof(CarMasks));
    for (size_t i = 0; search->masks && i < lot->car_count; i++)
        for (uint32_t place = 0; place < lot->cars[i].places; place++)
            search->masks[i * search->masks_per_car + place] = masks_at(&lot->cars[i], place);
    return search->masks != NULL;
}

bool car_search_open(Job *job, const Lot *lot, StepKind kind, const uint64_t *keys, size_t count,
                     CarSearch *search) {
    HashTable empty = {lot->key_words, .limbs = MAX(divide_up(2 * lot->car_count, 64), 1)};
    *search = (CarSearch){lot, kind, .level = empty, .before = empty};
    for (size_t i = 0, entry = 0; i < count; i++)
        if (!hash_number(job, &search->level, keys + i * lot->key_words, &entry) || !job_spend(job, 30))
            return false;
    bool is_small = rect_cells(lot->rect) <= SMALL_BOARD_CELLS && lot->key_words == 1;
    return !is_small || make_masks(job, search);
}

/* The slides that can be made, a bit for each. No branch depends on the position. */
static uint64_t open_on_small_board(const CarSearch *search, uint64_t key) {
    const Car *cars = search->lot->cars;
    const CarMasks *masks[MOST_SMALL_CARS];
    size_t count = search->lot->car_count;
    uint64_t taken = 0, open = 0;
    for (size_t i = 0; i < count; i++) {
        masks[i] = &search->masks[i * search->masks_per_car + (key >> cars[i].shift & cars[i].mask)];
        taken |= masks[i]->cells;
    }
    for (size_t i = count; i-- > 0;) {
        uint64_t back = !(masks[i]->needs[0] & taken), forwards = !(masks[i]->needs[1] & taken);
        open = open << 2 | forwards << 1 | back;
    }
    return open;
}

/* This and the next write the entries that follow from one, and return where they end. An entry is a key, and
 * then the bits of the slides that lead back. */
static uint64_t *slide_on_small_board(const CarSearch *search, const uint64_t *entry, uint64_t *out) {
    for (uint64_t open = open_on_small_board(search, entry[0]) & ~entry[1]; open; open &= open - 1) {
        size_t slide = (size_t)__builtin_ctzll(open);
        *out++ = entry[0] + ((uint64_t)(int64_t)slide_way(slide) << search->lot->cars[slide / 2].shift);
        *out++ = (uint64_t)1 << (slide ^ 1);
    }
    return out;
}

static uint64_t *step_on_any_board(const CarSearch *search, const uint64_t *entry, uint64_t *out) {
    const Lot *lot = search->lot;
    size_t words = lot->key_words, limbs = search->level.limbs;
    uint64_t open = search->masks ? open_on_small_board(search, entry[0]) : UINT64_MAX;
    for (size_t slide = 0; slide < 2 * lot->car_count; slide++) {
        const Car *car = &lot->cars[slide / 2];
        size_t bit = slide % 64;
        /* A car that has just moved could have gone on to any of its places, so both its ways are out. */
        uint64_t ways = search->kind == BY_MOVES ? (uint64_t)3 << (bit / 2 * 2) : (uint64_t)1 << bit;
        if ((entry[words + slide / 64] & ways) || !(open >> bit & 1)) continue;
        uint32_t room = lot_room(lot, entry, car, slide_way(slide));
        if (search->kind == BY_SLIDES) room = MIN(room, 1);
        for (int64_t cells = 1; cells <= room; cells++, out += words + limbs) {
            memcpy(out, entry, words * sizeof *out);
            car_slide(car, cells * slide_way(slide), out);
            if (search->kind == BY_MOVES && hash_find(&search->level, out) < search->level.count) break;
            memset(out + words, 0, limbs * sizeof *out);
            out[words + slide / 64] = (uint64_t)1 << (bit ^ 1);
        }
    }
    return out;
}

/* From any one position. */
static size_t most_steps(const CarSearch *search) {
    size_t steps = 0;
    for (size_t i = 0; i < search->lot->car_count; i++)
        steps += search->kind == BY_MOVES ? search->lot->cars[i].places : 2;
    return steps;
}

bool car_search_next(Job *job, CarSearch *search) {
    HashTable done = search->level;
    size_t stride = done.key_words + done.limbs;
    size_t room = most_steps(search) * stride + 1;
    size_t cars = search->lot->car_count, used = 0;
    bool is_quick = search->masks && search->kind == BY_SLIDES;
    size_t work = 10 + (is_quick ? 3 * cars : 4 * cars * cars + room);
    for (size_t entry = 0; entry < done.count; entry++) {
        if (!JOB_RESERVE(job, search->successors, search->capacity, used + room) || !job_spend(job, work))
            return false;
        uint64_t *out = search->successors + used;
        out = is_quick ? slide_on_small_board(search, hash_key(&done, entry), out)
                       : step_on_any_board(search, hash_key(&done, entry), out);
        used = (size_t)(out - search->successors);
    }
    if (used == 0) return false;
    SWAP(search->level, search->before);
    search->steps++;
    search->earlier += done.count;
    return hash_reset(job, &search->level, used / stride, done.limbs) &&
           hash_merge(job, &search->level, search->successors, used / stride, done.limbs);
}

size_t car_search_way_back(const CarSearch *search, size_t entry, size_t *parent) {
    const uint64_t *own = hash_key(&search->level, entry), *back = own + search->level.key_words;
    size_t slide = back[0] ? (size_t)__builtin_ctzll(back[0]) : 64 + (size_t)__builtin_ctzll(back[1]);
    uint64_t key[MOST_CARS];
    memcpy(key, own, search->level.key_words * sizeof *key);
    car_slide(&search->lot->cars[slide / 2], slide_way(slide), key);
    *parent = hash_find(&search->before, key);
    return slide;
}
