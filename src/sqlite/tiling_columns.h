/* The columns that show a tiling or a packing. */
#ifndef TILING_SQLITE_TILING_COLUMNS_H
#define TILING_SQLITE_TILING_COLUMNS_H

#include "exact/field/field.h"
#include "sqlite/call.h"

#define PIECE_COLUMNS "piece_names TEXT HIDDEN, piece_picture TEXT HIDDEN"

/* Shows the field's settled pieces and the path. Columns 1 to 4 are tiling, picture and PIECE_COLUMNS. */
bool tiling_column(Job *job, const Field *field, const Placements *path, int column,
                   sqlite3_context *context);

#endif
