/* residue_l3 N: the L-tromino tilings of an N by N square, modulo the prime 2147483647.
 *
 * A second opinion on the records, with no code or idea from the dense sweep: it covers the first uncovered
 * cell in each of the four ways, from the first cell to the last, over all 2^(N+1) profiles. Cell i holds bit
 * i mod (N+1) of the profile, so the cell below and to the right inherits the current one's bit. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { RIGHT = 1, BELOW = 2, BELOW_LEFT = 4, CURRENT = 8, WIDE = 8 };
static const uint32_t PRIME = 2147483647;

typedef struct Cell {
    size_t offset[16];              /* of each combination of the four bits */
    uint32_t rightwards, leftwards; /* all ones if pieces that reach that way stay on the board */
} Cell;

static inline uint32_t add(uint32_t a, uint32_t b) { return a + b < a + b - PRIME ? a + b : a + b - PRIME; }

static inline __attribute__((always_inline)) void cover(uint32_t *counts, const Cell *cell, size_t lanes) {
    uint32_t open[8][WIDE], next[16][WIDE];
    for (int s = 0; s < 8; s++) {
        for (size_t i = 0; i < lanes; i++) {
            open[s][i] = counts[cell->offset[s] + i];
            next[s][i] = counts[cell->offset[s | CURRENT] + i];
            next[s | CURRENT][i] = 0;
        }
    }
    const int pieces[] = {RIGHT | BELOW, RIGHT | CURRENT, BELOW | CURRENT, BELOW | BELOW_LEFT};
#pragma GCC unroll 32
    for (int move = 0; move < 32; move++) {
        int s = move / 4, piece = pieces[move % 4];
        for (size_t i = 0; !(s & piece) && i < lanes; i++)
            next[s | piece][i] = add(next[s | piece][i],
                                     open[s][i] & (piece & BELOW_LEFT ? cell->leftwards : cell->rightwards));
    }
    for (int s = 0; s < 16; s++)
        for (size_t i = 0; i < lanes; i++) counts[cell->offset[s] + i] = next[s][i];
}

int main(int count, char **arguments) {
    long n = count == 2 ? strtol(arguments[1], NULL, 10) : 0;
    if (n < 3 || n > 33) return fputs("usage: residue_l3 N, with N from 3 to 33\n", stderr), 2;
    size_t profiles = (size_t)2 << n;
    uint32_t *counts = calloc(profiles, sizeof *counts);
    if (!counts) return fputs("residue_l3: out of memory\n", stderr), 1;
    counts[0] = 1;
    for (long i = 0; i < n * n; i++) {
        const long neighbours[] = {i + 1, i + n, i + n - 1, i};
        uint32_t has_row_below = i / n + 1 < n ? UINT32_MAX : 0;
        Cell cell = {{0}, i % n + 1 < n ? has_row_below : 0, i % n > 0 ? has_row_below : 0};
        for (int s = 0; s < 16; s++)
            for (int bit = 0; bit < 4; bit++)
                cell.offset[s] |= (size_t)(s >> bit & 1) << neighbours[bit] % (n + 1);
        size_t taken = cell.offset[15], lanes = taken % WIDE == 0 ? WIDE : 1;
        for (size_t base = 0; base < profiles; base = ((base | taken) + lanes) & ~taken)
            lanes == WIDE ? cover(counts + base, &cell, WIDE) : cover(counts + base, &cell, 1);
    }
    printf("%u\n", counts[0]);
    free(counts);
    return 0;
}
