/* Routes across the galaxy: which teleporters, launchers and leaps to take, and the walks between
 * them. */
#ifndef GS_CORE_NAV_ROUTE_H
#define GS_CORE_NAV_ROUTE_H

#include "core/nav/router.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

/* Round a sharp edge, several share a position and differ in their normals. */
typedef struct {
    gs_vec3 position, normal; /* on its item */
    double length;            /* of the route so far */
    uint32_t item;
    uint32_t teleporter; /* that is taken from here to the next, or GS_NONE */
    gs_leap_kind leap;   /* that is run up to from here; the next two are its ends */
    uint32_t creased;    /* the way here goes through a hollow corner; see gs_find_crease */
    uint32_t zone;       /* that the leap enters, or GS_NONE */
    gs_leap_aim aim;
} gs_waypoint;

#pragma GCC diagnostic pop

typedef GS_ARRAY(gs_waypoint) gs_route;

void gs_router_free(gs_router *router);

/* When memory runs out in any of these, the cache says so. */

/* Replaces `route`, and is false if there is none. */
bool gs_find_route(gs_router *router, const gs_route_query *query, const gs_standpoint *from,
                   gs_destination to, gs_route *route);

/* Adds the walk from the end of a route to a place on the same island, if it is nearly straight. */
bool gs_extend_route(gs_router *router, const gs_navmesh_key *key, const gs_standpoint *to,
                     gs_route *route);

/* Adds to `router->regions` all that can be got to from a standpoint, and marks the links that are
 * taken. It stops, and is true, once it gets to `to`, which may be {0}. Before the first call in a
 * scene, clear the router. */
bool gs_find_reach(gs_router *router, const gs_route_query *query, const gs_standpoint *from,
                   gs_destination to);
void gs_router_clear(gs_router *router);

#endif
