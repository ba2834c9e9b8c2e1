/* Gives a sweep's Layers from the last step back to the first.
 *
 * Keeping them all does not scale: an open 21x20 has some 100 million frontiers. So the sweep is cut into
 * chapters, each with a copy of the queues at its start, and only one chapter's Layers are held. A chapter
 * ends when they are as large as all the copies together, which makes both about the square root of the
 * whole. */
#ifndef TILING_EXACT_SOLUTIONS_REPLAY_H
#define TILING_EXACT_SOLUTIONS_REPLAY_H

#include "exact/sweep/sweep.h"

/* Cuts split a sweep into sections that are tiled independently, and counts start again from 1 in each. */
typedef struct Frame {
    Layer layer;
    Limbs section; /* at a cut and at the end: the count of the section before. Otherwise of length 0 */
} Frame;

typedef struct Replay {
    const Plan *plan;
    Sweep *chapters;
    size_t chapter_count, chapter_capacity, chapter_bytes;
    size_t chapter; /* the one whose frames are held */
    Frame *frames;
    size_t frame_count, frame_capacity;
    size_t most_limbs; /* in any count */
    bool has_tiling;
} Replay;

/* Runs the sweep once. */
bool replay_open(Job *job, const Plan *plan, Replay *replay);

/* For steps from 0 to plan->step_count. The frame lasts until the next call, and falling steps are the cheap
 * order. Nothing here may be rewound while the Replay is in use. */
const Frame *replay_frame(Job *job, Replay *replay, size_t step);

#endif
