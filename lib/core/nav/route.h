/* Routes across the galaxy: which teleporters to take, and the walks between them. */
#ifndef GS_CORE_NAV_ROUTE_H
#define GS_CORE_NAV_ROUTE_H

#include "core/nav/navmesh_cache.h"

/* A point in the axes of its planet. */
typedef struct {
    uint32_t planet;
    gs_vec3 local;
    double leeway; /* if it cannot be stood on, any place this near will do */
} gs_whereabouts;

/* Each point is in the axes of its own planet. Round a sharp edge, several share a position and
 * differ in their normals. Start one at {0} and free its items. */
typedef GS_ARRAY(gs_path_point) gs_route;

/* A walk that the search across the galaxy may take next. */
typedef struct {
    uint32_t after; /* the offer that it follows, or GS_NONE at the start */
    uint32_t gate;  /* that it walks to and takes, or GS_NONE to walk to the end */
    uint32_t hops;  /* so far, with this one */
    double walked;  /* the same; until it is `measured`, the least that it can be */
    bool measured;
} gs_offer;

/* A navmesh cache, with working memory. Start one at {0}, and set up its cache. */
typedef struct {
    gs_navmesh_cache cache;
    GS_ARRAY(gs_offer) offers;
    gs_nav_links open;
    GS_ARRAY(bool) taken; /* by gate */
    gs_ids hops_left;     /* by planet */
    gs_ids queue;
    gs_trail drawn;
} gs_router;

void gs_router_free(gs_router *router);

/* After any of these, see gs_navmesh_cache_is_sound. */

/* Replaces `route`, which is left empty unless one is found. */
gs_path_status gs_find_route(gs_router *router, const gs_navmesh_key *key,
                             const gs_whereabouts *from, const gs_whereabouts *to, gs_route *route);

/* Adds the straight walk from the end of a route to a point on the same planet, if it is clear. */
bool gs_extend_route(gs_router *router, const gs_navmesh_key *key, const gs_whereabouts *to,
                     gs_route *route);

/* Marks in `router->taken` every gate that can be got to and entered. */
gs_path_status gs_find_reach(gs_router *router, const gs_navmesh_key *key,
                             const gs_whereabouts *from);

#endif
