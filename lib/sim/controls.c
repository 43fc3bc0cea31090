#include "sim/parts.h"

/* TO FILL */
const gs_part gs_controls_part = {0};

bool gs_controls_step(gs_sim *sim, gs_error *error)
{
    return sim && error;
}
