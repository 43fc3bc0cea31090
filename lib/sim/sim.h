/* Everything that changes during a run. */
#ifndef GS_SIM_SIM_H
#define GS_SIM_SIM_H

#include "base/pool.h"
#include "sim/world.h"

struct gs_sim {
    const gs_world *world;

    /* The state: gs_sim_copy takes all of this. */
    int64_t tick;
    gs_scene scene;
    gs_body *bodies;
    size_t next_event; /* of the world's timeline */
    GS_ARRAY(gs_event) events;
    struct gs_controls_state *controls; /* this and the next four: see parts.h */
    struct gs_agents *agents;
    struct gs_balls *balls;
    struct gs_shots_state *shots;
    struct gs_camera *camera;

    /* Working memory, which never changes a result. */
    gs_body_cache *caches;
    gs_pool *pool;
    gs_worker *workers; /* the first also serves the stages that are not shared out */
    int threads;
    bool switched; /* an attractor was, in this tick */
};

static inline gs_actor gs_sim_actor(const gs_sim *sim, size_t body)
{
    return (gs_actor){&sim->world->bodies.items[body], &sim->bodies[body], &sim->caches[body]};
}

/* Brings a new run to tick 0. */
bool gs_sim_start(gs_sim *sim, gs_error *error);

/* Takes the workers' events into the tick's. Call it after each stage that logs from more than one
 * thread, so that a body's events stay in order. */
void gs_sim_collect_events(gs_sim *sim);

#endif
