/* Joins navigation to a world and its runs. */
#ifndef GS_CORE_AGENTS_AGENTS_H
#define GS_CORE_AGENTS_AGENTS_H

#include "core/nav/agent.h"
#include "core/state/progress.h"

typedef GS_ARRAY(gs_path_point) gs_path_points;

/* Which planet each solid is part of, with those that the run has added after the world's. */
typedef struct {
    uint64_t stamp; /* of the level's edits */
    bool valid;
    GS_ARRAY(gs_planet) planets; /* with users' ids for their items */
    gs_ids items;
    gs_ids planet_of, by_group;
} gs_planet_list;

/* What the first pass over the agents leaves for the second. */
typedef struct {
    uint64_t target; /* a hash of what it seeks */
    bool shared;     /* many seek its target */
    double room;     /* how far it has to go */
    gs_vec3 bearing; /* toward its target */
} gs_seeker_notes;

/* A solid that a scripted player could get onto, at some time to come. */
typedef struct {
    gs_footprint place;
    uint32_t first; /* the solid that it would go to first, */
    double time;    /* and when it could */
} gs_stopover;

typedef GS_ARRAY(gs_stopover) gs_stopovers;

/* Working memory, which never changes a result. Only a run with bodies that seek, or one that has
 * been asked about paths, has it. */
struct gs_agents {
    gs_navmesh_cache cache;
    bool has_cache;
    gs_gravity_rules rules; /* that the cache is for */
    uint64_t freed_meshes;  /* the scenes' count when the cache was last checked */
    gs_router router;
    gs_route asked;
    gs_body_model usual_model; /* for paths that are no body's; all zero until one is asked for */
    gs_gait usual_gait;
    gs_sim *trial;    /* for leaps, or NULL */
    gs_sim *planning; /* the planning run, or NULL */
    GS_ARRAY(gs_zone_way) ways;

    /* For scripts. */
    gs_sim *dry_run;
    gs_route kept;
    gs_stopovers stopovers;
    gs_ids members, locks;
    bool saw_fatal_leap; /* in the last plan */

    gs_scene surveyed; /* the level at the state's survey, if it has a `level` */
    uint64_t surveyed_stamp;
    GS_ARRAY(gs_seeker_notes) seekers;
    uint64_t roster_version; /* that their targets were counted for */
    gs_queue targets;
    gs_crowd_view crowd;
    gs_ids crowd_places; /* by body */

    /* What the public functions return. */
    gs_planet_list planets;
    gs_path_points path, agent_path;
    GS_ARRAY(gs_teleporter) teleporters;
    GS_ARRAY(bool) reached;
    GS_ARRAY(gs_graph_node) nodes;
    GS_ARRAY(gs_graph_edge) edges;
    gs_ids node_of; /* by polygon */
    GS_ARRAY(gs_ground_polygon) polygons;
    GS_ARRAY(gs_vec3) corners;
};

/* Checks planets, teleporters and targets against the finished level. */
bool gs_agents_finish(gs_world *world, gs_error *error);

bool gs_agent_find_target(const gs_sim *sim, const gs_seek_def *seek, gs_party *target,
                          gs_error *error);

/* Gives a body that seeks, and whose target is there, its gs_agent. False when memory runs out. */
bool gs_agent_make(gs_sim *sim, uint32_t body);
void gs_agent_release(gs_sim *sim, gs_ref piece, size_t size);

/* NULL for a body that does not seek, and for GS_NONE. */
gs_agent *gs_agent_of(const gs_sim *sim, uint32_t body);

static inline gs_route gs_stored_route(const gs_sim *sim, const gs_agent *agent)
{
    return (gs_route){gs_block_at(&sim->block, agent->route.items), agent->route.count};
}

/* Notes whether the tick has taken an agent, or a scripted player, into the zone that it leaps at.
 */
void gs_agent_read_events(gs_sim *sim, uint32_t body);

/* Makes `sim->agents`, or brings it up to date with the run's edits. */
bool gs_agents_open(gs_sim *sim, gs_error *error);
void gs_agents_free(struct gs_agents *all);

/* Sets the wishes of the bodies that seek, for the next tick. */
bool gs_agents_step(gs_sim *sim, gs_error *error);

/* Who a route is for. */
typedef struct {
    gs_sim *sim;
    gs_body_model model;
    gs_gait gait;
    gs_identity identity;
    double time;       /* at which the level is taken */
    uint32_t sought;   /* the id of a zone or a goal that it is bound for, or GS_NONE */
    bool avoids_goals; /* since they would stop it */
} gs_traveller;

/* Of a body that walks. */
gs_traveller gs_traveller_of(gs_sim *sim, uint32_t body);

/* The build that paths are found for. */
gs_walker_build gs_body_build(const gs_sim *sim, const gs_body_model *model, const gs_gait *gait);

static inline gs_walker_build gs_traveller_build(const gs_traveller *who)
{
    return gs_body_build(who->sim, &who->model, &who->gait);
}

/* paths.c: on the level as it stands. False when memory runs out. */
bool gs_open_key_now(gs_sim *sim, gs_path_options options, gs_navmesh_key *key);

/* avoidance.c: turns the agents' wishes aside from other bodies. False when memory runs out. */
bool gs_agents_avoid(gs_sim *sim);

/* planning_run.c: the level as one traveller plans in it. That is a frozen copy of the run, in
 * which each zone that would move the traveller gets a solid fence, and is a link if it takes it
 * somewhere. */

/* A zone that would launch, teleport, throw or respawn it at `centre`, or GS_NONE. */
uint32_t gs_moving_zone_at(const gs_sim *sim, const gs_traveller *who, gs_vec3 centre);

/* The rest are false, or NULL, when memory runs out. */

/* The level at the traveller's `time`, without fences. */
gs_sim *gs_planning_pose(const gs_traveller *who);

/* Puts up the fences, and gives the query its key and its zones. `sought` is a zone or a goal to
 * leave open, or GS_NONE; so is any that holds `from`. */
bool gs_planning_fence(const gs_traveller *who, gs_vec3 from, uint32_t sought,
                       gs_route_query *query);

/* Calls the two above for a route between two centres, unless no zone would move the traveller. */
bool gs_plan_round_zones(const gs_traveller *who, gs_vec3 from, gs_vec3 to, gs_route_query *query);

/* leap_trial.c: a gs_leap_trial, whose context is a gs_traveller. */
gs_leap_outcome gs_try_leap(void *traveller, const gs_leap *leap, gs_vec3 *end);

/* planets.c: brings `sim->agents->planets` up to date. False when memory runs out. */
bool gs_list_planets(gs_sim *sim);

#endif
