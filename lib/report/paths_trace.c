#include "report/trace.h"

/* TO FILL */
static bool present(const gs_world *world)
{
    return !world;
}

const gs_trace gs_paths_trace = {.name = "paths", .present = present};
