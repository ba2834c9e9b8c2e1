#include "squares/pack/filler.h"

#include "squares/find/finder.h"

/* No two shapes may be equal, so a monomino that the set has already gets the extra supply. */
static bool add_fillers(Job *job, const Field *field, uint32_t fillers, PieceSet *set, size_t *filler) {
    const PieceSet *own = field->scene->pieces;
    Piece *pieces = job_zalloc(job, own->piece_count + 1, sizeof *pieces);
    Shape *shapes = job_alloc(job, own->shape_count + 1, sizeof *shapes);
    if (!pieces || !shapes) return false;
    memcpy(pieces, own->pieces, own->piece_count * sizeof *pieces);
    memcpy(shapes, own->shapes, own->shape_count * sizeof *shapes);
    shapes[own->shape_count] = (Shape){(uint16_t)own->piece_count, 1, shape_of_one_cell()->cell};
    *filler = pieces_find(own, &shapes[own->shape_count]);
    bool is_new = *filler == own->shape_count && fillers > 0;
    *set = (PieceSet){pieces, shapes, own->piece_count + is_new, own->shape_count + is_new, own->lattice};
    Range *monominoes = &pieces[shapes[*filler].piece].supply;
    if (monominoes->most != UNLIMITED) monominoes->most += (int32_t)fillers;
    return true;
}

static bool drop_fillers(Job *job, const Field *field, size_t filler, const Placements *tiling,
                         Standing *standing) {
    int32_t own = filler < field->scene->pieces->shape_count
                      ? field->ranges[field->scene->pieces->shapes[filler].piece].most
                      : 0;
    uint32_t gaps = 0;
    standing->laid.count = 0;
    for (size_t i = 0; i < tiling->count; i++) {
        bool is_monomino = tiling->items[i].shape == filler;
        if (is_monomino && own == 0) {
            gaps++;
        } else if (!placements_add(job, &standing->laid, tiling->items[i]) || !job_spend(job, 5)) {
            return false;
        }
        own -= is_monomino && own > 0;
    }
    standing->gaps = gaps;
    return true;
}

bool filler_run(Job *job, const Field *field, uint64_t work, uint64_t stream, Standing *standing) {
    if (field->scene->pieces->shape_count == PIECES_MOST_SHAPES ||
        !pieces_are_connected(field->scene->pieces))
        return true;
    JobMark mark = job_mark(job);
    PieceSet set;
    Puzzle puzzle = {{field->scene->grid, field->is_open, field->scene->space}, &set};
    Field filled;
    Placements tiling = {0};
    Outcome outcome;
    size_t filler;
    if (!add_fillers(job, field, standing->bound, &set, &filler) || !scene_open(job, &puzzle, &filled) ||
        !scene_fit(job, &filled) || !finder_run(job, &filled, work, stream, &tiling, &outcome))
        return false;
    if (outcome == OUTCOME_FOUND) return drop_fillers(job, field, filler, &tiling, standing);
    job_rewind(job, mark);
    return true;
}
