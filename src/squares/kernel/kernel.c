/* One kernel for each instruction set. The choice is made at run time, so that one build suits every CPU of
 * its kind. */
#include "squares/kernel/kernel.h"

/* SSE2, NEON or plain words. */
#define LANES 2
#define LANES_TARGET
#include "squares/kernel/lanes.h"

#ifdef __x86_64__
#define LANES 4
#define LANES_TARGET __attribute__((target("avx2")))
#include "squares/kernel/lanes.h"

#define LANES 8
#define LANES_TARGET __attribute__((target("avx512f")))
#include "squares/kernel/lanes.h"
#endif

size_t kernels_available(NamedKernel kernels[MOST_KERNELS]) {
    size_t count = 0;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f")) kernels[count++] = (NamedKernel){"avx512", kernel_8};
    if (__builtin_cpu_supports("avx2")) kernels[count++] = (NamedKernel){"avx2", kernel_4};
#endif
    kernels[count++] = (NamedKernel){"baseline", kernel_2};
    return count;
}

Kernel kernel_fastest(void) {
    NamedKernel kernels[MOST_KERNELS];
    kernels_available(kernels);
    return kernels[0].run;
}
