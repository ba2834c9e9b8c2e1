/* Makes a component's incidence matrix. */
#include "exact/search/search.h"

typedef enum ItemKind { ITEM_PRIMARY, ITEM_SECONDARY, ITEM_RANGED, ITEM_FREE } ItemKind;

/* The component's items by their positions, and then the shared ones. */
typedef struct Numbering {
    const Problem *problem;
    Component component;
    uint32_t *numbers;
} Numbering;

static const uint32_t UNNUMBERED = UINT32_MAX;

static size_t place_count(const Problem *problem, Component component) {
    return (size_t)component.count + problem->item_count - problem->local_count;
}

static Range range_at(const Numbering *numbering, size_t place) {
    const Problem *problem = numbering->problem;
    Component component = numbering->component;
    uint32_t item = place < component.count ? component.items[place]
                                            : problem->local_count + (uint32_t)(place - component.count);
    return item < problem->primary_count ? (Range){1, 1} : *item_range(problem, item);
}

static ItemKind kind_of_range(Range range) {
    if (range.most == 1 && range.least == 1) return ITEM_PRIMARY;
    if (range.most == 1 && range.least == 0) return ITEM_SECONDARY;
    return range.least == 0 && range.most <= 0 ? ITEM_FREE : ITEM_RANGED;
}

static bool number_by_kind(Job *job, Numbering *numbering, Incidence *incidence) {
    size_t places = place_count(numbering->problem, numbering->component), count = 0;
    numbering->numbers = job_alloc(job, places, sizeof(uint32_t));
    incidence->ranges = job_alloc(job, places, sizeof(Range));
    if (!job_ok(job) || !job_fill(job, numbering->numbers, 0xFF, places * sizeof(uint32_t))) return false;
    for (ItemKind kind = ITEM_PRIMARY; kind < ITEM_FREE; kind++) {
        for (size_t place = 0; place < places; place++) {
            if (kind_of_range(range_at(numbering, place)) != kind) continue;
            if (kind == ITEM_RANGED)
                incidence->ranges[count - incidence->simple_count] = range_at(numbering, place);
            numbering->numbers[place] = (uint32_t)count++;
        }
        if (kind == ITEM_PRIMARY) incidence->primary_count = count;
        if (kind == ITEM_SECONDARY) incidence->simple_count = count;
    }
    incidence->item_count = count;
    incidence->primary_words = divide_up(incidence->primary_count, 64);
    incidence->item_words = divide_up(count, 64);
    return job_spend(job, 10 * places);
}

/* Each option is listed at its first item. Also counts their items. */
static bool list_component_options(Job *job, const Problem *problem, Component component, Options *list,
                                   size_t *uses) {
    for (size_t i = 0; i < component.count; i++) {
        uint32_t item = component.items[i];
        if (item >= problem->primary_count) continue;
        for (OptionCursor at = item_options(problem, item); options_next(&at);) {
            if (option_primary(problem, at.option, 0) != item || !option_is_affordable(problem, at.option))
                continue;
            *uses += option_item_count(problem, at.option);
            if (!options_add(job, list, at.option)) return false;
        }
        if (!job_spend(job, 4 * item_occurrences(problem, item))) return false;
    }
    return *uses < UINT32_MAX || job_out_of_memory(job);
}

static IncidenceRow write_row(const Numbering *numbering, Incidence *incidence, size_t row, uint32_t first) {
    const Problem *problem = numbering->problem;
    Option option = incidence->options[row];
    IncidenceRow written = {.first = first, .first_ranged = first, .end = first};
    written.repeats = (uint32_t)option_repeats(problem, option);
    for (size_t i = 0; i < option_item_count(problem, option); i++) {
        uint32_t item = option_item(problem, option, i);
        size_t place = item < problem->local_count ? component_position(numbering->component, item)
                                                   : numbering->component.count + item - problem->local_count;
        uint32_t number = numbering->numbers[place];
        if (number == UNNUMBERED) continue;
        incidence->items[written.end++] = number;
        if (number < incidence->simple_count) written.first_ranged++;
        incidence->row_items[row * incidence->item_words + number / 64] |= (uint64_t)1 << number % 64;
    }
    if (written.first_ranged < written.end) sort_numbers(incidence->items + first, written.end - first);
    /* Only a shared item can stand twice in an option. */
    size_t copies = problem->local_count < problem->item_count ? written.end - written.first_ranged : 1;
    incidence->most_copies = MAX(incidence->most_copies, copies);
    return written;
}

double incidence_bytes(const Problem *problem, Component component) {
    double rows = problem_is_explicit(problem) ? 0 : (double)component.count * problem->shape_count;
    for (size_t i = 0; problem_is_explicit(problem) && i < component.count; i++)
        for (OptionCursor at = item_options(problem, component.items[i]); options_next(&at);)
            rows += option_primary(problem, at.option, 0) == component.items[i];
    return rows * (64 + (double)place_count(problem, component) / 4);
}

bool incidence_make(Job *job, const Problem *problem, Component component, Incidence *incidence) {
    Numbering numbering = {problem, component};
    Options list = {0};
    size_t uses = 0, smallest = SIZE_MAX;
    *incidence = (Incidence){0};
    if (!number_by_kind(job, &numbering, incidence) ||
        !list_component_options(job, problem, component, &list, &uses))
        return false;
    size_t words = submatrix_words(list.count + 1);
    incidence->row_count = list.count;
    incidence->options = list.items;
    incidence->rows = job_zalloc(job, list.count + 1, sizeof(IncidenceRow));
    incidence->items = job_alloc(job, uses, sizeof(uint32_t));
    incidence->row_items =
        job_zalloc(job, size_product(list.count + 1, incidence->item_words), sizeof(uint64_t));
    incidence->whole.words = words;
    incidence->whole.columns = job_zalloc(job, size_product(incidence->item_count, words), sizeof(uint64_t));
    incidence->whole.rows = job_alloc(job, list.count + 1, sizeof(uint32_t));
    if (!job_ok(job)) return false;
    incidence->rows[list.count].repeats = 1;
    incidence->whole.rows[list.count] = (uint32_t)list.count;
    for (uint32_t row = 0; row < list.count; row++) {
        if (!job_spend(job, 10 * option_item_count(problem, list.items[row]))) return false;
        uint32_t first = row > 0 ? incidence->rows[row - 1].end : 0;
        incidence->rows[row] = write_row(&numbering, incidence, row, first);
        submatrix_add(incidence->whole, incidence, row, row);
        smallest = MIN(smallest, option_size(problem, list.items[row]));
    }
    incidence->most_depth = component.count / MAX(smallest, 1);
    return true;
}
