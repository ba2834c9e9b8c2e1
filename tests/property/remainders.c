/* Remainders, bounds and counts by primes against exact counts, on every engine. engines.c holds those
 * against brute force. */
#include <stdio.h>

#include "cover/cover.h"
#include "exact/sweep/sweep.h"
#include "squares/block/block.h"
#include "squares/dense/internal.h"
#include "support/check.h"
#include "support/eight_lanes.h"
#include "support/plain_job.h"
#include "support/rig.h"

static const struct {
    const char *pieces;
    int unit, widest, longest;
} SETS[] = {{"L3", 3, 9, 128},       {"L3", 3, 14, 20},         {"I2", 2, 12, 40},     {"I1, I2", 1, 10, 30},
            {"trominoes", 3, 7, 30}, {"tetrominoes", 4, 5, 30}, {"I1, O4", 1, 14, 24}, {"I2, I3*4", 2, 6, 30},
            {"L3, I1*2", 1, 8, 30},  {"I1, I2", 1, 4, 128},     {"L3", 3, 4, 128}};

static Drawing board;
static Rig rig;

static uint64_t random_modulus(void) {
    static const uint64_t edges[] = {1, 2, 3, 4, 1000000007, (uint64_t)1 << 62, INT64_MAX - 1, INT64_MAX};
    uint64_t bits = (uint64_t)roll(1 << 21) << 42 | (uint64_t)roll(1 << 21) << 21 | (uint64_t)roll(1 << 21);
    bits >>= roll(60);
    return roll(2) ? edges[roll(COUNT_OF(edges))] : MAX(bits, 1);
}

/* By adding alone, so that it shares no arithmetic with the extension. */
static uint64_t remainder_of(const char *digits, uint64_t modulus) {
    uint64_t rest = 0;
    for (; *digits >= '0' && *digits <= '9'; digits++) {
        uint64_t next = (uint64_t)(*digits - '0') % modulus;
        for (int i = 0; i < 10; i++) next = (next + rest) % modulus;
        rest = next;
    }
    return rest;
}

/* Gives the exact count. Every third board is open, and so symmetric. */
static const char *open_random(size_t round) {
    size_t set = round % COUNT_OF(SETS);
    int w = SETS[set].widest - roll(2), h = roll_between(SETS[set].longest / 3, SETS[set].longest);
    drawing_random(&board, h, w, roll(3), SETS[set].unit);
    if (round % 3 == 0) drawing_fill(&board, h / SETS[set].unit * SETS[set].unit, w, '.');
    rig_open(&rig, &board, SETS[set].pieces, (size_t)roll(2), AS_SHAPES);
    return rig_sparse(&rig, NULL);
}

static void every_engine_gives_the_remainder(void) {
    int counted[ENGINE_COUNT] = {0};
    for (size_t round = 0; round < 15 * COUNT_OF(SETS); round++) {
        const char *exact = open_random(round);
        rig.sub.arithmetic = arithmetic_modulo(random_modulus());
        char want[30];
        snprintf(want, sizeof want, "%s", decimal(remainder_of(exact, rig.sub.arithmetic.modulus)));
        rig_expect(&rig, "sparse", want, rig_sparse(&rig, NULL));
        for (size_t i = 0; i < ENGINE_COUNT; i++) {
            const char *got = rig_engine(&rig, count_engines[i]);
            if (got) rig_expect(&rig, count_engines[i]->name, want, got);
            counted[i] += got && strlen(exact) > 20;
        }
        job_close(&rig.job);
    }
    for (size_t i = 0; i < ENGINE_COUNT; i++)
        check(counted[i] >= 3, "%s had only %d long counts", count_engines[i]->name, counted[i]);
}

static bool count_sparse(Job *job, const void *plan, Product *product) {
    return sweep_count_all(job, plan, product);
}

static Kernel kernel;

static bool count_dense(Job *job, const void *sub, Product *product) {
    Rows rows;
    return dense_rows(job, sub, false, &rows) && dense_count(job, rows, kernel, product);
}

static bool count_by_blocks(Job *job, const void *snake, Product *product) {
    return block_sweep(job, snake, kernel, (RouteEstimate){.frontiers = 1}, product);
}

/* A bound that is too long costs time, and one that is too short gives a wrong count. */
static void expect_by_primes(const char *method, CountOnce count, const void *context, const char *exact) {
    Product product;
    product_start(&product, (Arithmetic){IN_UPPER_BOUNDS});
    count(&rig.job, context, &product);
    double excess = (double)(bound_exponent(product.small) + bit_length(bound_mantissa(product.small))) -
                    3.3219280949 * (double)strlen(exact);
    check(excess > -3.33 && excess < 1, "%s, %s: the bound is off by %g bits", method, rig.subject, excess);
    product_start(&product, EXACTLY);
    Big whole;
    if (primes_count(&rig.job, count, context, roll(500), &whole))
        product_include_big(&rig.job, &product, whole);
    rig_expect(&rig, method, exact, rig_digits(&rig, &product));
}

static void every_sweep_counts_by_primes(void) {
    int long_counts = 0;
    for (size_t round = 0; round < 8 * COUNT_OF(SETS); round++) {
        const char *exact = open_random(round);
        Route route = {false, 0, (uint32_t)roll_between(2, 3), 1};
        Plan plan;
        Snake snake;
        kernel = kernel_at(roll(kernel_count()));
        if (plan_make(&rig.job, &rig.problem, rig.sub.component, NULL, &plan))
            expect_by_primes("sparse", count_sparse, &plan, exact);
        if (dense_accepts(&rig.sub, false)) expect_by_primes("dense", count_dense, &rig.sub, exact);
        if (snake_make(&rig.job, &rig.sub, route, &snake))
            expect_by_primes("block", count_by_blocks, &snake, exact);
        long_counts += strlen(exact) > 40;
        job_close(&rig.job);
    }
    check(long_counts > 10, "only %d counts needed three primes", long_counts);
}

static double value_of(uint64_t bound) {
    return (double)bound_mantissa(bound) * power_of_two(bound_exponent(bound));
}

/* The terms are so close that their sum is exact in a double. A product is rounded, but by far less than a
 * bound. */
static void bounds_round_up(void) {
    for (int round = 0; round < 100000; round++) {
        uint64_t terms[2];
        for (int i = 0; i < 2; i++)
            terms[i] =
                (uint64_t)roll(20) << 32 | 1U << 31 | (roll(8) ? (uint32_t)roll(INT32_MAX) : INT32_MAX);
        double a = value_of(terms[0]), b = value_of(terms[1]), sum = value_of(bound_add(terms[0], terms[1])),
               product = value_of(bound_multiply(terms[0], terms[1]));
        check(sum >= a + b && sum < (a + b) * (1 + 1e-8), "%.0f + %.0f gave %.0f", a, b, sum);
        check(product >= a * b && product < a * b * (1 + 1e-8), "%.0f * %.0f gave %.0f", a, b, product);
    }
    check(bound_add((uint64_t)500 << 32 | 1U << 31, 1) > ((uint64_t)500 << 32 | 1U << 31),
          "a tiny term was lost");
}

/* Through the race, with components, pins and the search, on any grid. */
static void boardcover_gives_the_remainder(void) {
    static const char *const grids[] = {"", "", "torus:", "cylinder:", "hexagons:"};
    static const char *const pieces[] = {"I2", "I1, I2", "I1*2, I2", "I1, I2*1"};
    static Reference reference;
    sqlite3 *db = open_database();
    for (int round = 0; round < 1000; round++) {
        const char *rect = grids[roll(COUNT_OF(grids))], *set = *rect || roll(2)
                                                                    ? pieces[roll(COUNT_OF(pieces))]
                                                                    : reference_random(&reference, roll(2));
        uint64_t modulus = random_modulus();
        char want[30];
        drawing_random(&board, roll_between(1, 5), roll_between(1, *rect ? 6 : 20), roll(30), 2);
        const char *exact = query(db, "SELECT boardcover_text(%d, %d, '%s%s', %Q)", board.h, board.w, rect,
                                  drawing_text(&board), set);
        snprintf(want, sizeof want, "%s", decimal(remainder_of(exact + (*exact == '\''), modulus)));
        check_query(db, want, "SELECT boardcover(%d, %d, '%s%s', %Q, %llu)", board.h, board.w, rect,
                    drawing_text(&board), set, (unsigned long long)modulus);
    }
    sqlite3_close(db);
}

int main(void) {
    RUN(every_engine_gives_the_remainder);
    RUN(every_sweep_counts_by_primes);
    RUN(bounds_round_up);
    RUN(boardcover_gives_the_remainder);
    return 0;
}
