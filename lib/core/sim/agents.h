/* Joins navigation to a world and its runs. */
#ifndef GS_CORE_SIM_AGENTS_H
#define GS_CORE_SIM_AGENTS_H

#include "core/nav/agent.h"
#include "core/sim/sim.h"

/* Working memory, which never changes a result. Only a run with bodies that seek, or one that has
 * been asked about paths, has it. */
struct gs_agents {
    gs_router router;
    bool has_cache;
    uint64_t planets;       /* that the cache is for: the survey's stamp of them */
    gs_gravity_rules rules; /* likewise */
    uint64_t freed_meshes;  /* as it last heard */

    gs_scene surveyed; /* the level at the state's survey, if it has a `level` */
    uint64_t surveyed_stamp;
    GS_ARRAY(gs_mesh_cache) meshes; /* two for each seeker: its own and its target's */
    gs_route asked;

    /* What the public functions return. */
    gs_route path, agent_path;
    GS_ARRAY(gs_planet) shown_planets;
    gs_ids shown_items;
    GS_ARRAY(gs_teleporter) teleporters;
    GS_ARRAY(bool) reached;
    GS_ARRAY(gs_graph_node) nodes;
    GS_ARRAY(gs_graph_edge) edges;
};

/* Checks planets, teleporters and targets against the finished level. */
bool gs_agents_finish(gs_world *world, gs_error *error);

bool gs_agent_find_target(const gs_sim *sim, const gs_seek_def *seek, gs_party *target,
                          gs_error *error);

/* Gives a body that seeks, and whose target is there, its gs_agent. False when memory runs out. */
bool gs_agent_make(gs_sim *sim, uint32_t body);
void gs_agent_release(gs_sim *sim, gs_ref agent);

/* NULL for a body that does not seek, and for GS_NONE. */
gs_agent *gs_agent_of(const gs_sim *sim, uint32_t body);

/* Makes `sim->agents`, or brings it up to date with the run's edits. */
bool gs_agents_open(gs_sim *sim, gs_error *error);
void gs_agents_free(struct gs_agents *all);

/* Sets the wishes of the bodies that seek, for the next tick. */
bool gs_agents_step(gs_sim *sim, gs_error *error);

#endif
