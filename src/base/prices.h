/* The cost model. All work is counted in one unit: a nanosecond of one core that runs the sparse sweep on a
 * table within its caches. Loops tell job_spend their operations at about that rate, so a turn is a number of
 * units, and is the same on every machine.
 *
 * The sweep and the search forecast from the work that they have done. An engine counts its operations
 * beforehand, and these are their prices. They choose what runs first, and can change no count.
 * `make calibrate` measures them, and prints the lines below anew. */
#pragma once

#define PRICE_DENSE_LIMB 0.15     /* to carry one limb of the dense sweep's table past one cell */
#define PRICE_DENSE_PATTERN 12    /* to compile one pattern of half a row, for one cell */
#define PRICE_BLOCK_LIMB 2.2      /* to carry one limb of a block through a pass */
#define PRICE_BLOCK_TERM 9.4      /* to compile one addition of a pass */
#define PRICE_SCHUR_PRODUCT 0.84  /* one product of the determinant's elimination */
#define PRICE_STRIP_ADDITION 0.15 /* one addition of a transfer matrix, for one prime */
#define PRICE_DIGIT_PRODUCT 4.9   /* one product of two digits, in a long multiplication */
