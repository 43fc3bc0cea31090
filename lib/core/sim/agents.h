/* What navigation keeps in a world and in a run. */
#ifndef GS_CORE_SIM_AGENTS_H
#define GS_CORE_SIM_AGENTS_H

#include "core/nav/follower.h"
#include "core/sim/sim.h"

/* Only a world with bodies that seek has one. */
struct gs_navigation {
    uint32_t *seeker_of;         /* by body, or GS_NONE */
    gs_ids bodies;               /* that seek, in order */
    GS_ARRAY(gs_target) targets; /* of those; the index is GS_NONE for a point */
    int64_t review_ticks;        /* half a second */
};

/* Where an agent or its target was last seen. */
typedef struct {
    gs_vec3 position;
    uint32_t planet;
} gs_sighting;

typedef struct {
    gs_follower follower;
    gs_path_status status;
    int64_t planned; /* the tick of its last full plan */
    uint64_t stamp;  /* of the level as that plan saw it */
    bool restless;   /* and whether the agent's planet was then changed from its first state */
    gs_sighting self, target;
    gs_whereabouts plan_start, plan_end;
    gs_vec3 route_end; /* where the target was when the route last reached it */
    int64_t review;    /* the tick at which it next looks round */

    bool closing;   /* it has come to the end of its route, and makes straight for the target */
    bool near;      /* enough to the target to stand still */
    bool arrived;   /* and has not been well apart from it since */
    bool halted;    /* since it arrived */
    gs_vec3 met_at; /* where the target was then */

    double effort;      /* how far it has tried to walk since the last review */
    gs_vec3 checkpoint; /* where it was then */
    int stuck;          /* reviews in a row without getting on */
    int64_t detour_end; /* until this tick it walks along `detour` instead */
    gs_vec3 detour;
} gs_agent;

/* Only a run with bodies that seek, or one that has been asked about paths, has one. */
struct gs_agents {
    /* The state: gs_sim_copy takes all of this. */
    gs_agent *agents;  /* by seeker */
    gs_scene surveyed; /* the level as agents plan in it, renewed every half second */
    uint64_t stamp;

    /* Working memory, which never changes a result. */
    gs_router router;
    gs_mesh_cache *meshes; /* two for each seeker: its own and its target's */
    gs_route asked;

    /* What the public functions return. */
    gs_route path, agent_path;
    GS_ARRAY(gs_teleporter) teleporters;
    GS_ARRAY(bool) reached;
    GS_ARRAY(gs_graph_node) nodes;
    GS_ARRAY(gs_graph_edge) edges;
};

/* Makes `sim->agents` if the run has none. */
bool gs_agents_open(gs_sim *sim, gs_error *error);

/* NULL for a body that does not seek. */
const gs_agent *gs_agent_of(const gs_sim *sim, uint32_t body);

/* One tick of one agent: it looks round if that is due, and sets its wish. */
void gs_agent_step(gs_sim *sim, size_t seeker);

#endif
