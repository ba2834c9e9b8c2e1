#include "exact/field/range.h"

static bool read_bound(Span text, int32_t largest, int32_t *bound) {
    int64_t number = 0;
    if (!span_whole_number(text, &number) || number < 0 || number > largest) return false;
    *bound = (int32_t)number;
    return true;
}

RangeFault range_parse(Span text, int32_t largest, Range *range) {
    const char *dot = memchr(text.bytes, '.', text.length);
    size_t dots = dot ? (size_t)(dot - text.bytes) : text.length;
    if (dots + 1 >= text.length || text.bytes[dots + 1] != '.') {
        if (!read_bound(text, largest, &range->least)) return RANGE_BAD_NUMBER;
        range->most = range->least;
        return RANGE_IS_SOUND;
    }
    Span most = span_trim(span_slice(text, dots + 2, text.length));
    range->most = UNLIMITED;
    if (!read_bound(span_slice(text, 0, dots), largest, &range->least)) return RANGE_BAD_END;
    if (most.length == 0) return RANGE_IS_SOUND;
    if (most.bytes[0] == '.' || !read_bound(most, largest, &range->most)) return RANGE_BAD_END;
    return range->least <= range->most ? RANGE_IS_SOUND : RANGE_RUNS_BACKWARDS;
}
