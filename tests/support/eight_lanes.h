/* The AVX-512 kernel's source, compiled for any CPU, so that its eight lanes are tested everywhere. */
#ifndef TILING_TESTS_EIGHT_LANES_H
#define TILING_TESTS_EIGHT_LANES_H

#include "squares/kernel/kernel.h"

extern const Kernel kernel_eight_lanes;

#endif
