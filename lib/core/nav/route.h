/* Routes across the galaxy: which teleporters and leaps to take, and the walks between them. */
#ifndef GS_CORE_NAV_ROUTE_H
#define GS_CORE_NAV_ROUTE_H

#include "core/nav/leaps.h"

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
} gs_waypoint;

#pragma GCC diagnostic pop

typedef GS_ARRAY(gs_waypoint) gs_route;

/* Rolls a leap out, and gives the centre of the character where it ends; false if it fails. */
typedef bool gs_leap_trial(void *context, const gs_leap *leap, gs_vec3 *end);

typedef struct {
    gs_navmesh_key key;
    bool shared; /* many are bound for the same end */

    /* For an agent that may drop and jump; otherwise NULL. */
    const gs_gait *gait;
    gs_leap_trial *try_leap;
    void *context;
} gs_route_query;

typedef enum { GS_LINK_UNTRIED, GS_LINK_OPEN, GS_LINK_TAKEN, GS_LINK_SHUT } gs_link_state;

/* A way off a region, by a teleporter or a leap. */
typedef struct {
    gs_standpoint from, to;
    uint32_t gate; /* or GS_NONE */
    uint32_t lead; /* or GS_NONE */
    gs_link_state state;
} gs_route_link;

typedef struct {
    const gs_navmesh_entry *entry;
    uint32_t region;
    uint32_t first, count; /* of its links */
} gs_region_links;

/* A walk that the search may take next, and the link that follows it. */
typedef struct {
    uint32_t after; /* the offer that it follows, or GS_NONE at the start */
    uint32_t link;  /* or GS_NONE to walk to the end */
    uint32_t hops;  /* so far, with this one */
    double walked;  /* the same; until it is `measured`, the least that it can be */
    bool measured;
} gs_offer;

/* Working memory. Start one at {0}. */
typedef struct {
    gs_mesh_search search;
    gs_trail trail;
    gs_leap_leads leads;
    GS_ARRAY(gs_route_link) links;
    GS_ARRAY(gs_region_links) regions;
    GS_ARRAY(gs_offer) offers;
    gs_queue open;
    gs_ids hops_left; /* by island */
    gs_ids order;
} gs_router;

void gs_router_free(gs_router *router);

/* When memory runs out in any of these, the cache says so. */

/* Replaces `route`, and is false if there is none. */
bool gs_find_route(gs_router *router, const gs_route_query *query, const gs_standpoint *from,
                   const gs_standpoint *to, gs_route *route);

/* Adds the walk from the end of a route to a place on the same island, if it is nearly straight. */
bool gs_extend_route(gs_router *router, const gs_navmesh_key *key, const gs_standpoint *to,
                     gs_route *route);

/* Leaves in `router->regions` all that can be got to, and marks the links that are taken. */
void gs_find_reach(gs_router *router, const gs_route_query *query, const gs_standpoint *from);

#endif
