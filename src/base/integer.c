#include "base/integer.h"

#include "base/modular.h"

static bool copy_lasting(Job *job, Big number, size_t room, Big *copy) {
    *copy = (Big){job_alloc_lasting(job, room, sizeof *number.digit), number.length};
    return copy->digit && job_copy(job, copy->digit, number.digit, number.length * sizeof *number.digit);
}

bool integer_add_product(Job *job, Integer *sum, Integer a, Integer b) {
    if (a.magnitude.length == 0 || b.magnitude.length == 0) return true;
    JobMark mark = job_mark(job);
    Integer product = {.is_negative = a.is_negative != b.is_negative}, total;
    if (!big_multiply(job, a.magnitude, b.magnitude, &product.magnitude)) return false;
    bool is_larger = big_is_less(sum->magnitude, product.magnitude);
    Integer larger = is_larger ? product : *sum, smaller = is_larger ? *sum : product;
    total.is_negative = larger.is_negative;
    if (!copy_lasting(job, larger.magnitude, larger.magnitude.length + 1, &total.magnitude) ||
        !(larger.is_negative == smaller.is_negative ? big_add : big_subtract)(job, &total.magnitude,
                                                                              smaller.magnitude))
        return false;
    job_free(job, sum->magnitude.digit);
    *sum = total;
    job_rewind(job, mark);
    return true;
}

void integers_free(Job *job, Integer *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        job_free(job, numbers[i].magnitude.digit);
        numbers[i] = (Integer){0};
    }
}

bool integer_keep(Job *job, JobMark mark, Integer *number) {
    Big copy;
    if (!copy_lasting(job, number->magnitude, number->magnitude.length, &copy)) return false;
    job_rewind(job, mark);
    number->magnitude.digit = job_duplicate(job, copy.digit, copy.length, sizeof *copy.digit);
    job_free(job, copy.digit);
    return number->magnitude.digit != NULL;
}

bool integer_remainder(Job *job, Integer number, uint64_t modulus, uint64_t *remainder) {
    if (!big_remainder(job, number.magnitude, modulus, remainder)) return false;
    if (number.is_negative) *remainder = modular_subtract(0, *remainder, modulus);
    return true;
}
