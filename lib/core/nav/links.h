/* The ways off a region, for route.c to search: listed when the region is first come to, and tried
 * only when one is the most promising. */
#ifndef GS_CORE_NAV_LINKS_H
#define GS_CORE_NAV_LINKS_H

#include "core/nav/router.h"

typedef struct {
    gs_router *router;
    const gs_route_query *query;
    const gs_navmesh_key *key;
    gs_navmesh_cache *cache;
    const gs_standpoint *from;
    gs_destination to;
    bool is_flood_fill; /* it asks where it can get to, and not by which way */
} gs_route_search;

/* Notes whether there was `room`. False once memory has run out. */
static inline bool gs_route_search_fits(const gs_route_search *job, bool room)
{
    job->cache->out_of_memory |= !room || job->router->search.out_of_memory;
    return !job->cache->out_of_memory;
}

static inline bool gs_share_region(const gs_standpoint *a, const gs_standpoint *b)
{
    return a->entry && a->entry == b->entry &&
           gs_stand_region(a->entry, &a->stand) == gs_stand_region(b->entry, &b->stand);
}

static inline gs_vec3 gs_foot_of(const gs_route_search *job, const gs_standpoint *place)
{
    return gs_point_out_of_entry(place->entry, job->key->scene, place->stand.clear.point);
}

static inline uint32_t gs_island_of_gate(const gs_route_search *job, uint32_t gate)
{
    return job->key->set->now.island_of.items[job->cache->galaxy.gates[gate].item];
}

/* The fewest hops that are left after a gate, which may be GS_NONE; GS_NONE if it leads nowhere. */
static inline uint32_t gs_hops_beyond(const gs_route_search *job, uint32_t gate)
{
    const gs_ids *hops = &job->router->hops_left;
    return gate == GS_NONE || hops->count == 0
               ? 0
               : hops->items[gs_island_of_gate(job, gs_far_gate(gate))];
}

/* NULL unless its links have been listed. */
const gs_region_links *gs_known_region(const gs_router *router, const gs_standpoint *place);
gs_region_links gs_links_from(const gs_route_search *job, const gs_standpoint *here);

/* Whether a link can be taken, and has not been. */
bool gs_link_is_open(const gs_route_search *job, gs_route_link *link);

#endif
