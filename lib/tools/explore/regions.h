/* One finding for each region: which of a search's mishaps and stranded stations to show. */
#ifndef GS_TOOLS_EXPLORE_REGIONS_H
#define GS_TOOLS_EXPLORE_REGIONS_H

#include "tools/explore/search.h"

/* Each adds the soonest of every region to `chosen`, and is false when memory runs out. */
bool gs_choose_soft_locks(const gs_search *search, gs_ids *chosen); /* stations */
bool gs_choose_mishaps(const gs_search *search, gs_ending ending, gs_ids *chosen);

#endif
