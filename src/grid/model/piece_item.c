#include "grid/model/piece_item.h"

#include "grid/model/drawing_blanks.h"
#include "grid/model/shape_text.h"

bool piece_item_reject(Job *job, const PieceItem *item, const char *cause) {
    return JOB_REJECT(job, "in pieces, %s %s", span_quote(item->text).text, cause);
}

size_t piece_text_find(Job *job, Span text, size_t at, char one, char other) {
    while (at < text.length && text.bytes[at] != one && text.bytes[at] != other && job_spend(job, 1)) at++;
    return at;
}

static bool read_supply(Job *job, Span mark, PieceItem *item) {
    static const char *const causes[] = {
        [RANGE_BAD_NUMBER] = "needs a whole number from 0 to 16777216 after '*', or a range such as 0..1",
        [RANGE_BAD_END] = "needs a range *A..B or *A.., of whole numbers from 0 to 16777216",
        [RANGE_RUNS_BACKWARDS] = "has a range that runs backwards; the smaller number comes first"};
    RangeFault fault = range_parse(mark, GRID_MOST_CELLS, &item->piece.supply);
    return fault == RANGE_IS_SOUND || piece_item_reject(job, item, causes[fault]);
}

static bool read_orientations(Job *job, Span mark, PieceItem *item) {
    if (item->freedom != FLIPS)
        return piece_item_reject(job, item, "has more than one of :one-sided and :fixed");
    bool is_one_sided = span_is(mark, "one-sided") || span_is(mark, "onesided");
    item->freedom = is_one_sided ? ONE_SIDED : FIXED;
    return is_one_sided || span_is(mark, "fixed") ||
           piece_item_reject(job, item, "has an unknown mark; there are :one-sided, :fixed and *N");
}

static bool read_marks(Job *job, Span text, size_t at, PieceItem *item) {
    bool has_supply = false;
    while (at < text.length && job_ok(job)) {
        size_t end = piece_text_find(job, text, at + 1, ':', '*');
        Span mark = span_trim(span_slice(text, at + 1, end));
        bool is_supply = text.bytes[at] == '*';
        if (is_supply && has_supply) return piece_item_reject(job, item, "has more than one *N");
        if (!(is_supply ? read_supply(job, mark, item) : read_orientations(job, mark, item))) return false;
        has_supply |= is_supply;
        at = end;
    }
    return job_ok(job);
}

static bool is_name_character(char character) {
    return is_digit(character) || character == '_' || (character >= 'a' && character <= 'z') ||
           (character >= 'A' && character <= 'Z');
}

static bool read_name(Job *job, Span name, PieceItem *item) {
    bool is_name = name.length > 0 && name.length <= PIECE_LONGEST_NAME;
    for (size_t i = 0; is_name && i < name.length; i++) is_name = is_name_character(name.bytes[i]);
    if (!is_name)
        return piece_item_reject(job, item, "needs a name of 1 to 31 letters, digits and '_' before '='");
    memcpy(item->piece.name, name.bytes, name.length);
    return true;
}

bool piece_item_read(Job *job, Span text, bool follows_comma, PieceItem *item) {
    *item = (PieceItem){.text = span_trim(text), .piece.supply = {0, UNLIMITED}};
    bool follows_padding = follows_comma;
    size_t equals = piece_text_find(job, text, 0, '=', '=');
    if (!job_ok(job)) return false;
    if (equals < text.length) {
        Span name = span_trim(span_slice(text, 0, equals));
        if (!read_name(job, name, item)) return false;
        follows_padding = name.bytes + name.length < text.bytes + equals;
        text = span_slice(text, equals + 1, text.length);
    }
    size_t marks = piece_text_find(job, text, 0, ':', '*');
    Span padded = span_slice(text, 0, marks), body = item->body = span_trim(padded);
    item->ink = shape_ink(job, body);
    const char *parting = drawing_parting(job, body);
    if (parting) return piece_item_reject(job, item, parting);
    if (item->ink && !drawing_blanks_are_padding(job, padded, follows_padding))
        return piece_item_reject(
            job, item,
            "has blanks that may stand for empty cells; draw those as '.', or indent all rows alike");
    return read_marks(job, text, marks, item);
}
