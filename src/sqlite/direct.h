/* Keeps a database file from calling the functions that change something. SQLITE_DIRECTONLY is not enough: we
 * cannot pass it before 3.31, and it misses CHECK constraints in many later versions. */
#ifndef TILING_SQLITE_DIRECT_H
#define TILING_SQLITE_DIRECT_H

#include "sqlite/call.h"

/* Fails if this call of call->job.function may come from a view, trigger, default or constraint. */
bool call_is_direct(Call *call);

#endif
