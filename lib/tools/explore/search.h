/* One search of a level, after Go-Explore: it goes back to each station in its archive and plays
 * on from there. The work is done in batches of a fixed order, so threads do not change it.
 *
 * ledger.c takes in what the sorties bring back, pursuit.c aims at what is still wanted, and
 * search.c decides what comes next. */
#ifndef GS_TOOLS_EXPLORE_SEARCH_H
#define GS_TOOLS_EXPLORE_SEARCH_H

#include "tools/explore/search_state.h"

/* Close it either way. */
bool gs_search_open(gs_search *search, gs_expedition *shared, uint32_t barred, gs_error *error);
void gs_search_close(gs_search *search);

/* Goes on until nothing new is found, or the expedition stops. */
bool gs_search_run(gs_search *search, gs_error *error);

static inline bool gs_is_soft_locked(const gs_search *search, uint32_t station)
{
    const gs_station *place = &search->archive.stations.items[station];
    return search->rescued && station != 0 && !place->safe && !place->fleeting;
}

size_t gs_situations_finished(const gs_search *search);

/* After that: marks as safe the stations that lead to a goal, and seeks a way out of the others.
 * If no goal was found, the start, the pickups and the `fallbacks` stand in for one. */
bool gs_search_rescue(gs_search *search, gs_id_view fallbacks, gs_error *error);

#endif
