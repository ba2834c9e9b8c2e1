#include "squares/strip/open_strip.h"

bool open_strip_measure(Job *job, const PieceSet *pieces, uint64_t across, bool is_upright,
                        OpenStrip *strip) {
    Effort effort = effort_of_lines(pieces, (size_t)MIN(across, 1000), 1000000);
    *strip = (OpenStrip){{pieces, NULL, (uint32_t)MIN(across, UINT32_MAX), is_upright}, across};
    if (!pieces_are_unlimited(pieces))
        return JOB_REJECT(job, "a recurrence can be found only for pieces in unlimited supply");
    Range *supplies = job_alloc(job, pieces->piece_count, sizeof *supplies);
    for (size_t piece = 0; supplies && piece < pieces->piece_count; piece++)
        supplies[piece] = pieces->pieces[piece].supply;
    if (!supplies || !growth_measure(job, pieces, supplies, effort, 1e9, &strip->growth)) return false;
    strip->frontiers = growth_frontiers(&strip->growth, effort.widest) / 2;
    return true;
}

/* Long pieces fool the estimate, which is made on wider strips. So a machine that looks hopeless still gets a
 * try in a little memory. */
bool open_strip_make_machine(Job *job, OpenStrip *strip, size_t most) {
    enum { TRIAL_BYTES = 32 << 20 };
    size_t limit = job->limits.memory_bytes;
    if (strip->frontiers < 16.0 * (double)most) return machine_make(job, strip->shape, most, &strip->machine);
    job->limits.memory_bytes = MIN(limit, job->bytes_held + TRIAL_BYTES);
    JobMark mark = job_mark(job);
    if (!machine_make(job, strip->shape, most, &strip->machine) &&
        job->failure.status == STATUS_MEMORY_LIMIT) {
        job_rewind(job, mark);
        job->failure.status = STATUS_OK;
        strip->machine = (Machine){0};
    }
    job->limits.memory_bytes = limit;
    return job_ok(job);
}

bool open_strip_find_rule(Job *job, const OpenStrip *strip, Recurrence *recurrence) {
    const Machine *machine = &strip->machine;
    if (machine->frontiers == 0)
        return JOB_REJECT(job, "a strip %llu wide is too wide for a recurrence with these pieces",
                          (unsigned long long)strip->across);
    Cost cost = recurrence_cost((double)machine->frontiers, (double)machine->program.addition_count,
                                strip->growth.count_bits_per_cell * (double)strip->across);
    return job_expect_in_all(job, cost, 4) && recurrence_find(job, machine, recurrence);
}

static size_t group_words(const OpenStrip *strip) { return strip->machine.frontiers * TILE; }

static bool add_group(Job *job, OpenStrip *strip) {
    size_t bytes = group_words(strip) * sizeof(uint64_t);
    uint64_t *digits = job_grow_lasting(job, strip->digits, &strip->capacity, strip->groups + 1, bytes);
    if (!digits) return false;
    strip->digits = digits;
    return job_fill(job, digits + strip->groups++ * group_words(strip), 0, bytes);
}

/* The lanes are decimal digits, so that no term needs converting. A line adds two digits at most. */
bool open_strip_lengthen(Job *job, OpenStrip *strip) {
    if (strip->groups == 0) {
        if (!add_group(job, strip)) return false;
        strip->digits[0] = 1;
    }
    size_t words = group_words(strip);
    uint64_t top = 0, *carries = job_zalloc(job, strip->machine.frontiers, sizeof *carries);
    for (size_t group = 0; carries && group < strip->groups; group++) {
        uint64_t *lanes = strip->digits + group * words;
        if (!machine_run(job, &strip->machine, lanes)) return false;
        for (size_t lane = 0; lane < TILE; lane++) {
            for (size_t frontier = 0; frontier < strip->machine.frontiers; frontier++) {
                uint64_t sum = lanes[frontier * TILE + lane] + carries[frontier];
                carries[frontier] = sum / BIG_BASE;
                lanes[frontier * TILE + lane] = sum % BIG_BASE;
                if (group + 1 == strip->groups && lane + 2 >= TILE) top |= sum;
            }
        }
    }
    job_free(job, carries);
    return job_ok(job) && (top == 0 || add_group(job, strip));
}

bool open_strip_term(Job *job, const OpenStrip *strip, Big *tilings) {
    *tilings = (Big){job_alloc(job, strip->groups * TILE, sizeof(uint32_t))};
    for (size_t i = 0; tilings->digit && i < strip->groups * TILE; i++) {
        tilings->digit[i] = (uint32_t)strip->digits[i / TILE * group_words(strip) + i % TILE];
        if (tilings->digit[i] != 0) tilings->length = i + 1;
    }
    return tilings->digit != NULL;
}
