/* One finding for each region: which of a search's mishaps and stranded stations to show. */
#ifndef GS_TOOLS_EXPLORE_REGIONS_H
#define GS_TOOLS_EXPLORE_REGIONS_H

#include "tools/explore/search.h"

typedef struct {
    uint32_t id; /* of the station or the mishap that shows it best */
    gs_explore_spots spots;
} gs_cluster;

typedef GS_ARRAY(gs_cluster) gs_clusters;

/* Each adds the soonest of every region to `chosen`, and is false when memory runs out. */
bool gs_choose_soft_locks(const gs_search *search, gs_clusters *chosen,
                          gs_arena *arena); /* stations */
bool gs_choose_mishaps(const gs_search *search, gs_ending ending, gs_clusters *chosen,
                       gs_arena *arena);

#endif
