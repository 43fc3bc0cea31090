/* Fitting a crowd's spheres and index to where its members are. */
#ifndef GS_CORE_LEVEL_CROWD_FIT_H
#define GS_CORE_LEVEL_CROWD_FIT_H

#include "core/level/scene.h"

typedef struct {
    const gs_level *level;
    const gs_mover_state *movers; /* NULL for all as it was defined */
    gs_crowd_sphere *group_aims;  /* for each of the level's groups */
} gs_crowd_places;

/* Must be done for the groups of its members before a crowd is fitted. */
void gs_crowd_aim_group(const gs_crowd_places *places, uint32_t group);

/* For a crowd that has only the ids of its `members`. False when memory runs out. */
bool gs_crowd_build(gs_crowd *crowd, const gs_crowd_places *places);

/* After the members have moved. It allocates nothing, and so cannot fail. */
void gs_crowd_follow(gs_crowd *crowd, const gs_crowd_places *places);
void gs_crowd_free(gs_crowd *crowd);

#endif
