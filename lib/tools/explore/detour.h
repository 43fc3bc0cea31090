/* A short way round by foot, for the doors, planks and bends that a straight walk misses. */
#ifndef GS_TOOLS_EXPLORE_DETOUR_H
#define GS_TOOLS_EXPLORE_DETOUR_H

#include "tools/explore/environment.h"

enum { GS_MOST_BENDS = 2 };

/* Searches the ground between two nearby places. Returns how many bends the way has, in order; 0 if
 * it is straight or there is none. */
int gs_find_detour(const gs_environment *env, gs_sim *sim, gs_vec3 from, gs_vec3 to,
                   gs_vec3 *bends);

#endif
