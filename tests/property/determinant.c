/* The determinant against the sparse sweep and published counts, and the arithmetic under it. */
#include "squares/determinant/determinant.h"

#include "base/arithmetic.h"
#include "support/check.h"
#include "support/plain_job.h"
#include "support/rig.h"

static Drawing board;
static Rig rig;

static void it_matches_the_sparse_sweep(void) {
    int tileable = 0;
    for (int round = 0; round < 600; round++) {
        int w = roll_between(5, round % 20 ? 10 : 16), h = roll_between(5, w < 9 && roll(2) ? 128 : 16);
        drawing_fill(&board, h, w, '.');
        if (round % 3 == 0) { /* an island, or a lake */
            drawing_paint(&board, 1, 1, 4, 4, '#');
            drawing_paint(&board, 2, 2, 2, roll(3), '.');
        }
        if (round % 5 == 0) drawing_paint(&board, roll(h), 0, 1, w, '#');
        int excess = 0;
        for (int i = 0; i < h * w; i++)
            if (board.cell[i / w][i % w] == '.') excess += (i / w + i % w) % 2 ? 1 : -1;
        for (int holes = roll(6); holes > 0 || (excess != 0 && round % 10 != 1); holes--) {
            int row = roll(h), column = roll(w), colour = (row + column) % 2 ? 1 : -1;
            if (board.cell[row][column] == '#' || colour * excess < 0) continue;
            board.cell[row][column] = '#';
            excess -= colour;
        }
        rig_open(&rig, &board, "I2", (size_t)roll(3), AS_SHAPES);
        const char *want = rig_sparse(&rig, NULL);
        rig_expect(&rig, "determinant", want, rig_engine(&rig, &determinant_engine));
        tileable += want[0] != '0';
        job_close(&rig.job);
    }
    check(tileable > 200, "only %d boards had a tiling", tileable);
}

/* Elkies, Kuperberg, Larsen and Propp: the diamond of order n has 2^(n(n+1)/2) tilings. */
static void aztec_diamonds_give_powers_of_two(void) {
    sqlite3 *db = open_database();
    for (int n = 8; n <= 64; n += 14) {
        drawing_fill(&board, 2 * n, 2 * n, '#');
        for (int row = 0; row < n; row++)
            drawing_paint(&board, row, n - 1 - row, 2 * (n - row), 2 * row + 2, '.');
        uint64_t want = 1;
        for (int i = 0; i < n * (n + 1) / 2; i++) want = 2 * want % 1000000007;
        check_query(db, decimal(want), "SELECT tiling_mod(boardcover_text(%d, %d, %Q, 'I2'), 1000000007)",
                    2 * n, 2 * n, drawing_text(&board));
    }
    sqlite3_close(db);
}

/* A flip about the diagonal swaps the two ways to cover a corner, so each has half of A004003(10). */
static void a_placed_domino_closes_its_cells(void) {
    sqlite3 *db = open_database();
    check_query(
        db, "'634992005628117917121301376551146967149288124928'",
        "SELECT tilings FROM boardcover_score(20, 20, boardcover_rect(20, 20), 'I2', '[[[1,1],[1,2]]]')");
    sqlite3_close(db);
}

static void remainders_give_the_number_back(void) {
    check(modular_prime_below(1ULL << 61) == (1ULL << 61) - 1 &&
              modular_prime_below(1ULL << 63) == (1ULL << 63) - 25 &&
              modular_prime_below(1000000008) == 1000000007 && modular_prime_below(100) == 97,
          "a prime is wrong");
    check(modular_prime_below(3215031752) < 3215031751, "a strong pseudoprime to the bases 2 to 7 passed");
    for (int round = 0; round < 200; round++) {
        uint64_t limbs[8];
        Limbs magnitude = {limbs, (size_t)roll(COUNT_OF(limbs) + 1)};
        for (size_t i = 0; i < magnitude.length; i++)
            limbs[i] = (1 + (uint64_t)roll(1 << 30)) * GOLDEN_RATIO_WORD;
        bool is_negative = round % 2 && magnitude.length > 0;
        Residues residues;
        Integer got;
        Big want;
        plain_job_open(&rig.job, 0);
        double bits = 64 * (double)magnitude.length + roll(2) * roll(200);
        check(residues_start(&rig.job, (unsigned)roll_between(30, 63), bits, &residues), "no primes");
        for (size_t i = 0; i < residues.count; i++) {
            uint64_t rest = modular_remainder(magnitude, residues.primes[i]);
            residues.remainders[i] = is_negative ? modular_subtract(0, rest, residues.primes[i]) : rest;
        }
        check(big_from_limbs(&rig.job, magnitude, &want) && residues_combine(&rig.job, residues, &got) &&
                  got.is_negative == is_negative && !big_is_less(got.magnitude, want) &&
                  !big_is_less(want, got.magnitude),
              "round %d gave another number", round);
        job_close(&rig.job);
    }
}

static void the_largest_dot_products_do_not_overflow(void) {
    Montgomery ring = montgomery_of(modular_prime_below(1ULL << SCHUR_PRIME_BITS));
    uint64_t terms[500], want = 0;
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        terms[i] = ring.modulus - 1 - (uint64_t)roll(1000);
        want = modular_add(want, modular_multiply(terms[i], terms[i], ring.modulus), ring.modulus);
        uint64_t got = montgomery_dot(ring, terms, terms, i + 1);
        check(got < ring.modulus && montgomery_enter(ring, got) == want, "%zu terms gave another sum", i + 1);
    }
}

int main(void) {
    RUN(it_matches_the_sparse_sweep);
    RUN(aztec_diamonds_give_powers_of_two);
    RUN(a_placed_domino_closes_its_cells);
    RUN(remainders_give_the_number_back);
    RUN(the_largest_dot_products_do_not_overflow);
    return 0;
}
