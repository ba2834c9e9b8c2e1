/* Chooses among the engines by their estimates, and runs the chosen one, by primes if need be. */
#include "cover/cover.h"
#include "squares/block/block.h"
#include "squares/dense/dense.h"
#include "squares/determinant/determinant.h"

const Engine *const count_engines[ENGINE_COUNT] = {&dense_engine, &determinant_engine, &strip_engine,
                                                   &block_engine};

/* The primes lie just below 2^63, the largest modulus that a sweep can take. */
enum { SWEEP_PRIME_BITS = 63 };

static double primes_sweeps(double count_bits) {
    return 1 + (double)residues_needed(SWEEP_PRIME_BITS, count_bits);
}

static bool ask_for_estimate(Job *job, const Subproblem *sub, bool lacks_memory, double budget,
                             EngineChoice *offer) {
    const Engine *engine = count_engines[offer->engine];
    Estimate whole = {0}, word = {0};
    if (!engine->estimate(job, sub, budget, &whole)) return false;
    if (!lacks_memory) offer->estimate = whole;
    if (!arithmetic_is_exact(sub->arithmetic) || whole.count_bits == 0 ||
        (!lacks_memory && job_has_room(job, whole.cost.bytes)))
        return true;
    Subproblem by_words = *sub;
    by_words.arithmetic = arithmetic_modulo(INT64_MAX);
    if (!engine->estimate(job, &by_words, budget, &word)) return false;
    if (!word.is_made || word.cost.bytes >= whole.cost.bytes) return true;
    word.count_bits = whole.count_bits;
    word.cost.nanoseconds *= primes_sweeps(word.count_bits);
    *offer = (EngineChoice){sub, offer->engine, word, true};
    return true;
}

bool engines_choose(Job *job, const Subproblem *sub, const Attempts attempts[ENGINE_COUNT], double budget,
                    EngineChoice *choice) {
    double room = job_room(job);
    *choice = (EngineChoice){0};
    for (size_t engine = 0; engine < ENGINE_COUNT; engine++) {
        EngineChoice offer = {sub, engine};
        Cost *cost = &offer.estimate.cost;
        if (attempts[engine].floor >= budget) continue;
        JobMark mark = job_mark(job);
        if (!ask_for_estimate(job, sub, attempts[engine].lacks_memory, budget, &offer))
            offer.estimate.is_made = false;
        if (!job_ok(job) && !job_do_without(job, mark)) return false;
        cost->nanoseconds = MAX(cost->nanoseconds, attempts[engine].floor);
        bool fits = cost->bytes <= room;
        if (!offer.estimate.is_made || cost->nanoseconds >= budget ||
            (!fits && choice->estimate.is_made && cost->bytes >= choice->estimate.cost.bytes))
            continue;
        *choice = offer;
        if (fits) budget = cost->nanoseconds;
    }
    return true;
}

static bool count_once(Job *job, const void *context, Product *product) {
    const EngineChoice *choice = context;
    return count_engines[choice->engine]->count(job, choice->sub, &choice->estimate, product);
}

bool engines_count(Job *job, const EngineChoice *choice, Big *count) {
    /* A sweep's table fills slowly. The others ask for their memory at the start. */
    Cost known = {choice->estimate.cost.nanoseconds,
                  choice->estimate.count_bits > 0 ? choice->estimate.cost.bytes : 0};
    if (!choice->estimate.is_guess && !job_expect(job, known)) return false;
    if (choice->is_by_primes)
        return primes_count(job, count_once, choice, choice->estimate.count_bits, count);
    JobMark mark = job_mark(job);
    Product product;
    product_start(&product, choice->sub->arithmetic);
    bool is_counted = count_once(job, choice, &product) && product_finish(job, &product, count);
    job_free_lasting(job, mark);
    return is_counted;
}

/* The sweep takes that share of what is left of the job's progress. */
static bool count_word(Job *job, CountOnce count, const void *context, Arithmetic arithmetic, double share,
                       uint64_t *word) {
    JobMark mark = job_mark(job);
    Progress before = job->progress;
    Product product;
    product_start(&product, arithmetic);
    job->progress.share *= share;
    bool is_counted = count(job, context, &product);
    job->progress.start = before.start + share * before.share;
    job->progress.share = (1 - share) * before.share;
    *word = product.small;
    job_free_lasting(job, mark);
    return job_rewind(job, mark) && is_counted;
}

bool primes_count(Job *job, CountOnce count, const void *context, double guessed_bits, Big *result) {
    uint64_t bound = 0;
    if (!count_word(job, count, context, (Arithmetic){IN_UPPER_BOUNDS}, 1 / primes_sweeps(guessed_bits),
                    &bound))
        return false;
    if (bound_exponent(bound) == 0) return big_from_u64(job, bound, result); /* never rounded */
    double bits = (double)(bound_exponent(bound) + bit_length(bound_mantissa(bound)));
    Residues residues;
    if (!residues_start(job, SWEEP_PRIME_BITS, bits, &residues)) return false;
    for (size_t i = 0; i < residues.count; i++) {
        double start = system_seconds(), left = (double)(residues.count - i);
        Arithmetic modulo = arithmetic_modulo(residues.primes[i]);
        if (!count_word(job, count, context, modulo, 1 / left, &residues.remainders[i])) return false;
        if (i == 0 && !job_expect_seconds(job, (system_seconds() - start) * (left - 1))) return false;
    }
    Integer whole;
    if (!residues_combine(job, residues, &whole)) return false;
    *result = whole.magnitude;
    return true;
}
