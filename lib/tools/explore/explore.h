/* Playing a level by search: which targets can be reached, and how it can go wrong. */
#ifndef GS_TOOLS_EXPLORE_EXPLORE_H
#define GS_TOOLS_EXPLORE_EXPLORE_H

#include "tools/explore/exploration.h"

/* Free the result either way. Unless it is interrupted, it does not depend on `threads`. */
bool gs_explore(const gs_world *world, const gs_explore_def *def, gs_explore_options options,
                gs_exploration *result, gs_error *error);
void gs_exploration_free(gs_exploration *result);

#endif
