/* Counts as integer sequences: boardcover_strip, boardcover_terms, boardcover_recurrence and tiling_bfile. */
#include "cover/cover.h"
#include "sqlite/functions/functions.h"

static bool boardcover_strip(Call *call, Big *tilings) {
    uint64_t height = 0, width = 0, modulus = 0;
    const PieceSet *pieces = NULL;
    return argument_exact(call, 0, "h", 0, &height) && argument_exact(call, 1, "w", 0, &width) &&
           argument_pieces(call, 2, SQUARE_GRID, &pieces) && argument_modulus(call, 3, &modulus) &&
           strips_count(&call->job, pieces, height, width, modulus, tilings);
}

/* An OEIS b-file has a line "n a(n)" for each term. A line that starts with a number is a term. */
static bool is_term(Span line) {
    return is_digit(line.bytes[0]) || (line.bytes[0] == '-' && line.length > 1 && is_digit(line.bytes[1]));
}

static bool read_index(Job *job, Span line, int64_t *index) {
    const char *blank = memchr(line.bytes, ' ', line.length);
    if (blank && span_whole_number(span_slice(line, 0, (size_t)(blank - line.bytes)), index)) return true;
    return JOB_REJECT(job, "%s is not 'n a(n)', with a space between them%s", span_quote(line).text,
                      memchr(line.bytes, '\t', line.length) ? "; a b-file has no tabs" : "");
}

/* Cuts the file before term n, which must be one of its terms or the next. */
static bool cut_before(Job *job, int64_t n, Span *file) {
    bool may_follow = true;
    Reader reader = reader_open(job, *file);
    for (Span line; reader_line(&reader, &line);) {
        int64_t index = 0;
        if (!is_term(line)) continue;
        if (!read_index(job, line, &index)) return job_blame_line(job, reader.line);
        if (index == n) {
            file->length = (size_t)(line.bytes - file->bytes);
            while (file->length > 0 && strchr(" \t", file->bytes[file->length - 1])) file->length--;
            return true;
        }
        may_follow = n > INT64_MIN && index == n - 1;
    }
    if (may_follow) return job_ok(job);
    return JOB_REJECT(job, "the file holds other terms: term %lld must be one of them, or the next",
                      (long long)n);
}

/* The result is a BLOB, so that writefile() gives UTF-8 whatever the database's encoding. */
static bool tiling_bfile(Call *call, sqlite3_context *context) {
    Job *job = &call->job;
    Span file, term;
    int64_t n = 0;
    Text text = {.job = job};
    if (!argument_text(call, 0, "file_text", &file) || !argument_whole(call, 1, "n", &n) ||
        !argument_text(call, 2, "term", &term) || !cut_before(job, n, &file))
        return false;
    text_append(&text, file);
    if (file.length > 0 && file.bytes[file.length - 1] != '\n') text_char(&text, '\n');
    if (term.length > 0) {
        text_format(&text, "%lld ", (long long)n);
        text_append(&text, term);
        text_char(&text, '\n');
    }
    if (!job_ok(job) || !job_admit_bytes(job, text.length)) return false;
    sqlite3_result_blob64(context, text_span(&text).bytes, text.length, SQLITE_TRANSIENT);
    return true;
}

const Scalar tiling_sequence_scalars[] = {
    COUNTING_TWINS("boardcover_strip", 2, 4, boardcover_strip, OR_MODULUS),
    {"tiling_bfile", 2, 3, PURE | TAKES_NULLS, tiling_bfile},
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

const TableFunction tiling_sequence_tables[] = {
    {"boardcover_terms", "ordinal INTEGER, tilings INTEGER", "tilings_text " HIDDEN_COUNT, STRIP_TABLE,
     .state_bytes = sizeof(Terms), .start = start_terms, .next = next_term, .column = term_column},
    {"boardcover_recurrence", "ordinal INTEGER, coefficient COLLATE tiling, holds_from INTEGER", STRIP_TABLE,
     .state_bytes = sizeof(Coefficients), .start = start_recurrence, .next = next_coefficient,
     .column = coefficient_column},
    {0},
};
