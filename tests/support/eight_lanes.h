/* The AVX-512 kernel's source, compiled for any CPU, so that its eight lanes are tested everywhere. */
#pragma once

#include "squares/kernel/kernel.h"

extern const Kernel kernel_eight_lanes;

/* The kernels that this CPU can run, and then that one. */
static inline int kernel_count(void) { return (int)system_instruction_set() + 2; }
static inline Kernel kernel_at(int i) { return i + 1 < kernel_count() ? KERNELS[i] : kernel_eight_lanes; }
