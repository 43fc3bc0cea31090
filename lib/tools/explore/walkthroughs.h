/* Giving every recording of an exploration its walkthrough. */
#ifndef GS_TOOLS_EXPLORE_WALKTHROUGHS_H
#define GS_TOOLS_EXPLORE_WALKTHROUGHS_H

#include "tools/explore/search_state.h"

/* If the options ask for it, the jumps on the ways to targets are measured too. */
bool gs_make_walkthroughs(const gs_search_context *shared, gs_exploration *result, gs_error *error);

#endif
