#include "domino/cars/wave.h"

static bool make_berths(Job *job, Waves *waves) {
    const Lot *lot = waves->lot;
    uint32_t most_places = 1;
    for (size_t i = 0; i < lot->car_count; i++) most_places = MAX(most_places, lot->cars[i].places);
    waves->berths_per_car = most_places;
    waves->berths = job_zalloc(job, lot->car_count * most_places + 1, sizeof(Berth));
    for (size_t i = 0; waves->berths && i < lot->car_count; i++) {
        const Car *car = &lot->cars[i];
        for (uint32_t place = 0; place < car->places; place++) {
            Berth *berth = &waves->berths[i * most_places + place];
            for (uint32_t cell = 0; cell < car->length; cell++)
                berth->cells |= (uint64_t)1 << car_cell(car, place + cell);
            berth->needs[0] = place > 0 ? (uint64_t)1 << car_cell(car, place - 1) : UINT64_MAX;
            berth->needs[1] =
                place + 1 < car->places ? (uint64_t)1 << car_cell(car, place + car->length) : UINT64_MAX;
        }
    }
    return waves->berths != NULL;
}

bool waves_open(Job *job, const Lot *lot, Waves *waves) {
    size_t limbs = MAX(divide_up(2 * lot->car_count, 64), 1), entry = 0;
    *waves = (Waves){lot, .wave = {lot->key_words, limbs}, .before = {lot->key_words, limbs}};
    bool is_small = grid_cells(lot->grid) <= 64 && lot->key_words == 1;
    return (!is_small || make_berths(job, waves)) && layer_number(job, &waves->wave, lot->start, &entry);
}

/* Writes the positions that follow from the entry, and returns where they end. No branch depends on the
 * position. */
static uint64_t *slide_on_small_board(const Waves *waves, const uint64_t *entry, uint64_t *out) {
    const Car *cars = waves->lot->cars;
    const Berth *berths[MOST_SMALL_CARS];
    size_t count = waves->lot->car_count;
    uint64_t key = entry[0], taken = 0, open = 0;
    for (size_t i = 0; i < count; i++) {
        berths[i] = &waves->berths[i * waves->berths_per_car + (key >> cars[i].shift & cars[i].mask)];
        taken |= berths[i]->cells;
    }
    for (size_t i = count; i-- > 0;)
        open = 4 * open + (uint64_t)2 * !(berths[i]->needs[1] & taken) + !(berths[i]->needs[0] & taken);
    for (open &= ~entry[1]; open; open &= open - 1) {
        size_t slide = (size_t)__builtin_ctzll(open);
        *out++ = key + ((uint64_t)(int64_t)slide_way(slide) << cars[slide / 2].shift);
        *out++ = (uint64_t)1 << (slide ^ 1);
    }
    return out;
}

static uint64_t *slide_on_any_board(const Waves *waves, const uint64_t *entry, uint64_t *out) {
    const Lot *lot = waves->lot;
    size_t words = lot->key_words, limbs = waves->wave.limbs;
    for (size_t slide = 0; slide < 2 * lot->car_count; slide++) {
        if (entry[words + slide / 64] >> slide % 64 & 1 ||
            lot_room(lot, entry, slide / 2, slide_way(slide), 1) == 0)
            continue;
        memcpy(out, entry, words * sizeof *out);
        memset(out + words, 0, limbs * sizeof *out);
        car_slide(&lot->cars[slide / 2], slide_way(slide), out);
        out[words + slide / 64] = (uint64_t)1 << (slide ^ 1) % 64;
        out += words + limbs;
    }
    return out;
}

bool waves_next(Job *job, Waves *waves) {
    Layer done = waves->wave;
    size_t stride = done.key_words + done.limbs, cars = waves->lot->car_count, used = 0;
    for (size_t entry = 0; entry < done.count; entry++) {
        size_t most = used + 2 * cars * stride + 1;
        if (most > waves->made_capacity)
            waves->made = job_grow(job, waves->made, &waves->made_capacity, most, sizeof(uint64_t));
        if (!waves->made || !job_spend(job, 10 + cars * (waves->berths ? 3 : 6 * cars))) return false;
        uint64_t *out = waves->made + used;
        out = waves->berths ? slide_on_small_board(waves, layer_key(&done, entry), out)
                            : slide_on_any_board(waves, layer_key(&done, entry), out);
        used = (size_t)(out - waves->made);
    }
    if (used == 0) return false;
    waves->wave = waves->before;
    waves->before = done;
    waves->slides++;
    waves->earlier += done.count;
    return layer_reset(job, &waves->wave, used / stride, done.limbs) &&
           layer_merge(job, &waves->wave, waves->made, used / stride, done.limbs);
}

size_t waves_way_back(const Waves *waves, size_t entry, size_t *parent) {
    const uint64_t *own = layer_key(&waves->wave, entry), *back = own + waves->wave.key_words;
    size_t slide = back[0] ? (size_t)__builtin_ctzll(back[0]) : 64 + (size_t)__builtin_ctzll(back[1]);
    uint64_t key[MOST_CARS];
    memcpy(key, own, waves->wave.key_words * sizeof *key);
    car_slide(&waves->lot->cars[slide / 2], slide_way(slide), key);
    *parent = layer_find(&waves->before, key);
    return slide;
}
