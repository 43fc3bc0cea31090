/* The shortest walk between two spots of one planet. */
#ifndef GS_CORE_NAV_LEG_H
#define GS_CORE_NAV_LEG_H

#include "core/nav/graph.h"

/* A terrain with its graph, which is built when a walk first needs it. */
typedef struct {
    gs_terrain terrain;
    gs_graph graph;
    bool built;
} gs_navmesh;

/* False when memory runs out. */
bool gs_navmesh_build(gs_navmesh *navmesh);

/* The same, unless every walk on it is known without a graph. */
bool gs_navmesh_prepare(gs_navmesh *navmesh);

/* Working memory. Start one at {0}. */
typedef struct {
    gs_trail best; /* the last walk that was found */
    gs_trail trial, spare;
    gs_straightener straightener;
    gs_search forward, backward;
    gs_nav_links near, starts, ends;
    gs_ids nodes;
    GS_ARRAY(bool) explored;
    bool out_of_memory;
} gs_leg_finder;

/* The length of the walk, which is left in `finder->best`; GS_FOREVER if there is none. A `hasty`
 * search only straightens the graph's shortest path, and may pass the wrong side of something. */
double gs_find_leg(gs_leg_finder *finder, gs_navmesh *navmesh, const gs_spot *from,
                   const gs_spot *to, bool hasty);
void gs_leg_finder_free(gs_leg_finder *finder);

#endif
