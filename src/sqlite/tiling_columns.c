#include "sqlite/tiling_columns.h"

#include "grid/format/tiling.h"
#include "sqlite/results.h"

bool tiling_column(Job *job, const Field *field, const Placements *path, int column,
                   sqlite3_context *context) {
    enum { TILING = 1, PICTURE, PIECE_NAMES, PIECE_PICTURE };
    Tiling tiling;
    Text text = {.job = job};
    if (!tiling_of(job, field, path, &tiling)) return false;
    switch (column) {
    case TILING: tiling_print(&text, &tiling); return result_json(context, &text);
    case PICTURE: tiling_print_letters(&text, &tiling); return result_text(context, &text);
    case PIECE_NAMES: tiling_print_names(&text, &tiling); return result_json(context, &text);
    default: return tiling_print_kinds(&text, &tiling) && result_text(context, &text);
    }
}
