/* Makes the Schur complement a column at a time: one source is set to 1 and the others to 0, the equations
 * are solved line by line, and what arrives at the sinks is the column. That takes only additions. */
#include "squares/determinant/determinant.h"

/* The sign of an upright edge alternates along the subproblem's own cells in its upper row. Every tiling then
 * has the same sign in the determinant, whatever the holes. */
ChessCell chessboard_cell(Chessboard board, size_t position) {
    Component component = board.sub->component;
    Rect rect = board.sub->rect;
    uint32_t item = component.items[position], row = item / rect.width, column = item % rect.width;
    size_t above = row > 0 ? component_position(component, item - rect.width) : component.count;
    ChessCell cell = {.line = row - board.sub->bounds.top, .place = column - board.sub->bounds.left};
    cell.is_black = (row + column) % 2 == 0;
    if (above < component.count) cell.back = above % 2 ? -1 : 1;
    if (row + 1 < rect.height && component_position(component, item + rect.width) < component.count)
        cell.ahead = position % 2 ? -1 : 1;
    if (column > 0 && component_position(component, item - 1) < component.count) cell.left = 1;
    if (column + 1 < rect.width && component_position(component, item + 1) < component.count) cell.right = 1;
    return board.is_transposed ? cell_transposed(cell) : cell;
}

typedef struct Elimination {
    ChessCell *steps; /* line by line, the sources and then the black cells */
    size_t step_count;
    int64_t *values; /* for each place, and one more at both ends: its latest unknown, as signed digits */
    size_t value_digits;
} Elimination;

/* The cells that are no steps are sorted to the end. */
static bool list_steps(Job *job, Chessboard board, Elimination *work) {
    uint32_t last_rank = 2 * board.size.height, cells = board.sub->component.count;
    uint32_t *ranks = job_alloc(job, cells, sizeof *ranks);
    for (size_t i = 0; i < cells && job_spend(job, 10); i++) {
        ChessCell cell = chessboard_cell(board, i);
        ranks[i] = cell.is_black || cell_is_source(cell) ? 2 * cell.line + cell.is_black : last_rank;
    }
    const uint32_t *order = sort_by_key(job, NULL, ranks, cells, last_rank + 1);
    for (size_t i = 0; i < work->step_count && job_spend(job, 10); i++)
        work->steps[i] = chessboard_cell(board, order[i]);
    return job_ok(job);
}

/* One allocation holds all the entries, so that a board too large is refused before the work. */
static bool lay_out(Job *job, const Elimination *work, Schur *schur) {
    uint32_t rows = 0, columns = 0;
    for (size_t i = 0; i < work->step_count; i++) {
        ChessCell cell = work->steps[i];
        if (cell_is_source(cell)) schur->columns[columns++] = (SchurColumn){cell.line, rows};
        if (cell_is_sink(cell)) schur->rows[rows++] = (SchurRow){cell.line, columns};
        if (!job_spend(job, 2)) return false;
    }
    ASSERT(rows == schur->side && columns == schur->side);
    size_t digits = 0;
    for (SchurColumn *column = schur->columns; column < schur->columns + columns; column++) {
        column->first_digit = digits;
        for (size_t i = column->first_row; i < rows; i++)
            digits = size_sum(digits, schur_digits(schur->rows[i].line - column->line));
        if (!job_spend(job, 3 * schur->side)) return false;
    }
    schur->digits = job_alloc(job, digits, sizeof *schur->digits);
    return schur->digits != NULL;
}

/* Puts the unknown ahead of a black cell in the place of the one behind; for a sink, the equation's sum. */
static void solve_equation(ChessCell cell, int64_t *value, size_t stride, size_t digits) {
    const int64_t *left = value - stride, *right = value + stride;
    int64_t sign = cell.ahead ? -cell.ahead : 1, carry = 0;
    for (size_t i = 0; i < digits; i++) {
        int64_t sum = sign * (cell.back * value[i] + cell.left * left[i] + cell.right * right[i]) + carry;
        carry = (sum + SCHUR_BIAS) >> SCHUR_DIGIT_BITS;
        value[i] = sum - carry * (2 * SCHUR_BIAS);
    }
    ASSERT(carry == 0);
}

/* For the source at step `first`. */
static bool fill_column(Job *job, const Elimination *work, size_t first, size_t stride, uint64_t *entry) {
    ChessCell source = work->steps[first];
    if (!job_fill(job, work->values, 0, work->value_digits * sizeof(int64_t))) return false;
    work->values[(source.place + 1) * stride] = 1;
    size_t digits = schur_digits(0);
    for (size_t step = first + 1; step < work->step_count; step++) {
        ChessCell cell = work->steps[step];
        int64_t *value = work->values + (cell.place + 1) * stride;
        if (cell.line != work->steps[step - 1].line) digits = schur_digits(cell.line - source.line);
        if (cell.is_black) solve_equation(cell, value, stride, digits);
        if (cell_is_source(cell)) memset(value, 0, digits * sizeof *value);
        if (cell_is_sink(cell))
            for (size_t i = 0; i < digits; i++) *entry++ = (uint64_t)(value[i] + SCHUR_BIAS);
        if (!job_spend(job, 4 + 2 * digits)) return false;
    }
    return true;
}

bool schur_make(Job *job, Chessboard board, size_t side, double progress_share, Schur *schur) {
    *schur = (Schur){.side = side, .most_digits = schur_digits(board.size.height)};
    schur->rows = job_zalloc(job, side, sizeof(SchurRow));
    schur->columns = job_zalloc(job, side, sizeof(SchurColumn));
    Elimination work = {.step_count = board.sub->component.count / 2 + side,
                        .value_digits = size_product(board.size.width + 2, schur->most_digits)};
    work.values = job_alloc(job, work.value_digits, sizeof(int64_t));
    work.steps = job_alloc(job, work.step_count, sizeof(ChessCell));
    if (!job_ok(job) || !list_steps(job, board, &work) || !lay_out(job, &work, schur)) return false;
    for (size_t step = 0, column = 0; column < side && job_spend(job, 1); step++) {
        if (!cell_is_source(work.steps[step])) continue;
        job_report(job, progress_share * (double)column / (double)side);
        uint64_t *entries = schur->digits + schur->columns[column++].first_digit;
        if (!fill_column(job, &work, step, schur->most_digits, entries)) return false;
    }
    job_free(job, work.steps);
    job_free(job, work.values);
    return job_ok(job);
}
