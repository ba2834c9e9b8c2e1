/* Opens a Search, judges how far it has come, and runs several side by side. Its inner loop is in loop.c. */
#include "exact/search/search.h"
#include "base/parallel.h"
#include "base/system.h"

/* Keeps what threads write off each other's cache lines. */
enum { APART_WORDS = PARALLEL_GAP_BYTES / sizeof(uint64_t) };

/* Each row of a solution has a level, and may have another that is split. */
static bool make_levels(Job *job, Search *search) {
    const Incidence *incidence = search->incidence;
    size_t count = 2 * incidence->most_depth + 2, limbs = search_most_limbs(incidence);
    size_t rows = incidence->whole.words, items = incidence->item_words;
    size_t stride = 3 * rows + 3 * items + search->cache.key_words + 2 * limbs;
    uint64_t *room = job_alloc(job, size_sum(size_product(count, stride), APART_WORDS), sizeof *room);
    search->split = search->levels = job_zalloc(job, count + 2, sizeof(SearchLevel));
    if (!job_ok(job)) return false;
    memset(room, 0, stride * sizeof *room);
    for (SearchLevel *level = search->levels; level < search->levels + count; level++) {
        uint64_t **sets[] = {&level->live, &level->untried, &level->rows_left,
                             &level->open, &level->touched, &level->open_left,
                             &level->key,  &level->product, &level->sum};
        const size_t words[] = {rows, rows, rows, items, items, items, search->cache.key_words, limbs, limbs};
        for (size_t i = 0; i < COUNT_OF(sets); room += words[i++]) *sets[i] = room;
    }
    return true;
}

static bool make_submatrices(Job *job, Search *search) {
    const Incidence *incidence = search->incidence;
    search->submatrices = job_alloc(job, bit_length(incidence->whole.words) + 2, sizeof(Submatrix));
    if (!search->submatrices) return false;
    search->submatrices[0] = incidence->whole;
    for (size_t i = 1, words = incidence->whole.words; words > 1; i++) {
        words = submatrix_words(32 * words);
        Submatrix *half = &search->submatrices[i];
        half->words = words;
        half->columns =
            job_alloc(job, size_product(incidence->item_count, words) + APART_WORDS, sizeof(uint64_t));
        half->rows = job_alloc(job, 64 * words, sizeof(uint32_t));
    }
    return job_ok(job);
}

bool search_open(Job *job, const Incidence *incidence, atomic_size_t *next_subtree, Search *search) {
    size_t counted = incidence->item_count - incidence->simple_count;
    *search = (Search){.incidence = incidence,
                       .run = SEARCH_LOOPS[system_instruction_set()],
                       .depth = 1,
                       .next_subtree = next_subtree};
    search->ranges = job_alloc(job, counted + APART_WORDS, sizeof(Range));
    search->queue = job_alloc(job, ENDGAME_MOST_NODES, sizeof(EndgameNode));
    search->cache = (HashTable){.key_words = incidence->item_words + counted, .limbs = 1 + CACHED_LIMBS};
    if (!make_levels(job, search) || !make_submatrices(job, search)) return false;
    for (size_t i = 0; i < counted; i++) {
        search->ranges[i] = incidence->ranges[i];
        if (search->ranges[i].most == UNLIMITED) search->ranges[i].most = INT32_MAX;
    }
    SearchLevel *root = search->levels;
    root->submatrix = search->submatrices;
    root->branches = root->repeats = 1;
    root->paths = next_subtree ? 1 : 0;
    bits_set_first(root->live, incidence->whole.words, incidence->row_count);
    bits_set_first(root->open, incidence->item_words, incidence->primary_count);
    bits_set_first(root->touched, incidence->item_words, incidence->primary_count);
    bits_set_first(root->key, incidence->item_words, incidence->item_count);
    search->scratch = root->open_left;
    root->untried[incidence->row_count / 64] = (uint64_t)1 << incidence->row_count % 64;
    return true;
}

/* Knuth's estimate of a tree (1975), with the branches that have been tried as its sample. */
static double work_left(const Search *search) {
    double left = 0;
    for (size_t depth = search->depth; depth-- > 0;) {
        const SearchLevel *level = &search->levels[depth];
        uint32_t untried = 0;
        for (size_t word = 0; word < level->submatrix->words; word++)
            untried += (uint32_t)__builtin_popcountll(level->untried[word]);
        double begun = (double)(search->work - level->work_before) + left;
        left = MIN(left + begun * untried / MAX(level->branches - untried, 1), BEYOND_ESTIMATES);
    }
    return left;
}

static bool has_row(const Search *search, const Problem *problem, const uint32_t *shape_at, uint32_t row) {
    return solution_has(problem, shape_at, search->incidence->options[row]);
}

bool search_has_passed(const Search *search, const Problem *problem, const uint32_t *shape_at) {
    for (size_t depth = 1; depth < search->depth; depth++) {
        const SearchLevel *level = &search->levels[depth];
        for (size_t word = 0; word < level->submatrix->words; word++)
            for (uint64_t untried = level->untried[word]; untried; untried &= untried - 1)
                if (has_row(search, problem, shape_at,
                            level->submatrix->rows[64 * word + (size_t)__builtin_ctzll(untried)]))
                    return false;
        if (!has_row(search, problem, shape_at, level->row)) break;
    }
    return true;
}

/* Threads meet after this much work, in nanoseconds, and the Job hears of them after so many slices. */
enum { SLICE_WORK = 50000, MOST_SLICES = 1000 };

/* What follows a member in memory is kept off its cache lines. */
static bool add_searcher(Job *job, SearchWorkers *workers) {
    Search *member = workers->members[workers->count++] =
        job_alloc(job, 1, sizeof *member + PARALLEL_GAP_BYTES);
    return member && search_open(job, &workers->incidence,
                                 job->limits.helper_threads > 0 ? &workers->next_subtree : NULL, member);
}

bool search_workers_open(Job *job, const Problem *problem, Component component, SearchWorkers *workers) {
    *workers = (SearchWorkers){.members = job_alloc(job, PARALLEL_MOST_WORKERS, sizeof(Search *))};
    return workers->members && incidence_make(job, problem, component, &workers->incidence) &&
           add_searcher(job, workers);
}

static void search_a_slice(void *context, size_t item UNUSED, size_t worker) {
    Search *search = ((SearchWorkers *)context)->members[worker];
    search->run(search, search->work + SLICE_WORK);
}

/* The cache and the splits make later branches cheaper than earlier ones. The outlook extends the fall of the
 * estimate's logarithm, in a straight line, down to the work done. */
static void forecast(SearchWorkers *workers) {
    double work = (double)workers->members[0]->work;
    workers->outlook = workers->work_left = work_left(workers->members[0]);
    double bits = rough_log2(work + workers->work_left);
    if (work >= 2 * workers->recent.work) {
        workers->earlier = workers->recent;
        workers->recent.work = work;
        workers->recent.bits = bits;
    }
    double fall = workers->earlier.bits - bits;
    if (fall > 0)
        workers->outlook =
            MIN(workers->outlook, (bits - rough_log2(work)) / fall * (work - workers->earlier.work));
}

bool search_workers_run(Job *job, SearchWorkers *workers, double work) {
    /* One step of a large problem may take longer than a slice. */
    uint64_t slice = SLICE_WORK + workers->incidence.item_count * workers->incidence.whole.words / 4;
    double end = (double)job->work + work;
    while (!search_workers_are_done(workers) && (double)job->work < end) {
        double used = (double)workers->members[0]->work;
        job_report(job, used / (used + workers->work_left + 1));
        size_t slices = (size_t)MIN(1 + (end - (double)job->work) / (double)slice, MOST_SLICES);
        Loop loop = {search_a_slice, workers, slices, slice};
        while (workers->count < parallel_workers(job, &loop))
            if (!add_searcher(job, workers)) return false;
        for (size_t i = 0; i < workers->count; i++)
            if (!split_tend_cache(job, workers->members[i])) return false;
        if (!parallel_for(job, &loop)) return false;
        /* A thread may not start, so an unfinished member must come to the one that always does. */
        for (size_t i = 1; i < workers->count && workers->members[0]->depth == 0; i++)
            SWAP(workers->members[0], workers->members[i]);
        forecast(workers);
    }
    return true;
}

Limbs search_workers_solutions(SearchWorkers *workers) {
    size_t limbs = search_most_limbs(&workers->incidence);
    uint64_t *total = workers->members[0]->levels->sum;
    for (size_t i = 0; i < workers->count; i++) {
        split_collect(workers->members[i]);
        if (i > 0) limbs_add(total, limbs, (Limbs){workers->members[i]->levels->sum, limbs});
    }
    return limbs_trimmed((Limbs){total, limbs});
}
