/* What dominoes and cars share: telling their forms apart, their reach, and their pictures in letters. */
#include "sliding/sliding.h"
#include "grid/board/board.h"

/* Reads dominoes from a picture in DOMINO_HALVES. */
static bool parse_halves(Job *job, Rect rect, Span text, Layout *layout) {
    static const PictureRules rules = {
        "dominoes_json", DOMINO_HALVES,
        "a JSON list of dominoes, a picture in L, R, U, D and '.', or one that starts with 'cars:'", "nm"};
    const char *marks = NULL;
    size_t holes = 0, count = 0, cells = rect_cells(rect);
    if (!picture_read(job, &rules, space_flat(rect), text, &marks) || !layout_start(job, rect, true, layout))
        return false;
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (!job_spend(job, 15)) return false;
        Direction direction = NOWHERE;
        while (DOMINO_HALVES[direction] != marks[cell]) direction++;
        if (direction == NOWHERE) {
            layout->hole = cell;
            holes++;
            continue;
        }
        layout->partner[cell] = (uint8_t)direction;
        char other_half = DOMINO_HALVES[opposite(direction)];
        if (!layout_has_cell_at(layout, cell, direction, 1) || marks[partner_of(layout, cell)] != other_half)
            return JOB_REJECT(
                job, "the %c at " CELL_FORMAT " is half a domino: it needs the other half, %c, beside it",
                marks[cell], CELL_ARGUMENTS(rect, cell), other_half);
        if (direction >= RIGHT) layout->first_ends[count++] = cell;
    }
    return holes == 1 ||
           JOB_REJECT(job,
                      "the picture has %zu empty cells, but dominoes leave exactly one; for any number, "
                      "write 'cars:' and give each piece a letter",
                      holes);
}

bool sliding_parse(Job *job, Rect rect, Span text, bool keep_order, Sliding *sliding) {
    enum { LONGEST_PREFIX = 60 }; /* ample for `cars(X bottom):`, with blanks */
    Span start = span_trim_start(text);
    sliding->lot = NULL;
    if (start.length == 0 || (!picture_is_listed(start) && (start.bytes[0] == '[' || start.bytes[0] == '{')))
        return layout_parse(job, rect, text, keep_order, &sliding->layout);
    const char *colon = memchr(start.bytes, ':', MIN(start.length, LONGEST_PREFIX));
    size_t cut = colon ? (size_t)(colon - start.bytes) : 0;
    size_t word = MIN(cut, strlen("cars"));
    if (!span_is(span_slice(start, 0, word), "cars")) return parse_halves(job, rect, start, &sliding->layout);
    sliding->lot = job_alloc(job, 1, sizeof(Lot));
    return sliding->lot && lot_parse(job, rect, span_trim(span_slice(start, word, cut)),
                                     span_slice(start, cut + 1, start.length), sliding->lot);
}

bool sliding_reach(Job *job, const Sliding *sliding, Reach *reach) {
    JobMark mark = job_mark(job);
    CarSearch search;
    if (!sliding->lot) return reach_find(job, &sliding->layout, reach);
    if (!car_search_open(job, sliding->lot, BY_SLIDES, sliding->lot->start, 1, &search)) return false;
    while (car_search_next(job, &search)) continue;
    *reach = (Reach){NULL, search.earlier + search.level.count, search.steps};
    return job_rewind(job, mark);
}

/* Where a step on the board leads in its image. From the middle of a 3x3 square, UP, LEFT, RIGHT and DOWN
 * lead to the cells 1, 3, 5 and 7. */
static Direction direction_oriented(Direction direction, unsigned orientation) {
    const Rect square = {3, 3};
    uint32_t cell = cell_oriented(point_of(square, 2 * direction - 1), square, orientation);
    return (Direction)((cell + 1) / 2);
}

static void print_halves(Text *text, const Layout *layout, unsigned orientation, char separator) {
    char letter_for[INT8_MAX + 1] = {[NOWHERE] = '.'};
    letter_for[(int)separator] = separator;
    for (Direction direction = UP; direction <= DOWN; direction++)
        letter_for[direction] = DOMINO_HALVES[direction_oriented(direction, orientation)];
    char *mark = rect_print(text, layout->rect, (const char *)layout->partner, orientation, separator);
    for (; mark && mark < text->bytes + text->length && job_spend(text->job, 2); mark++)
        *mark = letter_for[(int)*mark];
}

void layout_print_letters(Text *text, const Layout *layout) { print_halves(text, layout, 0, '\n'); }

/* A canonical picture is no higher than it is wide, unless it has a goal: that must leave on the right. */
static bool is_wide(Rect rect, unsigned orientation) {
    Rect image = rect_oriented(rect, orientation);
    return image.height <= image.width;
}

static bool leaves_right(Goal goal, unsigned orientation) {
    Direction forwards = goal.car->is_upright ? DOWN : RIGHT;
    return direction_oriented(goal.way > 0 ? forwards : opposite(forwards), orientation) == RIGHT;
}

static void print_dominoes_image(Text *text, const void *puzzle, unsigned orientation) {
    const Layout *layout = puzzle;
    if (is_wide(layout->rect, orientation)) print_halves(text, layout, orientation, '/');
}

/* The goal is A, and the others get their letters in reading order. They take X and A last, since either
 * would read back as a goal. */
static void print_cars_image(Text *text, const void *puzzle, unsigned orientation) {
    const Lot *lot = puzzle;
    const Car *goal = lot->goal.car;
    if (goal ? !leaves_right(lot->goal, orientation) : !is_wide(lot->rect, orientation)) return;
    const char *spare = "BCDEFGHIJKLMNOPQRSTUVWYZabcdefghijklmnpqrstuvwyzXA";
    char letter_for[INT8_MAX + 1] = {['.'] = '.', ['o'] = '.', ['#'] = '#', ['x'] = '#', ['/'] = '/'};
    if (goal) letter_for[(int)goal->letter] = 'A';
    text_string(text, goal && lot->car_count == MOST_CARS ? "cars(A):" : "cars:");
    char *mark = rect_print(text, lot->rect, lot->marks, orientation, '/');
    for (; mark && mark < text->bytes + text->length && job_spend(text->job, 2); mark++) {
        if (!letter_for[(int)*mark]) letter_for[(int)*mark] = *spare++;
        *mark = letter_for[(int)*mark];
    }
}

bool sliding_print_canonical(Text *text, const Sliding *sliding) {
    if (sliding->lot) return rect_print_least(text, print_cars_image, sliding->lot);
    return rect_print_least(text, print_dominoes_image, &sliding->layout);
}
