/* Reads the `pieces` argument: items such as `L3`, `pentominoes*1` or `###/.#.:fixed`, joined by commas.
 *
 * An error within an item is the end of a sentence, before which pieces_parse puts the item. */
#include "grid/pieces/pieces.h"

typedef enum Freedom { FLIPS, ONE_SIDED, FIXED } Freedom;

/* `NAME=body:mark*A..B`, taken apart. */
typedef struct PieceItem {
    Span body;
    char cell_mark; /* of a drawing, and otherwise 0 */
    Freedom freedom;
    Piece piece; /* its supply, and the name before `=` if there is one */
} PieceItem;

typedef struct Builder {
    Job *job;
    const Grid *grid;
    bool may_be_split;
    PieceItem item; /* the one being added */
    Piece *pieces;
    Shape *shapes;
    size_t piece_capacity, shape_capacity;
    PieceSet set;
    const PieceSet *among; /* if it is set, shapes are not added, but marked among these */
    uint8_t *is_selected;
} Builder;

/* Where the first of these characters stands, from `at` on; or the end. */
static size_t find_either(Job *job, Span text, size_t at, char one, char other) {
    while (at < text.length && text.bytes[at] != one && text.bytes[at] != other && job_spend(job, 1)) at++;
    return at;
}

static bool read_supply(Job *job, Span mark, PieceItem *item) {
    static const char *const causes[] = {
        [RANGE_BAD_NUMBER] = "needs a whole number from 0 to 16777216 after '*', or a range such as 0..1",
        [RANGE_BAD_END] = "needs a range *A..B or *A.., of whole numbers from 0 to 16777216",
        [RANGE_RUNS_BACKWARDS] = "has a range that runs backwards; the smaller number comes first"};
    RangeFault fault = range_parse(mark, BOARD_MOST_CELLS, &item->piece.supply);
    return fault == RANGE_IS_SOUND || JOB_REJECT(job, "%s", causes[fault]);
}

static bool read_freedom(Job *job, Span mark, PieceItem *item) {
    if (item->freedom != FLIPS) return JOB_REJECT(job, "has more than one of :one-sided and :fixed");
    item->freedom = span_is(mark, "one-sided") || span_is(mark, "onesided") ? ONE_SIDED : FIXED;
    return item->freedom == ONE_SIDED || span_is(mark, "fixed") ||
           JOB_REJECT(job, "has an unknown mark; there are :one-sided, :fixed and *N");
}

static bool read_marks(Job *job, Span text, size_t at, PieceItem *item) {
    bool has_supply = false;
    while (at < text.length && job_ok(job)) {
        size_t end = find_either(job, text, at + 1, ':', '*');
        Span mark = span_trim(span_slice(text, at + 1, end));
        bool is_supply = text.bytes[at] == '*';
        if (is_supply && has_supply) return JOB_REJECT(job, "has more than one *N");
        if (!(is_supply ? read_supply(job, mark, item) : read_freedom(job, mark, item))) return false;
        has_supply |= is_supply;
        at = end;
    }
    return job_ok(job);
}

static bool read_name(Job *job, Span name, PieceItem *item) {
    bool is_name = name.length > 0 && name.length <= PIECE_LONGEST_NAME;
    for (size_t i = 0; is_name && i < name.length; i++)
        is_name = is_ascii_letter((uint8_t)name.bytes[i]) || is_digit(name.bytes[i]) || name.bytes[i] == '_';
    if (!is_name) return JOB_REJECT(job, "needs a name of 1 to 31 letters, digits and '_' before '='");
    memcpy(item->piece.name, name.bytes, name.length);
    return true;
}

/* The text comes with the blanks around it, since they may belong to a drawing. */
static bool read_item(Job *job, Span text, bool follows_comma, PieceItem *item) {
    *item = (PieceItem){.piece.supply = {0, UNLIMITED}};
    bool follows_padding = follows_comma;
    size_t equals = find_either(job, text, 0, '=', '=');
    if (!job_ok(job)) return false;
    if (equals < text.length) {
        Span name = span_trim(span_slice(text, 0, equals));
        if (!read_name(job, name, item)) return false;
        follows_padding = name.bytes + name.length < text.bytes + equals;
        text = span_slice(text, equals + 1, text.length);
    }
    Span body = span_slice(text, 0, find_either(job, text, 0, ':', '*'));
    item->body = span_trim(body);
    return drawing_check(job, body, follows_padding, &item->cell_mark) &&
           read_marks(job, text, body.length, item);
}

static bool reject(const Builder *builder, const char *cause) {
    return JOB_REJECT(builder->job, "%s", cause);
}

static bool item_gives_name(const Builder *builder) { return builder->item.piece.name[0] != '\0'; }

static bool is_limited(const Piece *piece) { return !range_is_free(piece->supply); }

static unsigned allowed_orientations(const Builder *builder) {
    if (builder->item.freedom == FIXED) return 1;
    const Lattice *lattice = builder->set.lattice;
    return builder->item.freedom == ONE_SIDED ? lattice->turns : free_orientations(lattice);
}

/* The first shape of the earlier piece that has just the allowed orientations of this one, or NULL. */
static const Shape *find_equal_piece(const Builder *builder, const Shape *drawn, ShapeBuffer *buffer) {
    const PieceSet *set = &builder->set;
    size_t own = pieces_find(set, drawn);
    if (own == set->shape_count) return NULL;
    const Shape *first = pieces_first_shape(set, &set->shapes[own]);
    uint32_t unmatched = 0; /* a bit for each shape of that piece */
    for (const Shape *shape = first; shape < set->shapes + set->shape_count && shape->piece == first->piece;
         shape++)
        unmatched = unmatched << 1 | 1;
    for (unsigned orientation = 0; orientation < allowed_orientations(builder); orientation++) {
        Shape image = shape_oriented(set->lattice, drawn, orientation, buffer);
        size_t index = pieces_find(set, &image);
        if (index == set->shape_count || set->shapes[index].piece != first->piece) return NULL;
        unmatched &= ~((uint32_t)1 << (&set->shapes[index] - first));
    }
    return unmatched == 0 ? first : NULL;
}

static bool name_piece(Builder *builder, size_t piece, const char *name) {
    bool is_given = item_gives_name(builder);
    if (is_given) name = builder->item.piece.name;
    for (size_t other = 0; other < builder->set.piece_count; other++)
        if (other != piece && (is_given || builder->pieces[other].has_given_name) &&
            strcmp(builder->pieces[other].name, name) == 0)
            return reject(builder, "has the name of an earlier, different piece");
    memcpy(builder->pieces[piece].name, name, strlen(name) + 1);
    builder->pieces[piece].has_given_name = is_given;
    return true;
}

/* Adds the item's supply and name to an earlier piece with the same orientations. */
static bool repeat_piece(Builder *builder, size_t index) {
    Piece *piece = &builder->pieces[index];
    const Piece *more = &builder->item.piece;
    Range *supply = &piece->supply;
    supply->least += more->supply.least;
    bool is_unlimited = supply->most == UNLIMITED || more->supply.most == UNLIMITED;
    supply->most = is_unlimited ? UNLIMITED : supply->most + more->supply.most;
    if (MAX(supply->least, supply->most) > BOARD_MOST_CELLS)
        return reject(builder, "takes the supply of one piece past 16777216");
    if (!item_gives_name(builder)) return true;
    if (piece->has_given_name && strcmp(piece->name, more->name) != 0)
        return reject(builder, "gives a second name to an earlier piece; copies of one piece share a name");
    return name_piece(builder, index, more->name);
}

static bool add_shape(Builder *builder, Shape shape) {
    PieceSet *set = &builder->set;
    size_t twin = pieces_find(set, &shape);
    if (twin < set->shape_count) {
        if (set->shapes[twin].piece == set->piece_count) return true; /* by a symmetry of the piece */
        if (is_limited(&builder->item.piece) || is_limited(&set->pieces[set->shapes[twin].piece]))
            return reject(builder,
                          "shares an orientation with an earlier item, which is ambiguous where one has *N");
        return !item_gives_name(builder) ||
               reject(builder, "shares an orientation with an earlier item, so that would have two names");
    }
    if (set->shape_count == PIECES_MOST_SHAPES)
        return reject(builder, "takes the list past its limit of 1024 orientations");
    if (!JOB_RESERVE(builder->job, builder->shapes, builder->shape_capacity, set->shape_count + 1))
        return false;
    set->shapes = builder->shapes;
    if (!shape_keep(builder->job, &shape)) return false;
    shape.piece = (uint16_t)set->piece_count;
    builder->shapes[set->shape_count++] = shape;
    return true;
}

static bool select_piece(const Builder *builder, const char *name, const Shape *drawn, ShapeBuffer *buffer) {
    const PieceSet *among = builder->among;
    unsigned found = 0;
    for (unsigned orientation = 0; orientation < allowed_orientations(builder); orientation++) {
        Shape image = shape_oriented(among->lattice, drawn, orientation, buffer);
        size_t index = pieces_find(among, &image);
        if (index == among->shape_count) continue;
        builder->is_selected[index] = true;
        found++;
    }
    if (found == allowed_orientations(builder)) return job_spend(builder->job, 400 * among->shape_count);
    if (found > 0)
        return reject(builder, "has an orientation that is not in pieces; give it the same mark as there");
    if (name[0] == '\0' || span_is(builder->item.body, name)) return reject(builder, "is not in pieces");
    return JOB_REJECT(builder->job, "takes in %s, which is not in pieces", name);
}

static bool add_piece(Builder *builder, const char *name, const Shape *drawn) {
    PieceSet *set = &builder->set;
    const Piece *piece = &builder->item.piece;
    size_t work = 8 * set->shape_count + 40 * (size_t)drawn->size;
    if (!job_spend(builder->job, free_orientations(set->lattice) * work)) return false;
    ShapeBuffer buffer;
    if (builder->among) return select_piece(builder, name, drawn, &buffer);
    const Shape *equal = find_equal_piece(builder, drawn, &buffer);
    if (equal) {
        bool was_limited = is_limited(&set->pieces[equal->piece]);
        if (!shape_turns_into(builder->set.lattice, drawn, equal, &buffer) &&
            (was_limited || is_limited(piece) || item_gives_name(builder)))
            return reject(builder,
                          "is the mirror image of an earlier piece, and so the same once flipped; mark both "
                          ":one-sided to keep them apart, or write one of them with the whole supply");
        if (was_limited == is_limited(piece)) return repeat_piece(builder, equal->piece);
    }
    size_t shapes_before = set->shape_count;
    for (unsigned orientation = 0; orientation < allowed_orientations(builder); orientation++)
        if (!add_shape(builder, shape_oriented(set->lattice, drawn, orientation, &buffer))) return false;
    if (set->shape_count == shapes_before) return true;
    if (!JOB_RESERVE(builder->job, builder->pieces, builder->piece_capacity, set->piece_count + 1))
        return false;
    set->pieces = builder->pieces;
    builder->pieces[set->piece_count++] = *piece;
    return name_piece(builder, set->piece_count - 1, name);
}

static bool add_drawing(Builder *builder, const char *name, Span drawing, char mark, bool mirrored) {
    const Lattice *lattice = builder->set.lattice;
    ShapeBuffer buffer;
    Shape drawn;
    if (!shape_parse(builder->job, lattice, drawing, mark, builder->may_be_split, &buffer, &drawn))
        return false;
    if (mirrored) drawn = shape_oriented(lattice, &drawn, lattice->turns, &buffer);
    return add_piece(builder, name, &drawn);
}

/* Pieces of squares serve on cubes too. */
static bool check_lattice(const Builder *builder, const char *own) {
    const Lattice *lattice = builder->set.lattice;
    return strcmp(own, lattice->name) == 0 ||
           (strcmp(own, SQUARE_LATTICE.name) == 0 && lattice_is_solid(lattice)) ||
           JOB_REJECT(builder->job, "is made of %s, but the board is made of %s", own, lattice->name);
}

static bool add_named(Builder *builder, const NamedPiece *named, bool mirrored) {
    bool serves_everywhere = named->family == 1 || named->family == 2;
    if (!serves_everywhere && !check_lattice(builder, SQUARE_LATTICE.name)) return false;
    return add_drawing(builder, mirrored ? named->mirror_name : named->name, span_of(named->drawing), '#',
                       mirrored);
}

/* A bar has one side, a rectangle two and a box three. */
static bool add_box(Builder *builder, const int64_t *sides, size_t count) {
    if (!check_lattice(builder, count == 3 ? "cubes" : SQUARE_LATTICE.name)) return false;
    int rows = count == 1 ? 1 : (int)sides[0];
    int columns = (int)(count == 1 ? sides[0] : sides[1]);
    int layers = count == 3 ? (int)sides[2] : 1;
    if (rows < 1 || columns < 1 || layers < 1) return reject(builder, "has no cell");
    if (rows > PIECE_MOST_CELLS / columns / layers) return shape_reject_size(builder->job);
    Point cells[PIECE_MOST_CELLS];
    Shape shape = {.size = (uint16_t)(rows * columns * layers), .cell = cells};
    for (int i = 0; i < shape.size; i++)
        cells[i] = (Point){i / columns % rows, i % columns, i / columns / rows};
    Phrase name = phrase_format(count == 2 ? "%dx%d" : "%dx%dx%d", rows, columns, layers);
    if (count == 1) name = phrase_format("I%d", columns);
    return add_piece(builder, name.text, &shape);
}

static bool add_polyforms(Builder *builder, const Family *family) {
    const Lattice *lattice = builder->set.lattice;
    size_t count = 0;
    Polyform *list =
        polyforms_list(builder->job, grid_named(span_of(family->lattice))->lattice, family->cells, &count);
    for (size_t i = 0; list && i < count; i++) {
        const Shape *shape = &list[i].shape;
        if (shape->size < family->cells) continue;
        if (!add_piece(builder, "", shape)) return false;
        if (builder->item.freedom != ONE_SIDED) continue;
        ShapeBuffer buffer;
        Shape mirror = shape_oriented(lattice, shape, lattice->turns, &buffer);
        if (!shape_keep(builder->job, &mirror)) return false;
        if (!shape_turns_into(lattice, &mirror, shape, &buffer) && !add_piece(builder, "", &mirror))
            return false;
    }
    job_free(builder->job, list);
    return job_ok(builder->job);
}

static bool add_family(Builder *builder, const Family *family) {
    if (family->cells > 2 && !check_lattice(builder, family->lattice)) return false;
    if (builder->item.freedom == FIXED)
        return reject(
            builder,
            "could mean one orientation of each piece or all of them; list the pieces to fix by name");
    if (item_gives_name(builder) && family->cells > 2)
        return reject(builder, "gives one name to several pieces; name them one by one");
    if (!family->members) return add_polyforms(builder, family);
    for (const NamedPiece *named = family->members; named->name; named++) {
        if (family->members == POLYOMINOES && named->family != family->cells) continue;
        if (!add_named(builder, named, false)) return false;
        if (builder->item.freedom == ONE_SIDED && named->mirror_name && !add_named(builder, named, true))
            return false;
    }
    return true;
}

/* A letter alone stands for the one piece whose name starts with it. */
static bool add_bare_letter(Builder *builder) {
    const NamedPiece *match = NULL;
    for (const NamedPiece *named = POLYOMINOES; named->name; named++) {
        if (!span_is(builder->item.body, (char[]){named->name[0], '\0'})) continue;
        if (match) {
            job_record(builder->job, STATUS_BAD_INPUT, "could be %s", match->name); /* only the first time */
            job_advise(builder->job, " or %s", named->name);
        }
        match = named;
    }
    if (!match)
        return JOB_REJECT(
            builder->job,
            "is not %sa name such as L3 or 2x3, a family such as pentominoes, or a drawing such as ###/.#.",
            builder->among ? "just a name that pieces gives with '=', " : "");
    return job_ok(builder->job) && add_named(builder, match, false);
}

static bool add_item(Builder *builder) {
    Span body = builder->item.body;
    if (builder->among && is_limited(&builder->item.piece))
        return reject(builder, "has a supply, which belongs in pieces");
    if (builder->grid->is_twisted && builder->item.freedom != FLIPS && !builder->among)
        return reject(builder, "may not flip, but on a Moebius strip every piece comes round flipped");
    if (lattice_is_solid(builder->set.lattice) && builder->item.freedom == ONE_SIDED)
        return reject(builder,
                      "has no one side on cubes: there a piece turns in space, and is never mirrored");
    if (builder->item.cell_mark) return add_drawing(builder, "", body, builder->item.cell_mark, false);
    for (const NamedPiece *named = POLYOMINOES; named->name; named++) {
        if (span_is(body, named->name)) return add_named(builder, named, false);
        if (named->mirror_name && span_is(body, named->mirror_name)) return add_named(builder, named, true);
    }
    int64_t sides[3];
    size_t count = catalog_sides(body, sides);
    if (count > 0) return add_box(builder, sides, count);
    const Family *family = catalog_family(body);
    return family ? add_family(builder, family) : add_bare_letter(builder);
}

/* Marks the piece that was given this name, if there is one. */
static bool select_by_name(const Builder *builder, Span name) {
    bool is_found = false;
    for (size_t i = 0; builder->among && i < builder->among->shape_count && job_spend(builder->job, 5); i++) {
        const Piece *piece = &builder->among->pieces[builder->among->shapes[i].piece];
        if (!piece->has_given_name || span_compare(name, span_of(piece->name)) != 0) continue;
        builder->is_selected[i] = true;
        is_found = true;
    }
    return is_found;
}

static bool read_piece_list(Builder *builder, const char *argument, Span list) {
    Job *job = builder->job;
    size_t items = 0;
    for (size_t at = 0; at < list.length && job_spend(job, 10); at++) {
        size_t end = find_either(job, list, at, ',', ',');
        Span text = span_slice(list, at, end);
        Span item = span_trim(text);
        items += item.length > 0;
        if (item.length > 0 && !select_by_name(builder, item) &&
            !(read_item(job, text, at > 0, &builder->item) && add_item(builder)))
            return job->failure.status == STATUS_BAD_INPUT &&
                   job_explain(job, "in %s, %s ", argument, span_quote(item).text);
        at = end;
    }
    return job_ok(job) && (items > 0 || JOB_REJECT(job, "%s is %s, which names no piece", argument,
                                                   span_quote(span_trim(list)).text));
}

bool pieces_parse(Job *job, const Grid *grid, Span list, bool may_be_split, PieceSet *set) {
    Builder builder = {job, grid, may_be_split, .set.lattice = grid->lattice};
    if (!read_piece_list(&builder, "pieces", list)) return false;
    *set = builder.set;
    return true;
}

bool pieces_select(Job *job, const Grid *grid, Span list, const PieceSet *among, uint8_t *is_selected) {
    Builder builder = {job, grid, .set.lattice = grid->lattice, .among = among};
    builder.is_selected = is_selected;
    if (!read_piece_list(&builder, "counted", list)) return false;
    for (size_t i = 0; grid->is_twisted && i < among->shape_count && job_spend(job, 5000); i++) {
        ShapeBuffer buffer;
        Shape image = shape_oriented(among->lattice, &among->shapes[i], UPSIDE_DOWN, &buffer);
        if (is_selected[i] != is_selected[pieces_find(among, &image)])
            return JOB_REJECT(job, "counted has a piece one way up only, but on a Moebius strip every piece "
                                   "comes round flipped");
    }
    return job_ok(job);
}
