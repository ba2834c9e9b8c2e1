#include "cover/model/catalog.h"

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

unsigned catalog_family(Span word) {
    static const struct {
        const char *singular;
        unsigned cells;
    } families[] = {{"monomino", 1},  {"domino", 2},    {"tromino", 3},  {"triomino", 3},
                    {"tetromino", 4}, {"pentomino", 5}, {"hexomino", 6}, {"heptomino", 7}};
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        size_t length = strlen(families[i].singular);
        if (word.length < length || !span_is(span_slice(word, 0, length), families[i].singular)) continue;
        Span ending = span_slice(word, length, word.length);
        if (ending.length == 0 || span_is(ending, "s") || span_is(ending, "es")) return families[i].cells;
    }
    return 0;
}
