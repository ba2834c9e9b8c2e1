/* Reads, checks and writes dominoes_json. domino_reach spends nearly all its time here. */
#include "base/json.h"
#include "sliding/dominoes/dominoes.h"

/* Dominoes in the usual form [a,b,c,d] are scanned this many at a time. */
enum { BATCH = 128 };

/* Steps through the dominoes of a list. */
typedef struct DominoReader {
    Json json;
    size_t count;      /* how many were read */
    int64_t number[4]; /* of the last, as the user wrote them */
    size_t batch_used, batch_size;
    uint32_t batch[BATCH][4];
} DominoReader;

static bool misshapen_domino(const DominoReader *reader) {
    return JOB_REJECT(reader->json.job,
                      "domino %zu is not [a,b,c,d], [[a,b],[c,d]] or an object with keys a, b, c and d",
                      reader->count);
}

static bool read_number(DominoReader *reader, JsonToken token, int64_t *number) {
    if (json_whole_number(&reader->json, token, number)) return true;
    if (token != JSON_NUMBER && token != JSON_STRING && token != JSON_WORD) return misshapen_domino(reader);
    return JOB_REJECT(reader->json.job, "domino %zu has %s, which is not a row or column number",
                      reader->count, span_quote(reader->json.value).text);
}

static bool expect(DominoReader *reader, JsonToken wanted) {
    return json_next(&reader->json) == wanted || misshapen_domino(reader);
}

/* Reads `count` numbers, of which `first` is the first, and the bracket after them. */
static bool read_numbers(DominoReader *reader, JsonToken first, int64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!read_number(reader, i == 0 ? first : json_next(&reader->json), &numbers[i])) return false;
    return expect(reader, JSON_CLOSE);
}

static bool read_list(DominoReader *reader) {
    JsonToken first = json_next(&reader->json);
    if (first != JSON_LIST) return read_numbers(reader, first, reader->number, 4);
    return read_numbers(reader, json_next(&reader->json), reader->number, 2) && expect(reader, JSON_LIST) &&
           read_numbers(reader, json_next(&reader->json), reader->number + 2, 2) &&
           expect(reader, JSON_CLOSE);
}

/* 0 to 3 for the keys a to d in either case, and more for any other. */
static unsigned key_index(const Json *json) {
    JobMark mark = job_mark(json->job);
    Span key;
    unsigned index = json_resolved(json, &key) && key.length == 1 ? (unsigned)(key.bytes[0] | 0x20) - 'a' : 4;
    job_rewind(json->job, mark);
    return index;
}

static bool read_object(DominoReader *reader) {
    Json *json = &reader->json;
    bool is_seen[4] = {false};
    size_t count = 0;
    for (; json_next(json) == JSON_KEY; count++) {
        unsigned key = key_index(json);
        if (key >= 4 || is_seen[key])
            return JOB_REJECT(json->job, "domino %zu has the key %s%s; the keys are a, b, c and d",
                              reader->count, span_quote(json->value).text, key < 4 ? " twice" : "");
        is_seen[key] = true;
        if (!read_number(reader, json_next(json), &reader->number[key])) return false;
    }
    return (count == 4 && job_ok(json->job)) || misshapen_domino(reader);
}

static bool read_any_form(DominoReader *reader) {
    JsonToken token = json_next(&reader->json);
    if (token == JSON_CLOSE) return false;
    reader->count++;
    if (token == JSON_LIST) return read_list(reader);
    return token == JSON_OBJECT ? read_object(reader) : misshapen_domino(reader);
}

/* False at the end of the list, and on an error. */
ALWAYS_INLINE bool next_domino(DominoReader *reader) {
    if (reader->batch_used == reader->batch_size) {
        reader->batch_used = 0;
        reader->batch_size = json_next_quads(&reader->json, reader->batch, BATCH);
        if (!job_spend(reader->json.job, 20 * reader->batch_size)) return false;
        if (reader->batch_size == 0) return read_any_form(reader);
    }
    for (int i = 0; i < 4; i++) reader->number[i] = reader->batch[reader->batch_used][i];
    reader->batch_used++;
    reader->count++;
    return true;
}

static bool open_list(Job *job, Span dominoes_json, DominoReader *reader) {
    reader->json = json_open(job, "dominoes_json", dominoes_json);
    reader->count = reader->batch_used = reader->batch_size = 0;
    return json_next(&reader->json) == JSON_LIST ||
           JOB_REJECT(job, "dominoes_json is not a JSON list, as in [[1,2,1,3]]");
}

/* The cell of end 0 or end 1. */
static size_t cell_of(Rect rect, const int64_t *number, size_t end) {
    return (size_t)(number[2 * end] - 1) * rect.width + (size_t)(number[2 * end + 1] - 1);
}

static bool on_board(Rect rect, const int64_t *number) {
    return (uint64_t)number[0] - 1 < rect.height && (uint64_t)number[1] - 1 < rect.width &&
           (uint64_t)number[2] - 1 < rect.height && (uint64_t)number[3] - 1 < rect.width;
}

static bool reject_off_board(Job *job, Rect rect, const int64_t *number, size_t serial) {
    size_t i = 0;
    while (i < 3 && (uint64_t)number[i] - 1 < (i % 2 ? rect.width : rect.height)) i++;
    const char *what = i % 2 ? "column" : "row";
    if (number[i] < 1)
        return JOB_REJECT(job, "domino %zu has %s %" PRId64 "; rows and columns count from 1", serial, what,
                          number[i]);
    bool swapped = on_board((Rect){rect.width, rect.height}, number);
    return JOB_REJECT(job, "domino %zu has %s %" PRId64 ", but %s is %u%s", serial, what, number[i],
                      i % 2 ? "m" : "n", i % 2 ? rect.width : rect.height,
                      swapped ? " (n and m swapped?)" : "");
}

/* The layout does not keep the dominoes' numbers, so this reads the list again to find the earlier one. */
static bool reject_overlap(Job *job, Rect rect, Span dominoes_json, size_t cell, size_t serial) {
    DominoReader reader;
    if (!open_list(job, dominoes_json, &reader)) return false;
    while (next_domino(&reader))
        if (cell_of(rect, reader.number, 0) == cell || cell_of(rect, reader.number, 1) == cell) break;
    return JOB_REJECT(job, "dominoes %zu and %zu both cover " CELL_FORMAT, reader.count, serial,
                      CELL_ARGUMENTS(rect, cell));
}

ALWAYS_INLINE bool lay_domino(Job *job, Layout *layout, const int64_t *number, size_t serial,
                              Span dominoes_json) {
    /* By the step from the first cell to the second, plus 1. */
    static const uint8_t direction_of[3][3] = {
        {NOWHERE, UP, NOWHERE}, {LEFT, NOWHERE, RIGHT}, {NOWHERE, DOWN, NOWHERE}};
    Rect rect = layout->rect;
    if (!on_board(rect, number)) return reject_off_board(job, rect, number, serial);
    size_t first = cell_of(rect, number, 0), second = cell_of(rect, number, 1);
    uint64_t down = (uint64_t)(number[2] - number[0] + 1);
    uint64_t right = (uint64_t)(number[3] - number[1] + 1);
    Direction direction = down < 3 && right < 3 ? direction_of[down][right] : NOWHERE;
    if (direction == NOWHERE)
        return JOB_REJECT(
            job, "domino %zu lies on " CELL_FORMAT " and " CELL_FORMAT ", which do not share an edge", serial,
            CELL_ARGUMENTS(rect, first), CELL_ARGUMENTS(rect, second));
    if (layout->partner[first] | layout->partner[second])
        return reject_overlap(job, rect, dominoes_json, layout->partner[first] ? first : second, serial);
    layout->partner[first] = (uint8_t)direction;
    layout->partner[second] = (uint8_t)opposite(direction);
    if (layout->first_ends) layout->first_ends[serial - 1] = (uint32_t)first;
    return true;
}

static bool find_hole(Job *job, Layout *layout, size_t dominoes) {
    size_t cells = rect_cells(layout->rect), empty = cells - 2 * dominoes;
    const char *hint = cells % 2 == 0 ? " (n and m must both be odd)" : "";
    if (empty == 0) return JOB_REJECT(job, "no cell is empty, but exactly one must be%s", hint);
    layout->hole = (uint32_t)((const uint8_t *)memchr(layout->partner, NOWHERE, cells) - layout->partner);
    return empty == 1 ||
           JOB_REJECT(job, "%zu cells are empty, the first at " CELL_FORMAT ", but exactly one must be%s",
                      empty, CELL_ARGUMENTS(layout->rect, layout->hole), hint);
}

bool layout_start(Job *job, Rect rect, bool keep_order, Layout *layout) {
    size_t margin = rect.width;
    uint8_t *padded = job_zalloc(job, rect_cells(rect) + 2 * margin, 1);
    if (!padded) return false;
    *layout = (Layout){.rect = rect, .partner = padded + margin};
    if (keep_order) layout->first_ends = job_alloc(job, layout_dominoes(layout), sizeof(uint32_t));
    return job_ok(job);
}

bool layout_parse(Job *job, Rect rect, Span dominoes_json, bool keep_order, Layout *layout) {
    DominoReader reader;
    if (!open_list(job, dominoes_json, &reader) || !layout_start(job, rect, keep_order, layout)) return false;
    while (next_domino(&reader))
        if (!lay_domino(job, layout, reader.number, reader.count, dominoes_json)) return false;
    return job_ok(job) && json_next(&reader.json) == JSON_END && find_hole(job, layout, reader.count);
}

void layout_print(Text *json, const Layout *layout) {
    text_char(json, '[');
    for (size_t i = 0; i < layout_dominoes(layout) && job_ok(json->job); i++) {
        Point first = point_of(layout->rect, layout->first_ends[i]);
        Point second = point_of(layout->rect, (uint32_t)partner_of(layout, layout->first_ends[i]));
        if (i > 0) text_char(json, ',');
        text_numbers(json, (int64_t[]){first.row + 1, first.column + 1, second.row + 1, second.column + 1},
                     4);
    }
    text_char(json, ']');
}
