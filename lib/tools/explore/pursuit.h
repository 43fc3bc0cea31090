/* Aiming at what the search has yet to get to. Each call does a little, and sets `idle` once there
 * is nothing left to try. */
#ifndef GS_TOOLS_EXPLORE_PURSUIT_H
#define GS_TOOLS_EXPLORE_PURSUIT_H

#include "tools/explore/search_state.h"

/* From a situation's stations, at its ground and zones that none has got to. */
bool gs_pursue_wants(gs_search *search, uint32_t situation, bool *idle, gs_error *error);

/* From the place where a situation began, straight at the nearest few zones: a way that was found
 * step by step might come too late, and would wander. */
bool gs_dash(gs_search *search, uint32_t situation, gs_error *error);

/* From its stations that are not safe, at those that are, and at whatever else may lead out. */
bool gs_pursue_safety(gs_search *search, uint32_t situation, bool *idle, gs_error *error);

void gs_pursuit_free(gs_pursuit *pursuit);

#endif
