/* The `pieces` argument: items such as `L3`, `pentominoes*1` or `###/.#.:fixed`, joined by commas. */
#include <stdio.h>

#include "grid/model/catalog.h"
#include "grid/model/piece_item.h"
#include "grid/model/polyominoes.h"
#include "grid/model/shape_text.h"

typedef struct Builder {
    Job *job;
    bool may_be_split;
    PieceItem item; /* the one being added */
    Piece *pieces;
    Shape *shapes;
    size_t piece_capacity, shape_capacity;
    PieceSet set;
    bool has_given_name[PIECES_MOST_SHAPES]; /* by piece */
} Builder;

/* The different orientations of a piece. The first is as drawn. */
typedef struct Orientations {
    Shape shape[TURNS_AND_FLIPS];
    size_t count;
    ShapeRoom room[TURNS_AND_FLIPS];
} Orientations;

static bool reject(const Builder *builder, const char *cause) {
    return piece_item_reject(builder->job, &builder->item, cause);
}

static bool item_gives_name(const Builder *builder) { return builder->item.piece.name[0] != '\0'; }

static bool is_limited(const Piece *piece) { return !range_is_free(piece->supply); }

static void list_orientations(const Shape *drawn, unsigned allowed, Orientations *all) {
    all->count = 0;
    for (unsigned orientation = 0; orientation < allowed; orientation++) {
        all->shape[all->count] = shape_oriented(drawn, orientation, &all->room[all->count]);
        size_t first = 0;
        while (!shapes_equal(&all->shape[first], &all->shape[all->count])) first++;
        all->count += first == all->count;
    }
}

/* The first shape of the earlier piece that has just these orientations, or NULL. */
static const Shape *find_equal_piece(const PieceSet *set, const Orientations *all) {
    size_t first = set->shape_count, last = 0;
    for (size_t i = 0; i < all->count; i++) {
        size_t index = pieces_find(set, &all->shape[i]);
        if (index == set->shape_count) return NULL;
        first = MIN(first, index);
        last = MAX(last, index);
    }
    size_t piece = set->shapes[first].piece, owned = 0;
    for (size_t i = 0; i < set->shape_count; i++) owned += set->shapes[i].piece == piece;
    return owned == all->count && set->shapes[last].piece == piece ? &set->shapes[first] : NULL;
}

static bool name_piece(Builder *builder, size_t piece, const char *name) {
    bool is_given = item_gives_name(builder);
    if (is_given) name = builder->item.piece.name;
    for (size_t other = 0; other < builder->set.piece_count; other++)
        if (other != piece && (is_given || builder->has_given_name[other]) &&
            strcmp(builder->pieces[other].name, name) == 0)
            return reject(builder, "has the name of an earlier, different piece");
    memcpy(builder->pieces[piece].name, name, strlen(name) + 1);
    builder->has_given_name[piece] = is_given;
    return true;
}

/* Adds the item's supply and name to an earlier piece with the same orientations. */
static bool repeat_piece(Builder *builder, size_t index) {
    Piece *piece = &builder->pieces[index];
    const Piece *more = &builder->item.piece;
    Range *supply = &piece->supply;
    supply->least += more->supply.least;
    supply->most = supply->most == UNLIMITED || more->supply.most == UNLIMITED
                       ? UNLIMITED
                       : supply->most + more->supply.most;
    if (MAX(supply->least, supply->most) > GRID_MOST_CELLS)
        return reject(builder, "takes the supply of one piece past 16777216");
    if (!item_gives_name(builder)) return true;
    if (builder->has_given_name[index] && strcmp(piece->name, more->name) != 0)
        return reject(builder, "gives a second name to an earlier piece; copies of one piece share a name");
    return name_piece(builder, index, more->name);
}

static bool add_shape(Builder *builder, Shape shape) {
    PieceSet *set = &builder->set;
    size_t twin = pieces_find(set, &shape);
    if (twin < set->shape_count) {
        if (is_limited(&builder->item.piece) || is_limited(&set->pieces[set->shapes[twin].piece]))
            return reject(builder,
                          "shares an orientation with an earlier item, which is ambiguous where one has *N");
        return !item_gives_name(builder) ||
               reject(builder, "shares an orientation with an earlier item, so that would have two names");
    }
    if (set->shape_count == PIECES_MOST_SHAPES)
        return reject(builder, "takes the list past its limit of 1024 orientations");
    set->shapes = builder->shapes = job_grow(builder->job, builder->shapes, &builder->shape_capacity,
                                             set->shape_count + 1, sizeof(Shape));
    if (!builder->shapes || !shape_keep(builder->job, &shape)) return false;
    shape.piece = (uint16_t)set->piece_count;
    builder->shapes[set->shape_count++] = shape;
    return true;
}

static bool add_piece(Builder *builder, const char *name, const Shape *drawn) {
    PieceSet *set = &builder->set;
    const Piece *piece = &builder->item.piece;
    if (!job_spend(builder->job, TURNS_AND_FLIPS * (8 * set->shape_count + 40 * (size_t)drawn->size)))
        return false;
    Orientations all;
    list_orientations(drawn, builder->item.orientations, &all);
    const Shape *equal = find_equal_piece(set, &all);
    if (equal) {
        bool was_limited = is_limited(&set->pieces[equal->piece]);
        if (!shape_turns_into(drawn, equal) && (was_limited || is_limited(piece) || item_gives_name(builder)))
            return reject(builder,
                          "is the mirror image of an earlier piece, and so the same once flipped; mark both "
                          ":one-sided to keep them apart, or write one of them with the whole supply");
        if (was_limited == is_limited(piece)) return repeat_piece(builder, equal->piece);
    }
    size_t shapes_before = set->shape_count;
    for (size_t i = 0; i < all.count; i++)
        if (!add_shape(builder, all.shape[i])) return false;
    if (set->shape_count == shapes_before) return true;
    set->pieces = builder->pieces = job_grow(builder->job, builder->pieces, &builder->piece_capacity,
                                             set->piece_count + 1, sizeof(Piece));
    if (!builder->pieces) return false;
    builder->pieces[set->piece_count++] = *piece;
    return name_piece(builder, set->piece_count - 1, name);
}

static bool add_drawing(Builder *builder, const char *name, Span drawing, char ink, bool mirrored) {
    ShapeRoom room, mirror_room;
    Shape drawn;
    const char *fault = shape_parse(drawing, ink, builder->may_be_split, &room, &drawn);
    if (fault) return reject(builder, fault);
    if (mirrored) drawn = shape_oriented(&drawn, TURNS, &mirror_room);
    return add_piece(builder, name, &drawn);
}

static bool add_named(Builder *builder, const NamedPiece *named, bool mirrored) {
    return add_drawing(builder, mirrored ? named->mirror_name : named->name, span_of(named->drawing), '#',
                       mirrored);
}

static bool add_rectangle(Builder *builder, Sides sides) {
    ShapeRoom room;
    Shape shape;
    char name[PIECE_LONGEST_NAME + 1];
    if (sides.count > 2) return reject(builder, "is a box, but the board is flat");
    int64_t rows = sides.count == 1 ? 1 : sides.length[0], columns = sides.length[sides.count - 1];
    const char *fault = shape_rectangle(rows, columns, &room, &shape);
    if (fault) return reject(builder, fault);
    if (sides.count == 1) {
        (void)snprintf(name, sizeof name, "I%d", (int)columns);
    } else {
        (void)snprintf(name, sizeof name, "%dx%d", (int)rows, (int)columns);
    }
    return add_piece(builder, name, &shape);
}

static bool add_generated_family(Builder *builder, unsigned cells) {
    size_t count = 0;
    Shape *members = polyominoes_list(builder->job, cells, &count);
    if (!members) return false;
    for (size_t i = 0; i < count && add_piece(builder, "", &members[i]); i++) {
        ShapeRoom room;
        Shape mirror = shape_oriented(&members[i], TURNS, &room);
        if (builder->item.orientations == TURNS && !shape_turns_into(&mirror, &members[i]) &&
            !add_piece(builder, "", &mirror))
            break;
    }
    job_free(builder->job, members);
    return job_ok(builder->job);
}

static bool add_family(Builder *builder, unsigned cells) {
    if (builder->item.orientations == 1)
        return reject(
            builder,
            "could mean one orientation of each piece or all of them; list the pieces to fix by name");
    if (item_gives_name(builder) && cells > 2)
        return reject(builder, "gives one name to several pieces; name them one by one");
    if (cells > CATALOG_MOST_CELLS) return add_generated_family(builder, cells);
    for (const NamedPiece *named = catalog_pieces(); named->name; named++) {
        if (named->family != cells) continue;
        if (!add_named(builder, named, false)) return false;
        if (builder->item.orientations == TURNS && named->mirror_name && !add_named(builder, named, true))
            return false;
    }
    return true;
}

static bool add_bare_letter(Builder *builder) {
    const NamedPiece *match = NULL;
    size_t matches = 0;
    char cause[48] = "could be";
    for (const NamedPiece *named = catalog_pieces(); named->name; named++) {
        if (!span_is(builder->item.body, (char[]){named->name[0], '\0'})) continue;
        size_t length = strlen(cause);
        (void)snprintf(cause + length, sizeof cause - length, "%s %s", matches++ > 0 ? " or" : "",
                       named->name);
        match = named;
    }
    if (!match)
        return reject(
            builder,
            "is not a name such as L3 or 2x3, a family such as pentominoes, or a drawing such as ###/.#.");
    return matches == 1 ? add_named(builder, match, false) : reject(builder, cause);
}

static bool add_item(Builder *builder) {
    Span body = builder->item.body;
    if (builder->item.ink) return add_drawing(builder, "", body, builder->item.ink, false);
    for (const NamedPiece *named = catalog_pieces(); named->name; named++) {
        if (span_is(body, named->name)) return add_named(builder, named, false);
        if (named->mirror_name && span_is(body, named->mirror_name)) return add_named(builder, named, true);
    }
    Sides sides = catalog_sides(body);
    if (sides.count > 0) return add_rectangle(builder, sides);
    unsigned cells = catalog_family(body);
    return cells > 0 ? add_family(builder, cells) : add_bare_letter(builder);
}

bool pieces_parse(Job *job, Span list, bool may_be_split, PieceSet *set) {
    Builder builder = {job, may_be_split};
    for (size_t at = 0; at < list.length && job_spend(job, 10); at++) {
        size_t end = piece_text_find(job, list, at, ',', ',');
        Span text = span_slice(list, at, end);
        if (span_trim(text).length > 0 &&
            !(piece_item_read(job, text, at > 0, &builder.item) && add_item(&builder)))
            return false;
        at = end;
    }
    *set = builder.set;
    return job_ok(job) && (set->piece_count > 0 || JOB_REJECT(job, "pieces is %s, which names no piece",
                                                              span_quote(span_trim(list)).text));
}
