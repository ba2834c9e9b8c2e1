/* Products of counts, and of polynomials. In a Product, small factors gather in one word, and long ones on a
 * stack, where those of like length meet. */
#include "base/big.h"

void product_start(Product *product, Arithmetic arithmetic) {
    product->arithmetic = arithmetic;
    product->small = arithmetic.modulus == 1 ? 0 : 1;
    product->depth = 0;
}

/* Multiplies `number` by the stack's top, and drops that. */
static bool absorb_top(Job *job, Product *product, Big *number) {
    Big top = product->stack[--product->depth], other = *number;
    if (!big_multiply(job, top, other, number)) return false;
    job_free(job, top.digit);
    job_free(job, other.digit);
    return true;
}

bool product_include_big(Job *job, Product *product, Big factor) {
    ASSERT(product->arithmetic.kind != IN_UPPER_BOUNDS);
    uint64_t word = 0;
    bool is_remainder = product->arithmetic.kind == IN_REMAINDERS;
    if (is_remainder && !big_remainder(job, factor, product->arithmetic.modulus, &word)) return false;
    if (is_remainder || factor.length == 0) return product_include(job, product, (Limbs){&word, 1});
    JobMark mark = job_mark(job);
    Big number = {job_duplicate(job, factor.digit, factor.length, sizeof *factor.digit), factor.length};
    if (!number.digit) return false;
    while (product->depth > 0 && product->stack[product->depth - 1].length <= 2 * number.length)
        if (!absorb_top(job, product, &number)) return false;
    ASSERT(product->depth < COUNT_OF(product->stack));
    if (!big_copy_lasting(job, number, number.length, &product->stack[product->depth])) return false;
    product->depth++;
    return job_rewind(job, mark);
}

static bool push(Job *job, Product *product, Limbs factor) {
    JobMark mark = job_mark(job);
    Big number;
    if (!big_from_limbs(job, factor, &number) || !product_include_big(job, product, number)) return false;
    return job_rewind(job, mark);
}

bool product_include(Job *job, Product *product, Limbs factor) {
    factor = limbs_trimmed(factor);
    uint64_t word = factor.length > 0 ? factor.limb[0] : 0;
    uint64_t modulus = product->arithmetic.modulus, both = 0;
    if (product->arithmetic.kind == IN_REMAINDERS) {
        both = modular_multiply(product->small, modular_remainder(factor, modulus), modulus);
    } else if (product->arithmetic.kind == IN_UPPER_BOUNDS) {
        both = bound_multiply(product->small, word);
    } else if (factor.length > 1) {
        return push(job, product, factor);
    } else if (__builtin_mul_overflow(product->small, word, &both)) {
        if (!push(job, product, (Limbs){&product->small, 1})) return false;
        both = word;
    }
    product->small = both;
    return true;
}

bool product_finish(Job *job, Product *product, Big *result) {
    if (!big_from_u64(job, product->small, result)) return false;
    while (product->depth > 0)
        if (!absorb_top(job, product, result)) return false;
    return true;
}

void product_clear(Job *job, Product *product) {
    while (product->depth > 0) job_free(job, product->stack[--product->depth].digit);
    product_start(product, product->arithmetic);
}

static bool add_product(Job *job, Polynomial *sum, size_t power, Integer a, Integer b) {
    if (a.magnitude.length == 0 || b.magnitude.length == 0) return job_spend(job, 2);
    if (!JOB_RESERVE_LASTING(job, sum->terms, sum->capacity, power + 1)) return false;
    while (sum->count <= power && job_spend(job, 2)) sum->terms[sum->count++] = (Integer){0};
    return job_spend(job, 100) && integer_add_product(job, &sum->terms[power], a, b);
}

bool polynomial_add(Job *job, Polynomial *sum, size_t power, Limbs count) {
    uint32_t one = 1;
    Integer term = {0};
    bool is_added = big_from_limbs(job, count, &term.magnitude) &&
                    add_product(job, sum, power, term, (Integer){{&one, 1}});
    job_free(job, term.magnitude.digit);
    return is_added;
}

bool polynomial_multiply(Job *job, Polynomial *product, const Polynomial *factor, size_t skipped) {
    Polynomial result = {0};
    for (size_t i = skipped; i < factor->count; i++)
        for (size_t j = 0; j < product->count; j++)
            if (!add_product(job, &result, i - skipped + j, factor->terms[i], product->terms[j]))
                return false;
    polynomial_clear(job, product);
    *product = result;
    return true;
}

void polynomial_clear(Job *job, Polynomial *polynomial) {
    for (size_t i = 0; i < polynomial->count; i++) job_free(job, polynomial->terms[i].magnitude.digit);
    job_free(job, polynomial->terms);
    *polynomial = (Polynomial){0};
}
