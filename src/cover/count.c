#include "cover/count.h"

#include <float.h>
#include <stdlib.h>

#include "cover/survey.h"
#include "exact/sweep/sparse.h"
#include "exact/symmetry/orbits.h"
#include "squares/dense/dense.h"
#include "squares/dense/small.h"
#include "squares/determinant/determinant.h"
#include "squares/matrix/matrix.h"
#include "squares/strip/strip.h"
#include "squares/survey/corners.h"
#include "squares/survey/matching.h"

const Engine *const count_engines[] = {
    &dense_engine, &determinant_engine, &strip_engine, &matrix_engine, &sparse_engine, NULL,
};

/* A task this cheap is counted on sight. The others wait until all are known, and go cheapest first. */
static const double CHEAP_NANOSECONDS = 1e6;

/* A matching comes before a count that takes this long per cell, and so adds little to it. */
static const double MATCHING_WORTH_NANOSECONDS = 2000;

/* A task, and the bid that won it. */
typedef struct Award {
    Task task;
    const Engine *engine;
    Bid bid;
} Award;

typedef struct Counting {
    Job *job;
    Survey survey;
    Product product;
    Award *waiting;
    size_t waiting_count, waiting_capacity;
    bool is_matched;
} Counting;

static bool is_settled(const Counting *counter) { return verdict_is_reached(&counter->survey.verdict); }

/* Tells whether dominoes have a tiling. A count can do without it,
 * so it never causes a refusal for memory. */
static bool match_once(Counting *counter) {
    const Field *field = &counter->survey.field;
    if (counter->is_matched || !matching_applies(field) || !job_has_room(counter->job, matching_bytes(field)))
        return true;
    counter->is_matched = true;
    return matching_find(counter->job, field, NULL, &counter->survey.verdict);
}

/* Where no bid fits in memory, the smallest has the best chance, and gives the truest refusal. */
static bool award_task(Job *job, Award *award) {
    double best_nanoseconds = DBL_MAX, room = job_room(job);
    for (const Engine *const *engine = count_engines; *engine; engine++) {
        Bid bid = {0};
        if (!(*engine)->bid(job, &award->task, best_nanoseconds, &bid)) return false;
        bool fits = bid.cost.bytes <= room;
        if (!bid.is_made || (fits ? bid.cost.nanoseconds >= best_nanoseconds
                                  : award->engine && bid.cost.bytes >= award->bid.cost.bytes))
            continue;
        award->engine = *engine;
        award->bid = bid;
        if (fits) best_nanoseconds = bid.cost.nanoseconds;
    }
    ASSERT(award->engine); /* the sparse sweep bids unless it is outbid */
    return award->engine != NULL;
}

static bool run_task(Counting *counter, const Award *award) {
    Job *job = counter->job;
    JobMark mark = job_mark(job);
    bool done = job_expect(job, award->bid.cost, award->bid.least) &&
                award->engine->count(job, &award->task, &award->bid, &counter->product);
    job_rewind(job, mark);
    if (product_is_zero(&counter->product)) survey_reject(&counter->survey, award->task.part);
    return done;
}

static bool take_task(Counting *counter, Parts parts) {
    Job *job = counter->job;
    Survey *survey = &counter->survey;
    JobMark mark = job_mark(job);
    Award award = {0};
    if (!task_open(job, &survey->field, parts, &award.task) || !award_task(job, &award)) return false;
    Cost cost = award.bid.cost;
    if (cost.nanoseconds < CHEAP_NANOSECONDS && job_has_room(job, cost.bytes)) {
        bool done = run_task(counter, &award);
        job_rewind(job, mark);
        return done;
    }
    counter->waiting =
        job_grow(job, counter->waiting, &counter->waiting_capacity, counter->waiting_count + 1, sizeof award);
    if (!counter->waiting) return false;
    counter->waiting[counter->waiting_count++] = award;
    /* A count that will be refused is worth the longest search for a reason why it is 0. */
    double stake = job_has_room(job, cost.bytes) ? cost.nanoseconds : DBL_MAX;
    if (stake > MATCHING_WORTH_NANOSECONDS * (double)grid_cells(survey->field.grid) && !match_once(counter))
        return false;
    return counter->is_matched ||
           corners_check(job, &survey->field, award.task.part, stake, &survey->verdict);
}

static int compare_tasks(const void *first, const void *second) {
    const Award *a = first, *b = second;
    double difference = a->bid.cost.nanoseconds - b->bid.cost.nanoseconds;
    if (difference == 0) difference = (double)a->task.part.first_index - b->task.part.first_index;
    return (difference > 0) - (difference < 0);
}

/* One part with no tiling settles the board, so a refusal is held back until the other parts are known. */
static bool run_waiting(Counting *counter) {
    Job *job = counter->job;
    Failure refusal = {STATUS_OK, ""};
    double total = 0;
    if (counter->waiting_count > 1)
        qsort(counter->waiting, counter->waiting_count, sizeof(Award), compare_tasks);
    for (size_t i = 0; i < counter->waiting_count; i++) total += counter->waiting[i].bid.cost.nanoseconds;
    for (size_t i = 0; i < counter->waiting_count && !is_settled(counter); i++) {
        job->progress.share = counter->waiting[i].bid.cost.nanoseconds / total;
        if (!run_task(counter, &counter->waiting[i]) && !job_hold_refusal(job, &refusal)) return false;
        job->progress.start += job->progress.share;
    }
    if (!is_settled(counter)) job->failure = refusal;
    return job_ok(job);
}

static bool count_parts(Counting *counter) {
    Survey *survey = &counter->survey;
    for (size_t i = 0; i < survey_task_count(survey) && !is_settled(counter); i++)
        if (!take_task(counter, survey_task(survey, i))) return false;
    return run_waiting(counter);
}

/* A matching explains a 0 better than a sweep does, and may turn a refusal into a 0. */
static bool count_or_match(Counting *counter, bool wants_reason) {
    Job *job = counter->job;
    JobMark mark = job_mark(job);
    Failure refusal;
    if (count_parts(counter)) {
        job_rewind(job, mark);
        return !wants_reason || !is_settled(counter) || match_once(counter);
    }
    refusal.status = STATUS_OK;
    job_rewind(job, mark);
    if (!matching_applies(&counter->survey.field) || !job_hold_refusal(job, &refusal) || !match_once(counter))
        return false;
    if (!is_settled(counter)) job->failure = refusal;
    return job_ok(job);
}

static bool use_symmetry(Counting *counter) {
    Survey *survey = &counter->survey;
    uint64_t factor = 1;
    if (!survey->shares_supply) return true;
    return orbits_pin_piece(counter->job, &survey->field, &factor) &&
           product_include(counter->job, &counter->product, (Limbs){&factor, 1}) &&
           (!survey->field.repeats || survey_parts(counter->job, survey));
}

static bool finish(Counting *counter, JobMark mark, Big *tilings) {
    job_rewind(counter->job, mark);
    return is_settled(counter) ? big_from_u64(counter->job, 0, tilings)
                               : product_finish(counter->job, &counter->product, tilings);
}

bool count_tilings(Job *job, const Puzzle *puzzle, Big *tilings, Verdict *verdict) {
    uint32_t small = 0;
    if (verdict) verdict->why_none[0] = '\0';
    bool is_plain = puzzle->placed.count == 0 && pieces_are_l_trominoes(puzzle->pieces);
    if (is_plain && small_count(&puzzle->board, &small) && (small > 0 || !verdict))
        return big_from_u64(job, small, tilings);

    Counting counter = {.job = job};
    Survey *survey = &counter.survey;
    product_start(&counter.product);
    JobMark mark = job_mark(job);
    if (!survey_puzzle(job, puzzle, survey) ||
        (!is_settled(&counter) && !(use_symmetry(&counter) && count_or_match(&counter, verdict != NULL))))
        return false;
    /* A corner may be dead only because the pinned piece cannot reach it. */
    if (is_settled(&counter) && survey->field.repeats) survey_reject(survey, parts_whole(&survey->parts));
    if (verdict) *verdict = survey->verdict;
    return finish(&counter, mark, tilings);
}

bool count_listed(Job *job, const Field *field, Big *tilings) {
    Counting counter = {.job = job, .survey.field = *field};
    product_start(&counter.product);
    JobMark mark = job_mark(job);
    return survey_parts(job, &counter.survey) && count_parts(&counter) && finish(&counter, mark, tilings);
}
