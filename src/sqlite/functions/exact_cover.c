/* exact_cover and exact_cover_solutions. */
#include "cover/cover.h"
#include "sqlite/functions/functions.h"

bool argument_problem(Call *call, const Span *counted, ExactCover *cover) {
    Span items, options;
    return argument_json(call, 0, "items_json", &items) && argument_json(call, 1, "options_json", &options) &&
           exact_cover_parse(&call->job, items, options, counted, cover);
}

static bool exact_cover(Call *call, Big *solutions) {
    ExactCover cover;
    return argument_problem(call, NULL, &cover) && count_solutions(&call->job, &cover.problem, solutions);
}

const Scalar tiling_exact_scalars[] = {
    COUNTING_TWINS("exact_cover", 2, 2, exact_cover, ""),
    {0},
};

typedef struct Solutions {
    ExactCover cover;
    Lister lister;
} Solutions;

static bool start_solutions(Call *call, void *state) {
    Solutions *solutions = state;
    return argument_problem(call, NULL, &solutions->cover) &&
           lister_start(&call->job, &solutions->cover.problem, &solutions->lister);
}

static bool next_solution(Job *job, void *state) { return lister_next(job, &((Solutions *)state)->lister); }

static bool chosen_column(Job *job, void *state, int column UNUSED, sqlite3_context *context) {
    const Solutions *solutions = state;
    const Options *solution = &solutions->lister.solution;
    uint32_t *chosen = job_alloc(job, solution->count, sizeof *chosen);
    int64_t *numbers = job_alloc(job, solution->count, sizeof *numbers);
    size_t count = 0;
    if (!chosen || !numbers || !job_spend(job, 100 * solution->count)) return false;
    /* Each option that the user gave is a shape of its own. */
    for (size_t i = 0; i < solution->count; i++)
        if (solution->items[i].shape < solutions->cover.option_count)
            chosen[count++] = solution->items[i].shape + 1;
    sort_numbers(chosen, count);
    Text json = {.job = job};
    for (size_t i = 0; i < count; i++) numbers[i] = chosen[i];
    text_numbers(&json, numbers, count);
    return result_json(context, &json);
}

const TableFunction tiling_exact_tables[] = {
    {
        .name = "exact_cover_solutions",
        .columns = "ordinal INTEGER, chosen TEXT",
        .arguments = {"items_json", "options_json"},
        .required = 2,
        .numbering = NUMBERED_FROM_1,
        .state_bytes = sizeof(Solutions),
        .start = start_solutions,
        .next = next_solution,
        .column = chosen_column,
    },
    {0},
};
