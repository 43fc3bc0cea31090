#ifndef GS_ANALYSIS_CHECKS_H
#define GS_ANALYSIS_CHECKS_H

#include "schema/field.h"

typedef struct {
    bool to_fill;
} gs_checks_def;

extern const gs_record gs_checks_record;

/* Resolves the names in a scenario's expectations, once its world is finished. */
bool gs_checks_resolve(gs_checks_def *checks, const gs_world *world, gs_arena *arena,
                       gs_error *error);

#endif
