#include "cover/count.h"

#include <float.h>
#include <stdlib.h>

#include "cover/engines.h"
#include "cover/survey.h"
#include "exact/symmetry/orbits.h"
#include "squares/dense/small.h"
#include "squares/survey/corners.h"
#include "squares/survey/matching.h"

/* A task this cheap is counted on sight. The others wait until all are known, and go cheapest first. */
static const double CHEAP_NANOSECONDS = 1e6;

/* A matching comes before a count that takes this long per cell, and so adds little to it. */
static const double MATCHING_WORTH_NANOSECONDS = 2000;

typedef struct Counting {
    Job *job;
    Survey survey;
    Product product;
    Award *waiting;
    size_t waiting_count, waiting_capacity;
    bool is_matched;
} Counting;

static bool is_settled(const Counting *counting) { return verdict_is_reached(&counting->survey.verdict); }

/* Tells whether dominoes have a tiling. A count can do without it, so it never causes a refusal for
 * memory. */
static bool match_once(Counting *counting) {
    const Field *field = &counting->survey.field;
    if (counting->is_matched || !matching_applies(field) ||
        !job_has_room(counting->job, matching_bytes(field)))
        return true;
    counting->is_matched = true;
    return matching_find(counting->job, field, NULL, &counting->survey.verdict);
}

static bool run_task(Counting *counting, const Award *award) {
    Job *job = counting->job;
    JobMark mark = job_mark(job);
    bool done = job_expect(job, award->bid.cost, award->bid.least) &&
                award->engine->count(job, &award->task, &award->bid, &counting->product);
    job_rewind(job, mark);
    if (product_is_zero(&counting->product)) survey_reject(&counting->survey, award->task.part);
    return done;
}

static bool take_task(Counting *counting, Parts parts) {
    Job *job = counting->job;
    Survey *survey = &counting->survey;
    JobMark mark = job_mark(job);
    Award award = {0};
    if (!task_open(job, &survey->field, parts, &award.task) || !engines_award(job, &award)) return false;
    Cost cost = award.bid.cost;
    if (cost.nanoseconds < CHEAP_NANOSECONDS && job_has_room(job, cost.bytes)) {
        bool done = run_task(counting, &award);
        job_rewind(job, mark);
        return done;
    }
    counting->waiting = job_grow(job, counting->waiting, &counting->waiting_capacity,
                                 counting->waiting_count + 1, sizeof award);
    if (!counting->waiting) return false;
    counting->waiting[counting->waiting_count++] = award;
    /* A count that will be refused is worth the longest search for a reason why it is 0. */
    double stake = job_has_room(job, cost.bytes) ? cost.nanoseconds : DBL_MAX;
    if (stake > MATCHING_WORTH_NANOSECONDS * (double)survey->field.cell_count && !match_once(counting))
        return false;
    return counting->is_matched ||
           corners_check(job, &survey->field, award.task.part, stake, &survey->verdict);
}

static int compare_tasks(const void *first, const void *second) {
    const Award *a = first, *b = second;
    double difference = a->bid.cost.nanoseconds - b->bid.cost.nanoseconds;
    if (difference == 0) difference = (double)a->task.part.first_index - b->task.part.first_index;
    return (difference > 0) - (difference < 0);
}

/* One part with no tiling settles the board, so a refusal is held back until the other parts are known. */
static bool run_waiting(Counting *counting) {
    Job *job = counting->job;
    Failure refusal = {STATUS_OK, ""};
    double total = 0;
    if (counting->waiting_count > 1)
        qsort(counting->waiting, counting->waiting_count, sizeof(Award), compare_tasks);
    for (size_t i = 0; i < counting->waiting_count; i++) total += counting->waiting[i].bid.cost.nanoseconds;
    for (size_t i = 0; i < counting->waiting_count && !is_settled(counting); i++) {
        job->progress.share = counting->waiting[i].bid.cost.nanoseconds / total;
        if (!run_task(counting, &counting->waiting[i]) && !job_hold_refusal(job, &refusal)) return false;
        job->progress.start += job->progress.share;
    }
    if (!is_settled(counting)) job->failure = refusal;
    return job_ok(job);
}

static bool count_parts(Counting *counting) {
    Survey *survey = &counting->survey;
    for (size_t i = 0; i < survey_task_count(survey) && !is_settled(counting); i++)
        if (!take_task(counting, survey_task(survey, i))) return false;
    return run_waiting(counting);
}

/* A matching explains a 0 better than a sweep does, and may turn a refusal into a 0. */
static bool count_or_match(Counting *counting, bool wants_reason) {
    Job *job = counting->job;
    JobMark mark = job_mark(job);
    Failure refusal;
    if (count_parts(counting)) {
        job_rewind(job, mark);
        return !wants_reason || !is_settled(counting) || match_once(counting);
    }
    refusal.status = STATUS_OK;
    job_rewind(job, mark);
    if (!matching_applies(&counting->survey.field) || !job_hold_refusal(job, &refusal) ||
        !match_once(counting))
        return false;
    if (!is_settled(counting)) job->failure = refusal;
    return job_ok(job);
}

static bool use_symmetry(Counting *counting) {
    Survey *survey = &counting->survey;
    Group group;
    uint64_t factor = 1;
    if (!survey->shares_supply) return true;
    return orbits_pin(counting->job, &survey->field, &group, &factor) &&
           product_include(counting->job, &counting->product, (Limbs){&factor, 1}) &&
           (!survey->field.pin.repeats || survey_parts(counting->job, survey));
}

/* Frees all that the Job has allocated since the mark. */
static bool count_and_rewind(Job *job, const Field *field, JobMark mark, Big *tilings, Verdict *verdict) {
    Counting counting = {.job = job};
    Survey *survey = &counting.survey;
    product_start(&counting.product);
    if (!survey_field(job, field, survey) ||
        (!is_settled(&counting) && !(use_symmetry(&counting) && count_or_match(&counting, verdict != NULL))))
        return false;
    /* A corner may be dead only because the pinned piece cannot reach it. */
    if (is_settled(&counting) && survey->field.pin.repeats)
        survey_reject(survey, parts_whole(&survey->parts));
    if (verdict) *verdict = survey->verdict;
    job_rewind(job, mark);
    return is_settled(&counting) ? big_from_u64(job, 0, tilings)
                                 : product_finish(job, &counting.product, tilings);
}

bool count_field(Job *job, const Field *field, Big *solutions) {
    return count_and_rewind(job, field, job_mark(job), solutions, NULL);
}

bool count_tilings(Job *job, const Puzzle *puzzle, Big *tilings, Verdict *verdict) {
    uint32_t small = 0;
    if (verdict) verdict->why_none[0] = '\0';
    bool is_plain = puzzle->placed.count == 0 && pieces_are_l_trominoes(puzzle->pieces);
    if (is_plain && small_count(&puzzle->board, &small) && (small > 0 || !verdict))
        return big_from_u64(job, small, tilings);
    JobMark mark = job_mark(job);
    Field field;
    return scene_open(job, puzzle, &field) && count_and_rewind(job, &field, mark, tilings, verdict);
}
