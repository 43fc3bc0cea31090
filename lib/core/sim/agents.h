/* Joins navigation to a world and its runs. */
#ifndef GS_CORE_SIM_AGENTS_H
#define GS_CORE_SIM_AGENTS_H

#include "core/nav/agent.h"
#include "core/sim/sim.h"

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

/* Working memory, which never changes a result. Only a run with bodies that seek, or one that has
 * been asked about paths, has it. */
struct gs_agents {
    gs_navmesh_cache cache;
    bool has_cache;
    gs_gravity_rules rules; /* that the cache is for */
    uint64_t freed_meshes;  /* as it last heard */
    gs_router router;
    gs_route asked;
    gs_sim *trial; /* for leaps, or NULL */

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
void gs_agent_release(gs_sim *sim, gs_ref piece);

/* NULL for a body that does not seek, and for GS_NONE. */
gs_agent *gs_agent_of(const gs_sim *sim, uint32_t body);

/* Makes `sim->agents`, or brings it up to date with the run's edits. */
bool gs_agents_open(gs_sim *sim, gs_error *error);
void gs_agents_free(struct gs_agents *all);

/* Sets the wishes of the bodies that seek, for the next tick. */
bool gs_agents_step(gs_sim *sim, gs_error *error);

/* The build that paths are found for, for a body that walks. */
gs_walker_build gs_body_build(const gs_sim *sim, gs_actor actor);

/* paths.c: on the level as it stands. False when memory runs out. */
bool gs_open_key_now(gs_sim *sim, gs_path_options options, gs_navmesh_key *key);

/* crowds.c: turns the agents' wishes aside from other bodies. False when memory runs out. */
bool gs_agents_avoid(gs_sim *sim);

/* leap_trial.c: the context and the function of a gs_leap_trial. */
typedef struct {
    gs_sim *sim;
    gs_body_model model;
    gs_gait gait;
} gs_leaper;

bool gs_try_leap(void *leaper, const gs_leap *leap, gs_vec3 *end);

/* planets.c: brings `sim->agents->planets` up to date. False when memory runs out. */
bool gs_list_planets(gs_sim *sim);

#endif
