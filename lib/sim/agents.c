#include "sim/parts.h"

/* TO FILL */
const gs_part gs_agents_part = {0};

bool gs_agents_step(gs_sim *sim, gs_error *error)
{
    return sim && error;
}
