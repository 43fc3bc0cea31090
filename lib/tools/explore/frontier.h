/* Aiming at what the search has yet to get to. Each call does a little, and sets `idle` once there
 * is nothing left to try. */
#ifndef GS_TOOLS_EXPLORE_FRONTIER_H
#define GS_TOOLS_EXPLORE_FRONTIER_H

#include "tools/explore/search_state.h"

/* From a rule state's cells, at its ground and zones that none has got to. */
bool gs_expand_frontier(gs_search *search, uint32_t rule_state, bool *idle, gs_error *error);

/* From the place where a rule state began, straight at the nearest few zones: a way that was found
 * step by step might come too late, and would wander. */
bool gs_try_nearest_zones(gs_search *search, uint32_t rule_state, gs_error *error);

/* From its cells that are not safe, at those that are, and at whatever else may lead out. */
bool gs_seek_safe_cells(gs_search *search, uint32_t rule_state, bool *idle, gs_error *error);

void gs_frontier_free(gs_frontier *frontier);

#endif
