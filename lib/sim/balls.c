#include "sim/parts.h"

/* TO FILL */
const gs_part gs_balls_part = {0};

bool gs_balls_step(gs_sim *sim, gs_error *error)
{
    return sim && error;
}
