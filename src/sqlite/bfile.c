/* tiling_bfile: an OEIS b-file, which has a line "n a(n)" for each term. */
#include "base/text.h"
#include "sqlite/arguments.h"
#include "sqlite/scalar.h"

/* Cuts the file before term n, which must be one of its terms or the next. */
static bool cut_before(Job *job, int64_t n, Span *file) {
    bool has_terms = false, has_previous = false;
    for (size_t at = 0, end = 0; at < file->length && job_spend(job, 50); at = end + 1) {
        const char *line_end = memchr(file->bytes + at, '\n', file->length - at);
        end = line_end ? (size_t)(line_end - file->bytes) : file->length;
        const char *blank = memchr(file->bytes + at, ' ', end - at);
        int64_t index = 0;
        if (!blank || !span_whole_number(span_slice(*file, at, (size_t)(blank - file->bytes)), &index))
            continue;
        if (index == n) {
            file->length = at;
            return true;
        }
        has_terms = true;
        has_previous = n > INT64_MIN && index == n - 1;
    }
    return has_previous || !has_terms
               ? job_ok(job)
               : JOB_REJECT(job, "the file holds other terms: term %lld must be one of them, or the next",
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
        char index[24];
        text_string(&text, sqlite3_snprintf(sizeof index, index, "%lld ", (long long)n));
        text_append(&text, term);
        text_char(&text, '\n');
    }
    if (!job_ok(job) || !job_admit_bytes(job, text.length)) return false;
    sqlite3_result_blob64(context, text_span(&text).bytes, text.length, SQLITE_TRANSIENT);
    return true;
}

const Scalar tiling_bfile_scalars[] = {
    {"tiling_bfile", 2, 3, PURE | TAKES_NULLS, tiling_bfile},
    {0},
};
