/* The ways over one island for one build of agent. An entry is in the coordinates of the scene that
 * it was made from, and follows its island from there. */
#ifndef GS_CORE_NAV_ENTRY_H
#define GS_CORE_NAV_ENTRY_H

#include "core/nav/galaxy.h"
#include "core/navmesh/search.h"

/* Where a walk to or from a point ends. */
typedef struct {
    gs_spot under;
    gs_mesh_point clear; /* the same, unless the agent must keep off something there */
    bool substitute;     /* the agent cannot get to `under` at all */
} gs_stand;

/* The walks from everywhere to one place, for the agents that share it. */
typedef struct {
    gs_mesh_search search;
    bool swept;
} gs_shared_walks;

/* A walk that many routes take. */
typedef struct {
    gs_mesh_point from, to;
    double length;
    gs_trail trail;
} gs_kept_walk;

enum { GS_SHARED_WALKS = 4, GS_KEPT_WALKS = 64 };

/* What else is likely to be asked for. */
typedef enum { GS_WALK_ALONE, GS_WALK_TO_SHARED_END, GS_WALK_RECURS } gs_walk_demand;

typedef struct {
    gs_navmesh mesh;       /* only its solids and its walker, until it is `built` */
    const gs_scene *scene; /* in which the island is as the entry has it */
    uint64_t exact;
    bool built;
    bool bare;    /* one ball or one box that holds everywhere, and needs no mesh */
    bool changed; /* the island is not as it was at time 0 */
    gs_visibility graphs;
    gs_shared_walks shared[GS_SHARED_WALKS];
    unsigned sweeps;
    GS_ARRAY(gs_kept_walk) kept;
} gs_navmesh_entry;

static inline gs_vec3 gs_point_into_entry(const gs_navmesh_entry *entry, const gs_scene *now,
                                          gs_vec3 point)
{
    const uint32_t anchor = entry->mesh.solids.items[0].item;
    return gs_point_in_world(entry->scene, anchor, gs_point_on_item(now, anchor, point));
}

static inline gs_vec3 gs_point_out_of_entry(const gs_navmesh_entry *entry, const gs_scene *now,
                                            gs_vec3 point)
{
    const uint32_t anchor = entry->mesh.solids.items[0].item;
    return gs_point_in_world(now, anchor, gs_point_on_item(entry->scene, anchor, point));
}

static inline gs_vec3 gs_way_into_entry(const gs_navmesh_entry *entry, const gs_scene *now,
                                        gs_vec3 way)
{
    const uint32_t anchor = entry->mesh.solids.items[0].item;
    return gs_way_in_world(entry->scene, anchor, gs_way_on_item(now, anchor, way));
}

static inline gs_vec3 gs_way_out_of_entry(const gs_navmesh_entry *entry, const gs_scene *now,
                                          gs_vec3 way)
{
    const uint32_t anchor = entry->mesh.solids.items[0].item;
    return gs_way_in_world(now, anchor, gs_way_on_item(entry->scene, anchor, way));
}

/* No walk leads from one region to another. */
static inline uint32_t gs_stand_region(const gs_navmesh_entry *entry, const gs_stand *stand)
{
    return entry->bare ? 0 : entry->mesh.regions.items[stand->clear.polygons[0]];
}

/* The place of an item among the entry's solids. */
static inline uint32_t gs_entry_solid(const gs_navmesh_entry *entry, uint32_t item)
{
    return gs_navmesh_solid_of(&entry->mesh, item);
}

/* The length of the shortest walk, or GS_FOREVER if there is none. With a `trail`, the walk
 * replaces what is in it. */
double gs_entry_walk(gs_navmesh_entry *entry, gs_mesh_search *search, const gs_stand *from,
                     const gs_stand *to, gs_walk_demand demand, gs_trail *trail);
void gs_entry_free(gs_navmesh_entry *entry);

#endif
