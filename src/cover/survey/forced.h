/* Lays every piece that is the only way to cover some cell, until none is left. */
#ifndef TILING_COVER_SURVEY_FORCED_H
#define TILING_COVER_SURVEY_FORCED_H

#include "cover/field/field.h"
#include "cover/field/verdict.h"

bool forced_settle(Job *job, Field *field, Verdict *verdict);

#endif
