/* Lays every piece that is the only way to cover some cell, until none is left. */
#ifndef TILING_EXACT_FIELD_FORCED_H
#define TILING_EXACT_FIELD_FORCED_H

#include "exact/field/field.h"
#include "grid/scene/verdict.h"

bool forced_settle(Job *job, Field *field, Verdict *verdict);

#endif
