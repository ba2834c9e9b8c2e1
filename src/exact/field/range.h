/* How often an item may be used. */
#ifndef TILING_EXACT_FIELD_RANGE_H
#define TILING_EXACT_FIELD_RANGE_H

#include "base/span.h"

enum { UNLIMITED = -1 };

typedef struct Range {
    int32_t least, most; /* `most` may be UNLIMITED */
} Range;

static inline bool range_is_free(Range range) { return range.least == 0 && range.most == UNLIMITED; }
static inline bool ranges_equal(Range a, Range b) { return a.least == b.least && a.most == b.most; }

typedef enum RangeFault { RANGE_IS_SOUND, RANGE_BAD_NUMBER, RANGE_BAD_END, RANGE_RUNS_BACKWARDS } RangeFault;

/* Reads `3`, `0..1` or `2..`, with numbers up to `largest`. RANGE_BAD_END is a bad number beside the dots. */
RangeFault range_parse(Span text, int32_t largest, Range *range);

#endif
