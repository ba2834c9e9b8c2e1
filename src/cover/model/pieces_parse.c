/* The `pieces` argument: items such as `L3`, `pentominoes*1` or `###/.#.:fixed`, joined by commas. */
#include "cover/model/catalog.h"
#include "cover/model/pieces.h"

/* One item of the list, taken apart. */
typedef struct Item {
    Span text, body;
    unsigned orientations;
    int32_t supply;
} Item;

typedef struct Builder {
    Job *job;
    Piece *pieces;
    Shape *shapes;
    size_t piece_capacity, shape_capacity;
    PieceSet set;
} Builder;

static bool reject(Job *job, const Item *item, const char *cause) {
    return JOB_REJECT(job, "in pieces, %s %s", span_quote(item->text).text, cause);
}

static bool read_mark(Job *job, char sign, Span mark, Item *item) {
    if (sign == '*') {
        int64_t supply = 0;
        if (item->supply != SUPPLY_UNLIMITED) return reject(job, item, "has more than one *N");
        if (!span_whole_number(mark, &supply) || supply < 0 || supply > GRID_MOST_CELLS)
            return reject(job, item, "needs a whole number from 0 to 16777216 after '*'");
        item->supply = (int32_t)supply;
        return true;
    }
    if (item->orientations != TURNS_AND_FLIPS)
        return reject(job, item, "has more than one of :one-sided and :fixed");
    bool is_one_sided = span_is(mark, "one-sided") || span_is(mark, "onesided");
    item->orientations = is_one_sided ? TURNS : 1;
    return is_one_sided || span_is(mark, "fixed") ||
           reject(job, item, "has an unknown mark; there are :one-sided, :fixed and *N");
}

/* Where the first of these characters stands, from `at` on; or the end. */
static size_t find_any(Job *job, Span text, size_t at, char one, char other) {
    while (at < text.length && text.bytes[at] != one && text.bytes[at] != other && job_spend(job, 1)) at++;
    return at;
}

static bool read_item(Job *job, Span text, Item *item) {
    size_t at = find_any(job, text, 0, ':', '*');
    *item = (Item){text, span_trim(span_slice(text, 0, at)), TURNS_AND_FLIPS, SUPPLY_UNLIMITED};
    while (at < text.length && job_ok(job)) {
        size_t end = find_any(job, text, at + 1, ':', '*');
        read_mark(job, text.bytes[at], span_trim(span_slice(text, at + 1, end)), item);
        at = end;
    }
    return job_ok(job);
}

static bool add_shape(Builder *builder, const Item *item, const Shape *shape) {
    PieceSet *set = &builder->set;
    size_t twin = pieces_find(set, shape);
    if (twin < set->shape_count) {
        size_t owner = set->shapes[twin].piece;
        bool may_merge = item->supply == SUPPLY_UNLIMITED && set->pieces[owner].supply == SUPPLY_UNLIMITED;
        return owner == shape->piece || may_merge ||
               reject(builder->job, item,
                      "shares an orientation with an earlier item, which is ambiguous where one has *N");
    }
    if (set->shape_count == PIECES_MOST_SHAPES)
        return reject(builder->job, item, "takes the list past its limit of 1024 orientations");
    set->shapes = builder->shapes = job_grow(builder->job, builder->shapes, &builder->shape_capacity,
                                             set->shape_count + 1, sizeof(Shape));
    if (!builder->shapes) return false;
    builder->shapes[set->shape_count++] = *shape;
    return true;
}

static bool add_piece(Builder *builder, const Item *item, const char *name, Span drawing, bool mirrored) {
    PieceSet *set = &builder->set;
    Shape drawn;
    const char *fault = shape_parse(drawing, &drawn);
    if (fault) return reject(builder->job, item, fault);
    set->pieces = builder->pieces = job_grow(builder->job, builder->pieces, &builder->piece_capacity,
                                             set->piece_count + 1, sizeof(Piece));
    if (!builder->pieces) return false;
    Piece *piece = &builder->pieces[set->piece_count];
    *piece = (Piece){.supply = item->supply, .least = MAX(item->supply, 0)};
    memcpy(piece->name, name, strlen(name) + 1);
    drawn.piece = (uint16_t)set->piece_count;
    if (mirrored) drawn = shape_oriented(&drawn, TURNS);
    size_t shapes_before = set->shape_count;
    for (unsigned orientation = 0; orientation < item->orientations; orientation++) {
        Shape shape = shape_oriented(&drawn, orientation);
        if (!add_shape(builder, item, &shape) ||
            !job_spend(builder->job, 4 * set->shape_count + 40 * shape.size))
            return false;
    }
    set->piece_count += set->shape_count > shapes_before;
    return true;
}

static bool add_item(Builder *builder, const Item *item) {
    Span body = item->body;
    if (body.length > 0 && (body.bytes[0] == '.' || memchr(body.bytes, '#', body.length)))
        return add_piece(builder, item, "", body, false);
    bool is_family = false;
    for (const NamedPiece *named = catalog_pieces(); named->name; named++) {
        Span drawing = span_of(named->drawing);
        if (span_is(body, named->name)) return add_piece(builder, item, named->name, drawing, false);
        if (named->mirror_name && span_is(body, named->mirror_name))
            return add_piece(builder, item, named->mirror_name, drawing, true);
        if (!named->family || !span_is(body, named->family)) continue;
        is_family = true;
        if (item->orientations == 1)
            return reject(
                builder->job, item,
                "could mean one orientation of each piece or all of them; list the pieces to fix by name");
        if (!add_piece(builder, item, named->name, drawing, false)) return false;
        if (item->orientations == TURNS && named->mirror_name &&
            !add_piece(builder, item, named->mirror_name, drawing, true))
            return false;
    }
    return is_family ||
           reject(builder->job, item,
                  "is not a name such as L3, a family such as pentominoes, or a drawing such as ###/.#.");
}

bool pieces_parse(Job *job, Span list, PieceSet *set) {
    Builder builder = {.job = job};
    for (size_t at = 0; at < list.length && job_spend(job, 10); at++) {
        size_t end = find_any(job, list, at, ',', ',');
        Span text = span_trim(span_slice(list, at, end));
        Item item;
        if (text.length > 0 && !(read_item(job, text, &item) && add_item(&builder, &item))) return false;
        at = end;
    }
    *set = builder.set;
    return job_ok(job) && (set->piece_count > 0 ||
                           JOB_REJECT(job, "pieces is %s, which names no piece", span_quote(list).text));
}
