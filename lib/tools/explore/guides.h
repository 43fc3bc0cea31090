/* Giving every recording of an exploration its guide. */
#ifndef GS_TOOLS_EXPLORE_GUIDES_H
#define GS_TOOLS_EXPLORE_GUIDES_H

#include "tools/explore/search_state.h"

/* If the options ask for it, the jumps on the ways to targets are measured too. */
bool gs_make_guides(const gs_expedition *shared, gs_exploration *result, gs_error *error);

#endif
