/* Picks the kernel at run time, so that one build suits every CPU of its architecture. */
#include "squares/kernel/kernel.h"

size_t kernels_available(NamedKernel kernels[MOST_KERNELS]) {
    size_t count = 0;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f")) kernels[count++] = (NamedKernel){"avx512", kernel_avx512};
    if (__builtin_cpu_supports("avx2")) kernels[count++] = (NamedKernel){"avx2", kernel_avx2};
#endif
    kernels[count++] = (NamedKernel){"baseline", kernel_baseline};
    return count;
}

Kernel kernel_fastest(void) {
    NamedKernel kernels[MOST_KERNELS];
    kernels_available(kernels);
    return kernels[0].run;
}
