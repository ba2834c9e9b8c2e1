/* boardcover_strip, boardcover_terms and boardcover_recurrence. */
#include "cover/cover.h"
#include "sqlite/functions/functions.h"

static bool boardcover_strip(Call *call, Big *tilings) {
    uint64_t height = 0, width = 0, modulus = 0;
    const PieceSet *pieces = NULL;
    return argument_exact(call, 0, "h", 0, &height) && argument_exact(call, 1, "w", 0, &width) &&
           argument_pieces(call, 2, SQUARE_GRID, &pieces) && argument_modulus(call, 3, &modulus) &&
           strips_count(&call->job, pieces, height, width, modulus, tilings);
}

const Scalar tiling_strip_scalars[] = {
    COUNTING_TWINS("boardcover_strip", 2, 4, boardcover_strip, OR_MODULUS),
    {0},
};

static bool start_terms(Call *call, void *state) {
    Terms *terms = state;
    return argument_exact(call, 0, "h", 1, &terms->height) &&
           argument_pieces(call, 1, SQUARE_GRID, &terms->pieces);
}

static bool next_term(Job *job, void *terms) { return terms_next(job, terms); }

static bool term_column(Job *job, void *terms, int column, sqlite3_context *context) {
    enum { ORDINAL, TILINGS, TILINGS_TEXT };
    const char *advice = column == TILINGS_TEXT ? ALWAYS_TEXT : "read the column tilings_text for TEXT";
    return result_count(job, context, ((const Terms *)terms)->tilings, advice);
}

typedef struct Coefficients {
    Recurrence recurrence;
    size_t row; /* counted from 1 */
} Coefficients;

static bool start_recurrence(Call *call, void *state) {
    uint64_t height = 0;
    const PieceSet *pieces = NULL;
    return argument_exact(call, 0, "h", 1, &height) && argument_pieces(call, 1, SQUARE_GRID, &pieces) &&
           strips_recurrence(&call->job, pieces, height, &((Coefficients *)state)->recurrence);
}

/* A strip with no tilings has the one coefficient 0. */
static bool next_coefficient(Job *job, void *state) {
    Coefficients *list = state;
    list->row++;
    return job_ok(job) && list->row <= MAX(list->recurrence.order, 1);
}

static bool coefficient_column(Job *job, void *state, int column, sqlite3_context *context) {
    enum { ORDINAL, COEFFICIENT, HOLDS_FROM };
    const Coefficients *list = state;
    if (column == HOLDS_FROM) return result_integer(context, list->recurrence.length);
    Integer number = list->recurrence.coefficients[list->row - 1];
    int64_t small = 0;
    if (big_to_int64(number.magnitude, &small))
        return result_value(job, context, value_integer(number.is_negative ? -small : small));
    Text text = {.job = job};
    if (number.is_negative) text_char(&text, '-');
    big_print(&text, number.magnitude);
    return result_text(context, &text);
}

#define STRIP_TABLE .arguments = {"h", "pieces"}, .required = 1, .numbering = NUMBERED_FROM_1

const TableFunction tiling_strip_tables[] = {
    {"boardcover_terms", "ordinal INTEGER, tilings INTEGER", "tilings_text " HIDDEN_COUNT, STRIP_TABLE,
     .state_bytes = sizeof(Terms), .start = start_terms, .next = next_term, .column = term_column},
    {"boardcover_recurrence", "ordinal INTEGER, coefficient COLLATE tiling, holds_from INTEGER", STRIP_TABLE,
     .state_bytes = sizeof(Coefficients), .start = start_recurrence, .next = next_coefficient,
     .column = coefficient_column},
    {0},
};
