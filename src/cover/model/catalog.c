#include "cover/model/catalog.h"

const NamedPiece *catalog_pieces(void) {
    static const NamedPiece pieces[] = {
        {"I1", "#", NULL, NULL},
        {"I2", "##", NULL, "dominoes"},
        {"I3", "###", NULL, "trominoes"},
        {"L3", "#./##", NULL, "trominoes"},
        {"I4", "####", NULL, "tetrominoes"},
        {"O4", "##/##", NULL, "tetrominoes"},
        {"T4", "###/.#.", NULL, "tetrominoes"},
        {"S4", ".##/##.", "Z4", "tetrominoes"},
        {"Z4", "##./.##", NULL, NULL},
        {"L4", "#./#./##", "J4", "tetrominoes"},
        {"J4", ".#/.#/##", NULL, NULL},
        {"F5", ".##/##./.#.", "F5'", "pentominoes"},
        {"I5", "#####", NULL, "pentominoes"},
        {"L5", "#./#./#./##", "L5'", "pentominoes"},
        {"N5", "##../.###", "N5'", "pentominoes"},
        {"P5", "##/##/#.", "P5'", "pentominoes"},
        {"T5", "###/.#./.#.", NULL, "pentominoes"},
        {"U5", "#.#/###", NULL, "pentominoes"},
        {"V5", "#../#../###", NULL, "pentominoes"},
        {"W5", "#../##./.##", NULL, "pentominoes"},
        {"X5", ".#./###/.#.", NULL, "pentominoes"},
        {"Y5", ".#../####", "Y5'", "pentominoes"},
        {"Z5", "##./.#./.##", "Z5'", "pentominoes"},
        {0},
    };
    return pieces;
}
