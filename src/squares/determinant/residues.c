/* The determinant of the Schur complement modulo each prime, by Crout's LU decomposition, a row at a time.
 * All its work is in dot products, which need few reductions. */
#include "squares/determinant/determinant.h"

typedef struct CroutColumn {
    SchurColumn source; /* its first_digit moves on with each row */
    uint64_t *upper;    /* its part of the upper factor, whose diagonal is 1 */
} CroutColumn;

typedef struct Crout {
    const Schur *schur;
    size_t row;
    Montgomery ring;
    uint64_t determinant;
    CroutColumn *columns;
    uint64_t *upper, *entries;
    uint64_t *weights, *biases; /* what each digit is worth, and what the bias adds to so many digits */
} Crout;

static void start_prime(Crout *crout, uint64_t prime) {
    const Schur *schur = crout->schur;
    Montgomery ring = montgomery_of(prime);
    uint64_t base = montgomery_enter(ring, 2 * SCHUR_BIAS);
    crout->weights[0] = montgomery_enter(ring, ring.one);
    crout->biases[0] = 0;
    for (size_t i = 0; i < schur->most_digits; i++) {
        uint64_t bias = montgomery_multiply(ring, crout->weights[i], SCHUR_BIAS);
        crout->weights[i + 1] = montgomery_multiply(ring, crout->weights[i], base);
        crout->biases[i + 1] = modular_add(crout->biases[i], bias, prime);
    }
    for (size_t j = 0; j < schur->side; j++)
        crout->columns[j] = (CroutColumn){schur->columns[j], crout->upper + j * schur->side};
    crout->ring = ring;
    crout->determinant = ring.one;
}

/* Reads the present row, and takes the earlier rows out of it. */
static void reduce_row(Crout *crout, SchurRow row) {
    Montgomery ring = crout->ring;
    for (size_t j = 0; j < row.length; j++) {
        CroutColumn *column = &crout->columns[j];
        size_t digits = schur_digits(row.line - column->source.line);
        size_t end = MIN(j, crout->row), first = MIN(column->source.first_row, end);
        uint64_t entry =
            montgomery_dot(ring, crout->schur->digits + column->source.first_digit, crout->weights, digits);
        uint64_t earlier = montgomery_dot(ring, crout->entries + first, column->upper + first, end - first);
        uint64_t excess = modular_add(earlier, crout->biases[digits], ring.modulus);
        column->source.first_digit += digits;
        crout->entries[j] = modular_subtract(entry, excess, ring.modulus);
    }
}

static void take_pivot(Crout *crout, size_t length) {
    Montgomery ring = crout->ring;
    size_t row = crout->row, found = row;
    while (found < length && crout->entries[found] == 0) found++;
    if (found >= length) {
        crout->determinant = 0;
        return;
    }
    uint64_t pivot = crout->entries[found];
    uint64_t inverse = montgomery_power(ring, pivot, ring.modulus - 2);
    if (found != row) { /* a swap of columns changes the sign */
        SWAP(crout->columns[found], crout->columns[row]);
        crout->entries[found] = 0;
        pivot = ring.modulus - pivot;
    }
    crout->determinant = montgomery_multiply(ring, crout->determinant, pivot);
    for (size_t j = row + 1; j < length; j++)
        crout->columns[j].upper[row] = montgomery_multiply(ring, crout->entries[j], inverse);
}

bool schur_determinant(Job *job, const Schur *schur, double nanoseconds, double done, Residues residues) {
    size_t side = schur->side, digits = schur->most_digits + 1;
    Crout crout = {schur,
                   .columns = job_alloc(job, side, sizeof(CroutColumn)),
                   .upper = job_alloc(job, size_product(side, side), sizeof(uint64_t)),
                   .entries = job_alloc(job, side, sizeof(uint64_t)),
                   .weights = job_alloc(job, digits, sizeof(uint64_t)),
                   .biases = job_alloc(job, digits, sizeof(uint64_t))};
    uint64_t work_per_row = (uint64_t)(nanoseconds / (double)residues.count / (double)side) + 1;
    for (size_t i = 0; i < residues.count && job_ok(job); i++) {
        job_report(job, done + (1 - done) * (double)i / (double)residues.count);
        start_prime(&crout, residues.primes[i]);
        for (crout.row = 0; crout.row < side && crout.determinant != 0 && job_spend(job, work_per_row);
             crout.row++) {
            reduce_row(&crout, schur->rows[crout.row]);
            take_pivot(&crout, schur->rows[crout.row].length);
        }
        residues.remainders[i] = montgomery_leave(crout.ring, crout.determinant);
    }
    return job_ok(job);
}
