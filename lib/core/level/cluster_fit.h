/* Fitting a cluster's spheres and index to where its members are. */
#ifndef GS_CORE_LEVEL_CLUSTER_FIT_H
#define GS_CORE_LEVEL_CLUSTER_FIT_H

#include "core/level/scene.h"

typedef struct {
    const gs_level *level;
    const gs_mover_state *movers;       /* NULL for all as it was defined */
    gs_pull_cluster_sphere *group_aims; /* for each of the level's groups */
} gs_pull_cluster_places;

/* Must be done for the groups of its members before a cluster is fitted. */
void gs_pull_cluster_aim_group(const gs_pull_cluster_places *places, uint32_t group);

/* For a cluster that has only the ids of its `members`. False when memory runs out. */
bool gs_pull_cluster_build(gs_pull_cluster *cluster, const gs_pull_cluster_places *places);

/* After the members have moved. It allocates nothing, and so cannot fail. */
void gs_pull_cluster_follow(gs_pull_cluster *cluster, const gs_pull_cluster_places *places);
void gs_pull_cluster_free(gs_pull_cluster *cluster);

#endif
