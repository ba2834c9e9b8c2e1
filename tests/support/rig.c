#include "support/rig.h"

#include <float.h>

#include "exact/sweep/sparse.h"
#include "support/check.h"
#include "support/plain_job.h"

static bool list_placements(Rig *rig) {
    const Field *field = &rig->field;
    for (Placement at = {0, 0}; at.anchor < grid_cells(field->grid); at.anchor++) {
        for (at.shape = 0; at.shape < field->pieces->shape_count; at.shape++) {
            uint32_t cells[PIECE_MOST_CELLS];
            size_t size = field_size(field, at);
            for (size_t i = 0; i < size; i++) cells[i] = field_cell(field, at, size - 1 - i);
            if (field_fits(field, at))
                listing_add(&rig->job, &rig->listing, cells, size, field_piece(field, at), 1);
        }
    }
    return field_list(&rig->job, &rig->field, &rig->listing);
}

void rig_open(Rig *rig, const Drawing *board, const char *pieces, size_t helper_threads, bool is_listed) {
    Job *job = &rig->job;
    Parts parts;
    plain_job_open(job, helper_threads);
    snprintf(rig->subject, sizeof rig->subject, "%s on %s%s", pieces, drawing_text(board),
             is_listed ? ", listed" : "");
    rig->puzzle = (Puzzle){.pieces = &rig->pieces};
    rig->listing = (Listing){0};
    if (!pieces_parse(job, span_of(pieces), false, &rig->pieces) ||
        !board_parse(job, (Grid){(uint32_t)board->h, (uint32_t)board->w}, span_of(drawing_text(board)),
                     &rig->puzzle.board) ||
        !field_open(job, &rig->puzzle, &rig->field) || !field_fit(job, &rig->field) ||
        (is_listed && !list_placements(rig)) || !parts_find(job, &rig->field, &parts) ||
        !task_open(job, &rig->field, parts, &rig->task))
        abort();
}

const char *rig_digits(Rig *rig, Product *product) {
    Big count;
    Text text = {.job = &rig->job};
    if (product_finish(&rig->job, product, &count)) big_print(&text, count);
    text_char(&text, '\0');
    return job_ok(&rig->job) ? text.bytes : rig->job.failure.message;
}

const char *rig_sparse(Rig *rig, const uint32_t *order) {
    Plan plan;
    Product product;
    product_start(&product);
    if (plan_make(&rig->job, &rig->field, rig->task.part, order, &plan))
        sparse_count(&rig->job, &plan, &product);
    return rig_digits(rig, &product);
}

const char *rig_engine(Rig *rig, const Engine *engine) {
    Bid bid = {0};
    Product product;
    product_start(&product);
    if (engine->bid(&rig->job, &rig->task, DBL_MAX, &bid) && !bid.is_made) return NULL;
    if (job_ok(&rig->job)) engine->count(&rig->job, &rig->task, &bid, &product);
    return rig_digits(rig, &product);
}

void rig_expect(const Rig *rig, const char *method, const char *want, const char *got) {
    check(strcmp(want, got) == 0, "%s, %s: want %s, got %s", method, rig->subject, want, got);
}
