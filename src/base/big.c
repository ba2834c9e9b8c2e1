/* The arithmetic of Big and Integer. Long products are by Karatsuba's method, quotients by long division, and
 * Chinese remaindering by Garner's algorithm; all three are in Knuth's Seminumerical Algorithms, 4.3. */
#include "base/big.h"

/* Below KARATSUBA_FROM digits the schoolbook method is faster. 64 bits hold 18 products of two digits. */
enum { KARATSUBA_FROM = 64, PRODUCTS_PER_CARRY = 16 };

static Big trimmed(Big number) {
    while (number.length > 0 && number.digit[number.length - 1] == 0) number.length--;
    return number;
}

bool big_from_limbs(Job *job, Limbs number, Big *result) {
    number = limbs_trimmed(number);
    Big big = {job_alloc(job, number.length * 9 / 4 + 1, sizeof(uint32_t)), 0}; /* a limb is 2.14 digits */
    if (!big.digit) return false;
    for (size_t half = 2 * number.length; half-- > 0;) {
        uint64_t carry = (uint32_t)(number.limb[half / 2] >> (half % 2 * 32));
        for (size_t i = 0; i < big.length; i++) {
            carry += (uint64_t)big.digit[i] << 32;
            big.digit[i] = (uint32_t)(carry % BIG_BASE);
            carry /= BIG_BASE;
        }
        for (; carry > 0; carry /= BIG_BASE) big.digit[big.length++] = (uint32_t)(carry % BIG_BASE);
        if (!job_spend(job, 2 * big.length)) return false;
    }
    *result = big;
    return true;
}

bool big_from_u64(Job *job, uint64_t number, Big *result) {
    return big_from_limbs(job, (Limbs){&number, 1}, result);
}

bool big_from_digits(Job *job, Span digits, Big *result) {
    size_t length = divide_up(digits.length, 9);
    Big big = {job_alloc(job, length, sizeof(uint32_t)), length};
    if (!big.digit) return false;
    for (size_t i = 0; i < length; i++) {
        size_t end = digits.length - 9 * i;
        uint32_t digit = 0;
        for (size_t at = end - MIN(end, 9); at < end; at++)
            digit = 10 * digit + (uint32_t)(digits.bytes[at] - '0');
        big.digit[i] = digit;
        if (!job_spend(job, 10)) return false;
    }
    *result = trimmed(big);
    return true;
}

bool big_copy_lasting(Job *job, Big number, size_t room, Big *copy) {
    *copy = (Big){job_alloc_lasting(job, room, sizeof *number.digit), number.length};
    return copy->digit && job_copy(job, copy->digit, number.digit, number.length * sizeof *number.digit);
}

/* sum += term. The sum has room for the result. */
static void add_to(uint32_t *sum, Big term) {
    uint32_t carry = 0;
    for (size_t i = 0; i < term.length || carry; i++) {
        uint32_t total = sum[i] + (i < term.length ? term.digit[i] : 0) + carry;
        carry = total >= BIG_BASE;
        sum[i] = total - carry * BIG_BASE;
    }
}

/* rest -= term, which is not the larger. */
static void subtract_from(uint32_t *rest, Big term) {
    uint32_t borrow = 0;
    for (size_t i = 0; i < term.length || borrow; i++) {
        uint32_t taken = (i < term.length ? term.digit[i] : 0) + borrow;
        borrow = rest[i] < taken;
        rest[i] += borrow * BIG_BASE - taken;
    }
}

bool big_add(Job *job, Big *sum, Big term) {
    if (!job_spend(job, 2 * term.length)) return false;
    size_t length = MAX(sum->length, term.length) + 1;
    memset(sum->digit + sum->length, 0, (length - sum->length) * sizeof *sum->digit);
    add_to(sum->digit, term);
    *sum = trimmed((Big){sum->digit, length});
    return true;
}

bool big_subtract(Job *job, Big *rest, Big term) {
    if (!job_spend(job, 2 * term.length)) return false;
    subtract_from(rest->digit, term);
    *rest = trimmed(*rest);
    return true;
}

/* Both factors are shorter than 2 * KARATSUBA_FROM. */
static void multiply_schoolbook(Big a, Big b, uint32_t *product) {
    uint64_t columns[4 * KARATSUBA_FROM];
    size_t length = a.length + b.length;
    memset(columns, 0, length * sizeof *columns);
    for (size_t first = 0; first < b.length; first += PRODUCTS_PER_CARRY) {
        size_t end = MIN(first + PRODUCTS_PER_CARRY, b.length);
        for (size_t j = first; j < end; j++)
            for (size_t i = 0; i < a.length; i++) columns[i + j] += (uint64_t)a.digit[i] * b.digit[j];
        for (size_t i = first; i + 1 < end + a.length; i++) {
            columns[i + 1] += columns[i] / BIG_BASE;
            columns[i] %= BIG_BASE;
        }
    }
    for (size_t i = 0; i < length; i++) product[i] = (uint32_t)columns[i];
}

static Big low_part(Big number, size_t digits) { return (Big){number.digit, MIN(number.length, digits)}; }
static Big high_part(Big number, size_t digits) {
    return (Big){number.digit + digits, number.length - digits};
}

static Big sum_of_halves(Big number, size_t half, uint32_t *room) {
    memcpy(room, number.digit, half * sizeof *room);
    room[half] = 0;
    add_to(room, high_part(number, half));
    return (Big){room, half + 1};
}

/* Writes a.length + b.length digits. `scratch` has room for 4 times the longer factor, and 1024 more. */
static bool multiply(Job *job, Big a, Big b, uint32_t *product, uint32_t *scratch) {
    if (a.length < b.length) return multiply(job, b, a, product, scratch);
    if (b.length < KARATSUBA_FROM && a.length < (size_t)2 * KARATSUBA_FROM) {
        multiply_schoolbook(a, b, product);
        return job_spend(job, a.length * b.length);
    }
    size_t half = (a.length + 1) / 2, length = a.length + b.length;
    if (b.length <= half) {
        Big upper = {scratch, length - half};
        if (!multiply(job, low_part(a, half), b, product, scratch) ||
            !multiply(job, high_part(a, half), b, upper.digit, scratch + upper.length))
            return false;
        memset(product + half + b.length, 0, (a.length - half) * sizeof *product);
        add_to(product + half, upper);
        return true;
    }
    Big low = {product, 2 * half}, high = {product + 2 * half, length - 2 * half};
    Big middle = {scratch + 2 * (half + 1), 2 * (half + 1)};
    if (!multiply(job, low_part(a, half), low_part(b, half), low.digit, scratch) ||
        !multiply(job, high_part(a, half), high_part(b, half), high.digit, scratch) ||
        !multiply(job, sum_of_halves(a, half, scratch), sum_of_halves(b, half, scratch + half + 1),
                  middle.digit, middle.digit + middle.length))
        return false;
    subtract_from(middle.digit, low);
    subtract_from(middle.digit, high);
    add_to(product + half, trimmed(middle));
    return job_spend(job, 8 * half);
}

bool big_multiply(Job *job, Big a, Big b, Big *product) {
    Big result = {job_alloc(job, a.length + b.length, sizeof(uint32_t)), a.length + b.length};
    JobMark mark = job_mark(job);
    uint32_t *scratch = job_alloc(job, 4 * MAX(a.length, b.length) + 1024, sizeof *scratch);
    if (!result.digit || !scratch || !multiply(job, a, b, result.digit, scratch)) return false;
    job_rewind(job, mark);
    *product = trimmed(result);
    return true;
}

bool big_is_less(Big a, Big b) {
    a = trimmed(a);
    if (a.length != b.length) return a.length < b.length;
    for (size_t i = a.length; i-- > 0;)
        if (a.digit[i] != b.digit[i]) return a.digit[i] < b.digit[i];
    return false;
}

/* rest -= times * divisor, which is not the larger. The rest has one digit more than the divisor. */
static void subtract_multiple(uint32_t *rest, Big divisor, uint64_t times) {
    uint64_t borrow = 0;
    for (size_t i = 0; i <= divisor.length; i++) {
        uint64_t taken = (i < divisor.length ? times * divisor.digit[i] : 0) + borrow;
        borrow = (taken + BIG_BASE - 1 - rest[i]) / BIG_BASE;
        rest[i] = (uint32_t)(rest[i] + borrow * BIG_BASE - taken);
    }
}

bool big_divide(Job *job, Big dividend, Big divisor, Big *quotient) {
    ASSERT(divisor.length > 0);
    size_t length = dividend.length < divisor.length ? 0 : dividend.length - divisor.length + 1;
    size_t top = divisor.length - 1;
    Big result = {job_alloc(job, length, sizeof(uint32_t)), length};
    uint32_t *rest = job_zalloc(job, dividend.length + 1, sizeof *rest);
    if (!result.digit || !rest || !job_copy(job, rest, dividend.digit, dividend.length * sizeof *rest))
        return false;
    /* Dividing by a little too much never overshoots, and falls short by 2 at most. */
    uint64_t leading = (uint64_t)divisor.digit[top] * BIG_BASE + (top > 0 ? divisor.digit[top - 1] + 1 : 0);
    for (size_t place = length; place-- > 0;) {
        uint32_t *window = rest + place;
        Wide head = wide_plus(wide_product((uint64_t)window[top + 1] * BIG_BASE + window[top], BIG_BASE),
                              top > 0 ? window[top - 1] : 0);
        result.digit[place] = (uint32_t)wide_quotient(head, leading);
        subtract_multiple(window, divisor, result.digit[place]);
        while (!big_is_less((Big){window, top + 2}, divisor)) {
            subtract_from(window, divisor);
            result.digit[place]++;
        }
        if (!job_spend(job, 30 + 4 * divisor.length)) return false;
    }
    *quotient = trimmed(result);
    return true;
}

bool big_remainder(Job *job, Big dividend, uint64_t divisor, uint64_t *remainder) {
    uint64_t rest = 0;
    for (size_t i = dividend.length; i-- > 0;) {
        rest = wide_remainder(wide_plus(wide_product(rest, BIG_BASE), dividend.digit[i]), divisor);
        if (!job_spend(job, 10)) return false;
    }
    *remainder = rest;
    return true;
}

bool big_to_int64(Big number, int64_t *result) {
    int64_t value = 0;
    for (size_t i = number.length; i-- > 0;)
        if (__builtin_mul_overflow(value, BIG_BASE, &value) ||
            __builtin_add_overflow(value, number.digit[i], &value))
            return false;
    *result = value;
    return true;
}

/* By the series for atanh, since the library must load without libm. */
double big_log10(Big number) {
    const double log10_of_2 = 0.30102999566398119521, log10_of_e = 0.43429448190325182765;
    size_t top = number.length - 1, tens = 9 * top, twos = 0;
    double leading = number.digit[top], power = 1, series = 0;
    if (top > 0) leading += (number.digit[top - 1] + (top > 1 ? number.digit[top - 2] / 1e9 : 0)) / 1e9;
    for (; leading >= 10 * power; tens++) power *= 10;
    leading /= power;
    for (; leading > 1.4; twos++) leading /= 2;
    double ratio = (leading - 1) / (leading + 1);
    for (int odd = 25; odd > 0; odd -= 2) series = series * ratio * ratio + 1.0 / odd;
    return (double)tens + ((double)twos * log10_of_2 + 2 * ratio * series * log10_of_e);
}

void big_print(Text *text, Big number) {
    text_number(text, number.length > 0 ? number.digit[number.length - 1] : 0);
    for (size_t i = number.length; i-- > 1;) {
        char *nine = text_extend(text, 9);
        if (!nine) return;
        uint32_t digit = number.digit[i - 1];
        for (size_t place = 9; place-- > 0; digit /= 10) nine[place] = (char)('0' + digit % 10);
    }
}

bool integer_add_product(Job *job, Integer *sum, Integer a, Integer b) {
    if (a.magnitude.length == 0 || b.magnitude.length == 0) return true;
    JobMark mark = job_mark(job);
    Integer product = {.is_negative = a.is_negative != b.is_negative};
    if (!big_multiply(job, a.magnitude, b.magnitude, &product.magnitude)) return false;
    bool is_larger = big_is_less(sum->magnitude, product.magnitude);
    Integer larger = is_larger ? product : *sum, smaller = is_larger ? *sum : product;
    Big total;
    if (!big_copy_lasting(job, larger.magnitude, larger.magnitude.length + 1, &total)) return false;
    bool is_done = larger.is_negative == smaller.is_negative ? big_add(job, &total, smaller.magnitude)
                                                             : big_subtract(job, &total, smaller.magnitude);
    job_free(job, sum->magnitude.digit);
    *sum = (Integer){total, larger.is_negative};
    return job_rewind(job, mark) && is_done;
}

bool residues_start(Job *job, unsigned prime_bits, double bits, Residues *residues) {
    size_t count = residues_needed(prime_bits, bits);
    uint64_t *primes = job_alloc(job, count, 2 * sizeof *primes);
    if (!primes) return false;
    *residues = (Residues){.count = count, .primes = primes, .remainders = primes + count};
    for (size_t i = 0; i < count && job_spend(job, 30000); i++)
        primes[i] = modular_prime_below(i > 0 ? primes[i - 1] : (uint64_t)1 << prime_bits);
    return job_ok(job);
}

/* Garner's algorithm writes the integer in mixed radix, as digits[0] + primes[0] * (digits[1] + ...). Each
 * digit here is the one nearest to 0, so those beyond an integer's `length` are 0, and cheap to find. */
static int64_t garner_digit(Residues residues, const int64_t *digits, size_t length, size_t place) {
    uint64_t prime = residues.primes[place], so_far = 0, unit = 1;
    for (size_t i = length; i-- > 0;) {
        uint64_t digit = (uint64_t)digits[i] + (digits[i] < 0 ? prime : 0);
        so_far = wide_remainder(wide_plus(wide_product(so_far, residues.primes[i]), digit), prime);
    }
    uint64_t lack = modular_subtract(residues.remainders[place], so_far, prime);
    if (lack == 0) return 0;
    for (size_t i = 0; i < place; i++) unit = wide_remainder(wide_product(unit, residues.primes[i]), prime);
    uint64_t digit = modular_multiply(lack, modular_inverse(unit, prime), prime);
    return (int64_t)(digit > prime / 2 ? digit - prime : digit);
}

bool residues_combine(Job *job, Residues residues, Integer *number) {
    int64_t *digits = job_alloc(job, residues.count, sizeof *digits);
    uint64_t *limbs = job_zalloc(job, residues.count, sizeof *limbs);
    if (!digits || !limbs) return false;
    size_t length = 0;
    for (size_t i = 0; i < residues.count; i++) {
        digits[i] = garner_digit(residues, digits, length, i);
        if (digits[i] != 0) length = i + 1;
        if (!job_spend(job, (digits[i] != 0 ? 500 : 10) + 15 * length)) return false;
    }
    number->is_negative = length > 0 && digits[length - 1] < 0;
    for (size_t i = length; i-- > 0;) { /* Horner's rule, for the magnitude */
        int64_t digit = number->is_negative ? -digits[i] : digits[i];
        Wide total = wide_of((uint64_t)MAX(digit, 0), 0);
        for (size_t j = 0; j < length - i; j++) {
            total = wide_plus(wide_product(limbs[j], residues.primes[i]), wide_high(total));
            limbs[j] = wide_low(total);
        }
        if (digit < 0) limbs_subtract(limbs, (Limbs){&(uint64_t){(uint64_t)-digit}, 1});
        if (!job_spend(job, length)) return false;
    }
    bool is_done = big_from_limbs(job, (Limbs){limbs, length}, &number->magnitude);
    job_free(job, digits);
    job_free(job, limbs);
    return is_done;
}
