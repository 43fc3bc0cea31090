/* A body that finds its own way. */
#ifndef GS_CORE_NAV_AGENT_H
#define GS_CORE_NAV_AGENT_H

#include "core/nav/follower.h"
#include "core/physics/body.h"

/* An agent lies in the run's block, so it has no pointers and no padding. */
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

/* Where an agent or its target was last seen. */
typedef struct {
    gs_vec3 position;
    uint32_t planet, unused;
} gs_last_seen;

typedef struct {
    gs_party sought;      /* GS_NOBODY for a point */
    gs_block_array route; /* of gs_path_point */
    uint32_t next;        /* the first of those that has not been reached */
    uint64_t planets;     /* says which numbering of the planets all this goes by */

    int64_t planned; /* the tick of its last full plan */
    uint64_t stamp;  /* of the level as that plan saw it */
    gs_last_seen self, target;
    gs_last_seen plan_start, plan_end; /* in their planets' axes */
    gs_vec3 route_end;                 /* where the target was when the route last reached it */
    int64_t review; /* the tick at which it next looks round; 0 before it sets out */
    gs_path_status status;

    bool restless;   /* its planet was, at that plan, changed from its first state */
    bool closing;    /* it has come to the end of its route, and makes straight for the target */
    bool near;       /* enough to the target to stand still */
    bool arrived;    /* and has not been well apart from it since */
    uint32_t halted; /* since it arrived */
    int stuck;       /* reviews in a row without getting on */
    gs_vec3 met_at;  /* where the target was when it arrived */

    double effort;      /* how far it has tried to walk since the last review */
    gs_vec3 checkpoint; /* where it was then */
    int64_t detour_end; /* until this tick it walks along `detour` instead */
    gs_vec3 detour;
} gs_agent;

#pragma GCC diagnostic pop

/* What one agent reads and writes in a tick. */
typedef struct {
    gs_agent *agent;
    gs_follower *follower; /* its route lies in the block, until it needs `new_route` */
    gs_route *new_route;
    gs_worker *worker;
    gs_actor actor;
    const char *name;
    const gs_seek_def *seek;
    gs_vec3 target;        /* where that is now */
    const gs_body *quarry; /* if it is a body */

    gs_router *router;
    gs_navmesh_key key;
    gs_mesh_cache *meshes; /* its own and its target's */
    uint64_t planets, seed;
    int64_t tick, review_ticks;
} gs_errand;

/* It looks round if that is due, and sets its wish. */
void gs_agent_step(const gs_errand *job);

#endif
