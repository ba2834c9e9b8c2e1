/* Sets a drawing before the engines as one Subproblem, with no reason or forced piece to spare them any work.
 */
#pragma once

#include "cover/cover.h"
#include "exact/search/search.h"
#include "squares/growth/growth.h"
#include "support/drawing.h"

typedef struct Rig {
    Job job;
    PieceSet pieces;
    Puzzle puzzle;
    Problem problem;
    Subproblem sub;
    Growth growth[2];
    char subject[3000];
} Rig;

/* How the engines get the options: as shapes on the board, as a list on the board, or as a list alone. */
typedef enum Form { AS_SHAPES, AS_LIST, AS_BARE_LIST } Form;

/* Close it with job_close. */
void rig_open(Rig *rig, const Drawing *board, const char *pieces, size_t helper_threads, Form form);

/* The same, once the Job is open and the puzzle has its board. */
void rig_pose(Rig *rig, const char *pieces, Form form);

/* These give the count, or the Job's error. */
const char *rig_digits(Rig *rig, Product *product);
const char *rig_sparse(Rig *rig, const uint32_t *order);
const char *rig_search(Rig *rig, SearchLoop loop);

/* NULL if the engine makes no estimate, or would take long. */
const char *rig_engine(Rig *rig, const Engine *engine);

void rig_expect(const Rig *rig, const char *method, const char *want, const char *got);
