/* The pieces that have names. */
#ifndef TILING_COVER_MODEL_CATALOG_H
#define TILING_COVER_MODEL_CATALOG_H

#include "base/span.h"

typedef struct NamedPiece {
    const char *name, *drawing;
    const char *mirror_name; /* of its mirror image, where turning alone does not give that */
    const char *family;
} NamedPiece;

/* Closed by an entry with no name. */
const NamedPiece *catalog_pieces(void);

#endif
