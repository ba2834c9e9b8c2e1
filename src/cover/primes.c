#include "cover/primes.h"

#include "base/system.h"

/* The primes lie just below 2^63, so each gives more than this. */
static const double BITS_PER_PRIME = 62.9;

/* modular_combine takes one bit for a sign. */
static size_t primes_needed(double bits) { return size_from_real((bits + 1) / BITS_PER_PRIME) + 1; }

double primes_sweeps(double count_bits) { return 1 + (double)primes_needed(count_bits); }

/* The sweep takes that share of what is left of the job's progress. */
static bool count_word(Job *job, CountOnce count, const void *context, Arithmetic arithmetic, double share,
                       uint64_t *word) {
    JobMark mark = job_mark(job);
    Progress *progress = &job->progress;
    double left = progress->share;
    Product product;
    product_start(&product, arithmetic);
    progress->share *= share;
    bool is_counted = count(job, context, &product);
    progress->start += progress->share;
    progress->share = left - progress->share;
    *word = product.small;
    job_rewind(job, mark);
    return is_counted;
}

static bool count_by_primes(Job *job, CountOnce count, const void *context, double guessed_bits,
                            Product *product) {
    uint64_t bound = 0;
    if (!count_word(job, count, context, (Arithmetic){IN_BOUNDS}, 1 / primes_sweeps(guessed_bits), &bound))
        return false;
    if (bound_exponent(bound) == 0)
        return product_include(job, product, (Limbs){&bound, 1}); /* never rounded */
    size_t needed = primes_needed((double)bound_length(bound));
    uint64_t *primes = job_alloc(job, needed, sizeof *primes),
             *remainders = job_alloc(job, needed, sizeof *remainders);
    for (size_t i = 0; i < needed && job_spend(job, 30000); i++) {
        double start = system_seconds(), left = (double)(needed - i);
        primes[i] = modular_prime_below(i > 0 ? primes[i - 1] : (uint64_t)1 << 63);
        if (!count_word(job, count, context, arithmetic_modulo(primes[i]), 1 / left, &remainders[i]))
            return false;
        if (i == 0) job_expect_seconds(job, (system_seconds() - start) * (left - 1));
    }
    Signed whole;
    return job_ok(job) && modular_combine(job, primes, remainders, needed, &whole) &&
           product_include(job, product, whole.magnitude);
}

bool primes_count(Job *job, CountOnce count, const void *context, double guessed_bits, Product *product) {
    Progress before = job->progress;
    bool is_counted = count_by_primes(job, count, context, guessed_bits, product);
    job->progress.start = before.start;
    job->progress.share = before.share;
    return is_counted;
}
