#include "domino/cars/lot.h"

#include "grid/model/picture.h"

static bool reject_car(Job *job, const Lot *lot, char letter, uint32_t cell, const char *cause) {
    return JOB_REJECT(job, "car %c %s, at " CELL_FORMAT, letter, cause, CELL_ARGUMENTS(lot->grid, cell));
}

/* Adds the car whose first cell this is, with its bits in the key. */
static void add_car(Lot *lot, uint32_t cell, uint32_t *bits_used) {
    uint32_t width = lot->grid.width;
    char letter = lot->marks[cell];
    bool is_upright = cell % width + 1 == width || lot->marks[cell + 1] != letter;
    Car car = {letter, is_upright, 1, is_upright ? width : 1};
    uint32_t before = is_upright ? cell / width : cell % width, lane = is_upright ? lot->grid.height : width,
             back = 0, ahead = 0;
    while (before + car.length < lane && lot->marks[cell + car.length * car.step] == letter) car.length++;
    while (back < before && !mark_is_wall(lot->marks[cell - (back + 1) * car.step])) back++;
    while (before + car.length + ahead < lane &&
           !mark_is_wall(lot->marks[cell + (car.length + ahead) * car.step]))
        ahead++;
    car.first_cell = cell - back * car.step;
    car.places = back + ahead + 1;
    uint32_t bits = MAX(bit_length(car.places - 1), 1);
    if (*bits_used % 64 + bits > 64) *bits_used += 64 - *bits_used % 64;
    car.word = *bits_used / 64;
    car.shift = *bits_used % 64;
    car.mask = (1U << bits) - 1;
    *bits_used += bits;
    car_slide(&car, back, lot->start);
    lot->cars[lot->car_count++] = car;
}

static bool car_covers(const Car *car, const uint64_t *key, uint32_t cell) {
    uint32_t beyond_first = cell - car_cell(car, car_place(car, key));
    return beyond_first < car->length * car->step && beyond_first % car->step == 0;
}

bool lot_parse(Job *job, Grid grid, Span picture, Lot *lot) {
    static const PictureRules rules = {
        "dominoes_json", CAR_LETTERS ".o#x",
        "a picture of cars in letters, with '.' or 'o' for an empty cell and '#' or 'x' for a wall", "nm"};
    const Car *car_of[128] = {NULL};
    uint32_t bits_used = 0;
    *lot = (Lot){grid};
    if (!picture_read(job, &rules, space_flat(grid), picture, &lot->marks)) return false;
    for (uint32_t cell = 0; cell < grid_cells(grid) && job_spend(job, 6); cell++) {
        char mark = lot->marks[cell];
        if (mark == '.' || mark == 'o' || mark_is_wall(mark)) continue;
        if (!car_of[(int)mark]) {
            car_of[(int)mark] = &lot->cars[lot->car_count];
            add_car(lot, cell, &bits_used);
        }
        if (car_of[(int)mark]->length < 2)
            return reject_car(job, lot, mark, cell, "is not a straight piece of two cells or more");
        if (!car_covers(car_of[(int)mark], lot->start, cell))
            return reject_car(job, lot, mark, cell, "is not one straight piece");
    }
    lot->key_words = MAX(divide_up(bits_used, 64), 1);
    return job_ok(job);
}

/* A car's box, as the first and last of its cells along the rows and the columns. */
typedef struct CarBox {
    int64_t first[2], last[2];
} CarBox;

static CarBox box_of_car(const Lot *lot, const Car *car, const uint64_t *key) {
    uint32_t cell = car_cell(car, car_place(car, key));
    CarBox box = {{cell % lot->grid.width, cell / lot->grid.width},
                  {cell % lot->grid.width, cell / lot->grid.width}};
    box.last[car->is_upright] += car->length - 1;
    return box;
}

uint32_t lot_room(const Lot *lot, const uint64_t *key, size_t car, int way, uint32_t most) {
    const Car *own = &lot->cars[car];
    uint32_t place = car_place(own, key);
    int64_t room = MIN(way > 0 ? own->places - 1 - place : place, most);
    CarBox box = box_of_car(lot, own, key);
    size_t along = own->is_upright, across = !along;
    for (size_t i = 0; i < lot->car_count && room > 0; i++) {
        CarBox other = box_of_car(lot, &lot->cars[i], key);
        int64_t gap =
            (way > 0 ? other.first[along] - box.last[along] : box.first[along] - other.last[along]) - 1;
        if (gap >= 0 && other.first[across] <= box.first[across] && box.first[across] <= other.last[across])
            room = MIN(room, gap);
    }
    return (uint32_t)room;
}

char *lot_marks(Job *job, const Lot *lot, const uint64_t *key) {
    char *marks = job_alloc(job, grid_cells(lot->grid), 1);
    for (size_t cell = 0; marks && cell < grid_cells(lot->grid) && job_spend(job, 1); cell++)
        marks[cell] = mark_is_wall(lot->marks[cell]) ? '#' : '.';
    for (const Car *car = lot->cars; marks && car < lot->cars + lot->car_count; car++)
        for (uint32_t i = 0; i < car->length; i++)
            marks[car_cell(car, car_place(car, key) + i)] = car->letter;
    return job_ok(job) ? marks : NULL;
}
