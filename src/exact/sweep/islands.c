#include "exact/sweep/islands.h"

void islands_make(Islands *islands, const Plan *plan, size_t step, const Holders *holders) {
    uint64_t beside[64] = {0};
    islands->frontier = islands->shore = 0;
    islands->dead_sizes = plan->dead_sizes;
    for (size_t slot = NO_SLOT + 1; slot < plan->key_bits; slot++) {
        size_t cell = holders->step[slot];
        if (!plan_is_on_frontier(plan, step, cell)) continue;
        islands->frontier |= (uint64_t)1 << slot;
        for (size_t i = 0; i < COUNT_OF(plan->sites->beside); i++) {
            size_t other = plan->sites[cell].beside[i];
            if (plan_is_on_frontier(plan, step, other))
                beside[slot] |= (uint64_t)1 << plan->steps[other].slot;
            else if (other > step)
                islands->shore |= (uint64_t)1 << slot;
        }
    }
    for (size_t place = 0; place < COUNT_OF(islands->beside); place++) {
        uint64_t *table = islands->beside[place];
        table[0] = 0;
        for (unsigned byte = 1; byte < 256; byte++)
            table[byte] = table[byte & (byte - 1)] | beside[8 * place + (size_t)__builtin_ctz(byte)];
    }
}
