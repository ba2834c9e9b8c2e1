#include "base/limbs.h"

int limbs_compare(Limbs a, Limbs b) {
    for (size_t i = MAX(a.length, b.length); i-- > 0;) {
        uint64_t left = i < a.length ? a.limb[i] : 0, right = i < b.length ? b.limb[i] : 0;
        if (left != right) return left < right ? -1 : 1;
    }
    return 0;
}

void limbs_subtract(uint64_t *rest, Limbs term) {
    term = limbs_trimmed(term);
    bool borrow = false;
    for (size_t i = 0; i < term.length || borrow; i++) {
        Wide taken = wide_plus(wide_of(0, i < term.length ? term.limb[i] : 0), borrow);
        borrow = wide_is_less(wide_of(0, rest[i]), taken);
        rest[i] -= wide_low(taken);
    }
}

void limbs_add_product(uint64_t *sum, Limbs a, Limbs b) {
    a = limbs_trimmed(a);
    b = limbs_trimmed(b);
    for (size_t i = 0; i < a.length; i++) {
        uint64_t carry = 0;
        for (size_t j = 0; j < b.length; j++) {
            Wide total = wide_plus(wide_plus(wide_product(a.limb[i], b.limb[j]), sum[i + j]), carry);
            sum[i + j] = wide_low(total);
            carry = wide_high(total);
        }
        for (size_t at = i + b.length; carry != 0; at++) {
            sum[at] += carry;
            carry = sum[at] < carry;
        }
    }
}

/* The number divided by 2^(64 * (length - 1)). */
static double leading(Limbs number) {
    size_t top = number.length - 1;
    return (double)number.limb[top] + (top > 0 ? (double)number.limb[top - 1] * 0x1p-64 : 0);
}

double limbs_fraction(Limbs part, Limbs whole) {
    part = limbs_trimmed(part);
    whole = limbs_trimmed(whole);
    if (part.length == 0) return 0;
    double fraction = leading(part) / leading(whole);
    for (size_t i = part.length; i < whole.length; i++) fraction *= 0x1p-64;
    return fraction;
}
