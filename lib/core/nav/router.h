/* What a search for a route is asked, and its working memory. */
#ifndef GS_CORE_NAV_ROUTER_H
#define GS_CORE_NAV_ROUTER_H

#include "core/nav/approach.h"

typedef enum {
    GS_LEAP_FAILS,
    GS_LEAP_ONLY_ENTERS, /* its zone, but does not come down safely */
    GS_LEAP_SUCCEEDS,
    GS_LEAP_ARRIVES, /* it is carried through, or moved by, the zone that the route is for */
} gs_leap_outcome;

/* Rolls a leap out, and gives the centre of the character where it ends. */
typedef gs_leap_outcome gs_leap_trial(void *context, const gs_leap *leap, gs_vec3 *end);

typedef struct {
    gs_navmesh_key key;
    bool shared;   /* many are bound for the same end */
    bool leaps;    /* it may drop and jump from one place to another */
    bool jumps_in; /* it may do so into zones */
    GS_LIST(gs_zone_way) zones;

    /* For any of those. */
    const gs_gait *gait;
    gs_leap_trial *try_leap;
    void *context;
} gs_route_query;

/* A standpoint; or else anywhere in a zone or a goal, or on any of some solids. */
typedef struct {
    const gs_standpoint *place;
    gs_id_view items;
} gs_destination;

typedef enum { GS_LINK_UNTRIED, GS_LINK_OPEN, GS_LINK_TAKEN, GS_LINK_SHUT } gs_link_state;

/* A way off a region, by a teleporter or a leap; or the end of the route. */
typedef struct {
    gs_standpoint from, to;
    uint32_t gate;      /* or GS_NONE */
    uint32_t candidate; /* or GS_NONE */
    gs_link_state state;
    double penalty; /* for where it leaves the agent, as a length */
} gs_route_link;

typedef struct {
    gs_standpoint place;   /* where it was first come to */
    uint32_t first, count; /* of its links */
} gs_region_links;

/* A walk that the search may take next, and the link that follows it. */
typedef struct {
    uint32_t after; /* the node that it follows, or GS_NONE at the start */
    uint32_t link;  /* or GS_NONE to walk to the end */
    uint32_t hops;  /* so far, with this one */
    double walked;  /* the same; until it is `measured`, the least that it can be */
    bool measured;
} gs_route_node;

/* Working memory. Start one at {0}. */
typedef struct {
    gs_mesh_search search;
    gs_trail trail;
    gs_leap_candidates candidates;
    GS_ARRAY(gs_route_link) links;
    GS_ARRAY(gs_region_links) regions;
    GS_ARRAY(gs_route_node) nodes;
    gs_queue open;
    gs_ids hops_left; /* by island */
    gs_ids order;
} gs_router;

#endif
