#include "exact/sweep/islands.h"

static uint64_t dead_sizes(const PieceSet *pieces) {
    uint64_t live = 1;
    for (size_t shape = 0; shape < pieces->shape_count; shape++)
        for (size_t cells = pieces->shapes[shape].size; cells < 64; cells *= 2) live |= live << cells;
    return ~live;
}

void islands_make(Islands *islands, const Plan *plan, size_t step, const Holders *holders) {
    uint64_t beside[64] = {0};
    islands->frontier = islands->shore = 0;
    islands->dead_sizes = dead_sizes(plan->field->pieces);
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
