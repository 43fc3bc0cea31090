#include "analysis/checks.h"

const gs_record gs_checks_record = {NULL, sizeof(gs_checks_def), NULL, 0, NULL}; /* TO FILL */

bool gs_checks_resolve(gs_checks_def *checks, const gs_world *world, gs_arena *arena,
                       gs_error *error)
{
    return checks && world && arena && error;
}
