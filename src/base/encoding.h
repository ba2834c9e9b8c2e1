/* Turns the bytes of a file into UTF-8. */
#ifndef TILING_BASE_ENCODING_H
#define TILING_BASE_ENCODING_H

#include "base/job.h"
#include "base/span.h"

/* Converts UTF-16 of either byte order, known by its BOM or by the NULs beside its ASCII characters. Other
 * bytes stay as they are. */
bool encoding_to_utf8(Job *job, const char *name, Span *bytes);

#endif
