/* From the chain of maneuvers by which a search got somewhere to a short, tidy recording that is
 * known to replay. */
#ifndef GS_TOOLS_EXPLORE_ROUTE_H
#define GS_TOOLS_EXPLORE_ROUTE_H

#include "tools/explore/itinerary.h"

/* Makes the recordings in `arena`, on all the search's threads. */
bool gs_record_showings(gs_search *search, gs_showing *showings, size_t count, gs_arena *arena,
                        gs_error *error);

#endif
