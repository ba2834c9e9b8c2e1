#include "grid/model/catalog.h"

const NamedPiece *catalog_pieces(void) {
    static const NamedPiece pieces[] = {
        {"I1", "#", NULL, 1},           {"I2", "##", NULL, 2},           {"I3", "###", NULL, 3},
        {"L3", "#./##", NULL, 3},       {"I4", "####", NULL, 4},         {"O4", "##/##", NULL, 4},
        {"T4", "###/.#.", NULL, 4},     {"S4", ".##/##.", "Z4", 4},      {"Z4", "##./.##", NULL, 0},
        {"L4", "#./#./##", "J4", 4},    {"J4", ".#/.#/##", NULL, 0},     {"F5", ".##/##./.#.", "F5'", 5},
        {"I5", "#####", NULL, 5},       {"L5", "#./#./#./##", "L5'", 5}, {"N5", "##../.###", "N5'", 5},
        {"P5", "##/##/#.", "P5'", 5},   {"T5", "###/.#./.#.", NULL, 5},  {"U5", "#.#/###", NULL, 5},
        {"V5", "#../#../###", NULL, 5}, {"W5", "#../##./.##", NULL, 5},  {"X5", ".#./###/.#.", NULL, 5},
        {"Y5", ".#../####", "Y5'", 5},  {"Z5", "##./.#./.##", "Z5'", 5}, {0},
    };
    return pieces;
}

const Family *catalog_family(Span word) {
    static const NamedPiece soma[] = {
        {"V", "#./##"},       {"L", "#./#./##"},    {"T", "###/.#."},     {"Z", "##./.##"},
        {"A", "##/#.|.#/.."}, {"B", "##/#.|../#."}, {"P", "##/#.|#./.."}, {0}};
    static const Family families[] = {
        {"monomino", "squares", 1},     {"domino", "squares", 2},       {"tromino", "squares", 3},
        {"triomino", "squares", 3},     {"tetromino", "squares", 4},    {"pentomino", "squares", 5},
        {"hexomino", "squares", 6},     {"heptomino", "squares", 7},    {"trihex", "hexagons", 3},
        {"tetrahex", "hexagons", 4},    {"pentahex", "hexagons", 5},    {"triamond", "triangles", 3},
        {"tetriamond", "triangles", 4}, {"pentiamond", "triangles", 5}, {"hexiamond", "triangles", 6},
        {"heptiamond", "triangles", 7}, {"tetracube", "cubes", 4},      {"pentacube", "cubes", 5},
        {"soma", "cubes", 4, soma}};
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        size_t length = strlen(families[i].singular);
        if (word.length < length || !span_is(span_slice(word, 0, length), families[i].singular)) continue;
        Span ending = span_slice(word, length, word.length);
        if (ending.length == 0 || span_is(ending, "s") || span_is(ending, "es")) return &families[i];
    }
    return NULL;
}

/* Takes digits off the start of the word. A side beyond any piece's stops growing. */
static bool take_side(Span *word, int64_t *side) {
    size_t digits = 0;
    for (*side = 0; digits < word->length && is_digit(word->bytes[digits]); digits++)
        *side = MIN(10 * *side + (word->bytes[digits] - '0'), INT32_MAX);
    *word = span_trim_start(span_slice(*word, digits, word->length));
    return digits > 0;
}

Sides catalog_sides(Span word) {
    enum { MULTIPLICATION_SIGN = 0xD7 };
    Sides sides = {0};
    bool is_bar = word.length > 0 && (word.bytes[0] == 'I' || word.bytes[0] == 'i');
    word = span_slice(word, is_bar, word.length);
    while (sides.count < COUNT_OF(sides.length) && take_side(&word, &sides.length[sides.count++])) {
        if (word.length == 0) return is_bar == (sides.count == 1) ? sides : (Sides){0};
        size_t at = 0;
        uint32_t sign = span_next(word, &at);
        if (sign != 'x' && sign != 'X' && sign != MULTIPLICATION_SIGN) break;
        word = span_trim_start(span_slice(word, at, word.length));
    }
    return (Sides){0};
}
