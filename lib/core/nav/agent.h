/* An agent: a character that plans a route to its target and follows it. */
#ifndef GS_CORE_NAV_AGENT_H
#define GS_CORE_NAV_AGENT_H

#include "core/nav/crowd.h"
#include "core/nav/follower.h"

/* In an agent's radii: the mesh may end this far short of where the agent can stand. */
#define GS_MESH_MARGIN 0.05

/* An agent lies in the run's block, so it has no pointers and no padding. */
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

/* The ground under an agent or its target. */
typedef struct {
    gs_vec3 position, normal; /* on its item */
    uint32_t item;            /* or GS_NONE */
    uint32_t holds;           /* whether gravity holds an agent there */
} gs_footprint;

typedef enum { GS_MODE_UNSET, GS_MODE_PATROL, GS_MODE_CHASE, GS_MODE_RETURN } gs_patrol_mode;

/* All zero for an agent that has neither `patrol` nor `sight`. */
typedef struct {
    gs_vec3 origin;  /* where it started */
    gs_vec3 left_at; /* where it left its patrol */
    gs_vec3 last_seen;
    int64_t until; /* the tick at which it gives up, or goes on from a point; 0 on the way there */
    uint32_t point;
    gs_patrol_mode mode;
} gs_patrol_state;

typedef struct {
    gs_party sought;      /* GS_NOBODY for a point */
    gs_block_array route; /* of gs_waypoint */
    uint32_t next;        /* the first of those that has not been reached */

    gs_vec3 self_seen, target_seen; /* where they were a tick ago */
    gs_footprint target;
    gs_footprint plan_start, plan_end;
    gs_footprint route_end; /* where the target was when the route last reached it */
    gs_footprint met_at;    /* where it was when the agent arrived */

    int64_t planned;      /* the tick of its last full plan */
    int64_t review;       /* the tick at which it next reviews its route; 0 before its first plan */
    uint64_t stamp;       /* of the level as that plan saw it */
    uint64_t layout;      /* of its island then; see gs_key_layout */
    uint64_t level_stamp; /* of the level's edits at the last tick */
    gs_path_status status;

    bool closing; /* it has come to the end of its route, and makes straight for the target */
    bool near;    /* enough to the target to stand still */
    bool arrived; /* and has not been well apart from it since */
    bool halted;  /* since it arrived */

    gs_leap_phase leap;
    int stuck;               /* reviews in a row without progress */
    int64_t leap_end;        /* the tick at which it gives a leap up */
    double effort;           /* how far it has tried to walk since the last review */
    gs_footprint checkpoint; /* where it was then */
    gs_crowd_memory crowd;
    gs_patrol_state patrol;
    uint32_t strayed; /* whether a leap has ended away from its route */
    uint32_t careful; /* reviews for which it goes slowly, and cuts no corner */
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
    gs_vec3 target;             /* where that is now */
    const gs_body *target_body; /* if it is a body */
    double target_radius;
    bool quiet;  /* that is only a place on its way, so arriving there is no event */
    double pace; /* the share of its speed that it walks at */
    bool *uses;  /* for a player, who takes a teleporter by a press; otherwise NULL */

    gs_router *router;
    gs_route_query query; /* its key is on the level as it was last surveyed */

    /* Gives a copy of that the zones that act on it, for a way between two centres. */
    bool (*add_zones)(void *context, gs_vec3 from, gs_vec3 to, gs_route_query *query);
    uint64_t seed;
    int64_t tick, review_ticks;
} gs_agent_job;

/* It reviews its route if that is due, and sets its wish as if it were alone. Returns how far it
 * has to go. */
double gs_agent_step(const gs_agent_job *job);

/* Only follows its route, and returns how much of that is left. */
double gs_agent_follow(const gs_agent_job *job);

/* patrol.c */

static inline bool gs_has_patrol_or_sight(const gs_seek_def *seek)
{
    return seek->patrol.count > 0 || gs_given(seek->sight);
}

/* For such an agent, replaces the job's target by a point of its patrol, unless it sees the target.
 */
void gs_patrol_choose_target(gs_agent_job *job, bool has_target);

/* planning.c */

/* The ground under a body or a point; `body` may be NULL. */
gs_footprint gs_footprint_under(const gs_agent_job *job, const gs_body *body, double radius,
                                gs_vec3 point);

static inline gs_vec3 gs_footprint_position(const gs_agent_job *job, const gs_footprint *print)
{
    return print->item == GS_NONE
               ? print->position
               : gs_point_in_world(job->worker->scene, print->item, print->position);
}

static inline gs_footprint gs_footprint_of(const gs_scene *scene, const gs_landing *ground,
                                           bool holds)
{
    return (gs_footprint){gs_point_on_item(scene, ground->item, ground->position),
                          gs_way_on_item(scene, ground->item, ground->normal), ground->item, holds};
}

/* gs_standpoint_on, for a footprint that has an item. */
bool gs_stand_on_footprint(const gs_navmesh_key *key, const gs_footprint *print, double leeway,
                           gs_standpoint *found);

/* The share of its speed that it walks at now. */
double gs_agent_pace(const gs_agent_job *job);

gs_walker gs_agent_walker(const gs_agent_job *job);

/* Checks for changes to itself, its target and the level, and plans again if it must. */
void gs_agent_update_plan(const gs_agent_job *job);

#endif
