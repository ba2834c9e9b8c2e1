/* The counts of all frontiers, a plane for each limb, and the passes that carry them on. Where each frontier
 * lies in a plane is the engine's business. */
#ifndef TILING_SQUARES_KERNEL_COUNTS_H
#define TILING_SQUARES_KERNEL_COUNTS_H

#include "base/parallel.h"
#include "base/product.h"
#include "squares/kernel/kernel.h"

/* Starts as `{0}`. Its memory outlives job_rewind, until counts_free. */
typedef struct Counts {
    Plane *planes;
    size_t plane_count, plane_capacity;
    size_t limbs, bits; /* no count is longer */
    Arithmetic arithmetic;
} Counts;

/* Makes one plane of that many words, for counts of one bit. They are not cleared. */
bool counts_start(Job *job, Counts *counts, Arithmetic arithmetic, size_t words);
void counts_free(Job *job, Counts *counts);

/* A program and the lanes that it runs on. They are read in runs of `run_length`, and written side by side.
 * With a tile_stride, each batch is read and written that many words after the one before instead. */
typedef struct Matrix {
    Program program;
    size_t lanes, run_length, tile_stride;
} Matrix;

typedef struct Transfer {
    Kernel kernel;
    const Matrix *matrices;
    size_t matrix_count;
    size_t words;         /* that each plane must have afterwards */
    unsigned growth_bits; /* no output is more than this many bits longer than the longest input */
    Stretch progress;
    double later_words; /* a guess at what later passes will need: fresh pages are dear */
} Transfer;

/* Runs the programs, on helper threads too. `to` may be `from`, if its planes are large enough. */
bool counts_transfer(Job *job, const Transfer *transfer, const Counts *from, Counts *to);

/* One pass's share of a whole sweep's progress. Passes get slower as the counts get longer. */
Stretch counts_progress(const Counts *counts, Stretch whole, size_t pass, size_t passes);

/* A sum of limbs, or of their products. */
typedef struct Column {
    uint64_t word[3];
} Column;

/* Adds the count that lies at that place in each plane to the columns, of which there is one for each. */
void columns_add(Column *columns, const Counts *counts, size_t at);

/* Multiplies the product by the sum of columns[i] * 2^(LIMB_BITS * i), over `copies` lists of `count`. */
bool columns_include(Job *job, const Column *columns, size_t count, size_t copies, Product *product);

#endif
