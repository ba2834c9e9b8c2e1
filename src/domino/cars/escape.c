/* A breadth-first search. A position's "count" in the Layer is the number of the position that it came
 * from. */
#include "domino/cars/escape.h"

#include "domino/cars/wave.h"

/* NULL unless A lies along a row, with no wall to its right. */
static const Car *find_car_a(const Lot *lot) {
    for (const Car *car = lot->cars; car < lot->cars + lot->car_count; car++)
        if (car->letter == 'A' && !car->is_upright &&
            (car_cell(car, car->places - 1) + car->length) % lot->grid.width == 0)
            return car;
    return NULL;
}

static bool add_moves_from(Job *job, const Lot *lot, Layer *seen, size_t from) {
    uint64_t key[MOST_CARS];
    for (size_t slide = 0; slide < 2 * lot->car_count; slide++) {
        int way = slide_way(slide);
        memcpy(key, layer_key(seen, from), lot->key_words * sizeof *key);
        for (uint32_t room = lot_room(lot, key, slide / 2, way, UINT32_MAX); room > 0; room--) {
            size_t known = seen->count, entry = 0;
            car_slide(&lot->cars[slide / 2], way, key);
            if (!layer_number(job, seen, key, &entry) || !job_spend(job, 30)) return false;
            if (entry == known) layer_key(seen, entry)[lot->key_words] = from;
        }
    }
    return job_spend(job, 6 * lot->car_count * lot->car_count);
}

static void print_move(Text *json, const Lot *lot, const uint64_t *from, const uint64_t *to) {
    const Car *car = lot->cars;
    while (car_place(car, from) == car_place(car, to)) car++;
    uint32_t before = car_place(car, from), after = car_place(car, to);
    text_char(json, '"');
    text_char(json, car->letter);
    text_char(json, after > before ? '+' : '-');
    text_number(json, MAX(before, after) - MIN(before, after));
    text_char(json, '"');
}

/* Turns the links from `last` back to the start around, and then follows them. */
static bool print_solution(const Lot *lot, Layer *seen, size_t last, Escape *escape) {
    size_t next = last, words = lot->key_words;
    for (size_t at = last;; escape->moves++) {
        size_t parent = (size_t)layer_key(seen, at)[words];
        layer_key(seen, at)[words] = next;
        if (at == 0) break;
        next = at;
        at = parent;
    }
    text_char(&escape->solution, '[');
    for (size_t at = 0; at != last && job_spend(escape->solution.job, 100); at = next) {
        next = (size_t)layer_key(seen, at)[words];
        if (at > 0) text_char(&escape->solution, ',');
        print_move(&escape->solution, lot, layer_key(seen, at), layer_key(seen, next));
    }
    text_char(&escape->solution, ']');
    escape->is_possible = true;
    return job_ok(escape->solution.job);
}

bool escape_find(Job *job, const Lot *lot, Escape *escape) {
    const Car *car = find_car_a(lot);
    Layer seen = {lot->key_words, 1};
    size_t entry = 0;
    *escape = (Escape){.solution.job = job};
    if (!car) return true;
    if (!layer_number(job, &seen, lot->start, &entry)) return false;
    /* Each position is tested as soon as it is known, which spares the moves from a whole wave. */
    for (size_t from = 0; from < seen.count; from++) {
        for (; entry < seen.count; entry++)
            if (car_place(car, layer_key(&seen, entry)) + 1 == car->places)
                return print_solution(lot, &seen, entry, escape);
        if (!add_moves_from(job, lot, &seen, from)) return false;
    }
    return true;
}
