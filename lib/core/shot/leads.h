/* The cells of a grid of attempts that are worth a closer look. */
#ifndef GS_CORE_SHOT_LEADS_H
#define GS_CORE_SHOT_LEADS_H

#include "base/array.h"

/* Gives the innermost cell of each patch of successes, large patches first, and then the misses
 * that are nearer than all around them, near ones first. False when memory runs out. */
bool gs_find_leads(const gs_aim_grid *grid, size_t most, gs_ids *leads);

#endif
