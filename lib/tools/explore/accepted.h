/* Applying `explore.accept` to the findings. */
#ifndef GS_TOOLS_EXPLORE_ACCEPTED_H
#define GS_TOOLS_EXPLORE_ACCEPTED_H

#include "tools/explore/exploration.h"

/* Fails for a name that stands for nothing. */
bool gs_check_explore_accept(const gs_world *world, gs_acceptances entries, gs_error *error);

/* Sets each finding's `accepted` and `offer`, and the result's `open` and `stale`. False when
 * memory runs out. */
bool gs_accept_findings(gs_exploration *result, gs_acceptances entries);

#endif
