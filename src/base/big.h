/* Decimal big integers, for products and for printing. In base 10^9, printing takes linear time. */
#pragma once

#include "base/arithmetic.h"
#include "base/text.h"

enum { BIG_BASE = 1000000000 };

/* Digits run from the lowest, and the highest is not 0, so zero has length 0. */
typedef struct Big {
    uint32_t *digit;
    size_t length;
} Big;

bool big_from_limbs(Job *job, Limbs number, Big *result);
bool big_from_u64(Job *job, uint64_t number, Big *result);
/* The text must be only digits. */
bool big_from_digits(Job *job, Span digits, Big *result);
/* The copy outlives job_rewind, and has room for so many digits. */
bool big_copy_lasting(Job *job, Big number, size_t room, Big *copy);

/* In place. The sum must have room for one digit more than the longer of the two. */
bool big_add(Job *job, Big *sum, Big term);
/* In place. The term must not be the larger. */
bool big_subtract(Job *job, Big *rest, Big term);
bool big_is_less(Big a, Big b);

bool big_multiply(Job *job, Big a, Big b, Big *product);

/* Rounds down. The divisor must not be 0. */
bool big_divide(Job *job, Big dividend, Big divisor, Big *quotient);
bool big_remainder(Job *job, Big dividend, uint64_t divisor, uint64_t *remainder);

/* False if the number is above 2^63-1. */
bool big_to_int64(Big number, int64_t *result);
/* The number must not be 0. Exact for powers of ten, and otherwise good to the last few bits. */
double big_log10(Big number);
void big_print(Text *text, Big number);

/* A big integer with a sign. `{0}` is 0. */
typedef struct Integer {
    Big magnitude;
    bool is_negative;
} Integer;

/* sum += a * b. The sum starts as `{0}`, and its digits are lasting memory that the caller frees. */
bool integer_add_product(Job *job, Integer *sum, Integer a, Integer b);

/* An integer that is known by its remainders modulo different primes, all of one bit length. */
typedef struct Residues {
    size_t count;
    uint64_t *primes, *remainders;
} Residues;

/* How many of the primes just below 2^prime_bits fix an integer of so many bits, and its sign. */
static inline size_t residues_needed(unsigned prime_bits, double bits) {
    return size_from_real((bits + 1) / (prime_bits - 0.1)) + 1;
}

/* Finds those primes. The caller fills in the remainders. */
bool residues_start(Job *job, unsigned prime_bits, double bits, Residues *residues);

/* The Chinese remainder theorem: gives the integer nearest to 0 that has these remainders. */
bool residues_combine(Job *job, Residues residues, Integer *number);

/* The product of many factors, multiplied as a balanced tree: one by one, they would take quadratic time.
 * Its memory outlives job_rewind, so factors may come from inner scopes. */
typedef struct Product {
    Arithmetic arithmetic;
    uint64_t small; /* the latest factors, while they fit a word; or the whole remainder or bound */
    size_t depth;
    Big stack[48]; /* each more than twice as long as the next */
} Product;

void product_start(Product *product, Arithmetic arithmetic);

/* A factor of a bound is a bound. Any other may be of any length. */
bool product_include(Job *job, Product *product, Limbs factor);

/* Not for bounds. */
bool product_include_big(Job *job, Product *product, Big factor);

/* Of a remainder, this does not mean that there is no solution. */
static inline bool product_is_zero(const Product *product) { return product->small == 0; }

/* Frees its factors, and starts it afresh. */
void product_clear(Job *job, Product *product);

/* Gives the result and releases the Product. */
bool product_finish(Job *job, Product *product, Big *result);

/* A polynomial in x, whose coefficients are counts. Starts as `{0}`, and its memory outlives job_rewind. */
typedef struct Polynomial {
    Integer *terms; /* by their power of x. The last is not 0 */
    size_t count, capacity;
} Polynomial;

/* Adds count * x^power. */
bool polynomial_add(Job *job, Polynomial *sum, size_t power, Limbs count);

/* Multiplies the product by the factor, less its terms below x^skipped and divided by that power. */
bool polynomial_multiply(Job *job, Polynomial *product, const Polynomial *factor, size_t skipped);
void polynomial_clear(Job *job, Polynomial *polynomial);

/* Whole numbers of any length, as text: digits, perhaps with a sign, blanks around them and `.0` after them.
 * Text with an exponent is not one, since that is how a rounded number is printed. */

/* A negative number is an error. `name` is the argument's, for messages. */
bool count_text_parse(Job *job, const char *name, Span text, Big *count);

/* Below, at or above 0, as from strcmp. Whole numbers and REALs come first, by value, and then any other
 * text. Ties go by the bytes, so only equal texts are equal: SQLite's automatic indexes count on that. */
int count_text_compare(Span a, Span b);
