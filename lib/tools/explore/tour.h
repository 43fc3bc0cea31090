/* Collecting a route's pickups in a better order. The search goes for the nearest each time, which
 * leaves stragglers to fetch at the end. So the order is improved by 2-opt, and a second search
 * takes the pickups in that order. */
#ifndef GS_TOOLS_EXPLORE_TOUR_H
#define GS_TOOLS_EXPLORE_TOUR_H

#include "tools/explore/plan.h"

/* Gives the witness of a goal a quicker recording, if one is found so. */
bool gs_shorten_tour(const gs_search *search, gs_witness *witness, gs_arena *arena,
                     gs_error *error);

#endif
