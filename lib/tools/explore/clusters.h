/* One finding for each region: which of a search's failures and soft-locked cells to show. */
#ifndef GS_TOOLS_EXPLORE_CLUSTERS_H
#define GS_TOOLS_EXPLORE_CLUSTERS_H

#include "tools/explore/search.h"

typedef struct {
    uint32_t id; /* of the cell or the failure that shows it best */
    gs_explore_spots spots;
} gs_cluster;

typedef GS_ARRAY(gs_cluster) gs_clusters;

/* Each adds the soonest of every region to `chosen`, and is false when memory runs out. */
bool gs_choose_soft_locks(const gs_search *search, gs_clusters *chosen,
                          gs_arena *arena); /* cells */
bool gs_choose_failures(const gs_search *search, gs_ending ending, gs_clusters *chosen,
                        gs_arena *arena);

#endif
