/* Everything that changes during a run. */
#ifndef GS_CORE_SIM_SIM_H
#define GS_CORE_SIM_SIM_H

#include "base/pool.h"
#include "core/character/state.h"
#include "core/sim/world.h"

typedef enum {
    GS_STAGE_LEVEL,
    GS_STAGE_INPUTS,
    GS_STAGE_BALLS,
    GS_STAGE_BODIES,
    GS_STAGE_NAVIGATION,
    GS_STAGE_SHOTS,
    GS_STAGE_CAMERA,
    GS_STAGES
} gs_stage;

struct gs_sim {
    const gs_world *world;

    /* The state: gs_sim_copy takes all of this. */
    int64_t tick;
    gs_scene scene;
    gs_body *bodies;
    gs_character *characters;
    size_t next_event; /* of the world's timeline */
    bool posed;        /* the scene is at another time than the bodies */
    bool spoilt;       /* a step or a copy failed halfway */
    GS_ARRAY(gs_event) events;
    struct gs_controls_state *controls; /* this and the next four: see parts.h */
    struct gs_agents *agents;
    struct gs_balls *balls;
    struct gs_shots_state *shots;
    struct gs_camera *camera;

    gs_id_view only; /* the bodies that a dry run steps; with NULL ids this is a whole run */

    /* Working memory, which never changes a result. */
    gs_body_cache *caches;
    gs_pool *pool;
    gs_worker *workers; /* the first also serves the stages that are not shared out */
    int threads;
    double *stage_seconds; /* NULL, or a timer for each gs_stage to add to */
    bool switched;         /* an attractor was, in this tick */
};

static inline gs_actor gs_sim_actor(const gs_sim *sim, size_t body)
{
    return (gs_actor){&sim->world->bodies.items[body], &sim->bodies[body], &sim->characters[body],
                      &sim->caches[body]};
}

/* As gs_sim_copy, but `to` becomes a dry run: it steps only these bodies, none of which walks, and
 * no controls, agents or camera. The list is sorted, and is not copied. */
bool gs_sim_copy_only(gs_sim *to, const gs_sim *from, gs_id_view bodies, gs_error *error);

/* The bodies that the run steps: how many, and each one's index. */
static inline size_t gs_sim_stepped_count(const gs_sim *sim)
{
    return sim->only.ids ? sim->only.count : sim->world->bodies.count;
}

static inline size_t gs_sim_stepped(const gs_sim *sim, size_t nth)
{
    return sim->only.ids ? sim->only.ids[nth] : nth;
}

/* Brings a new run to tick 0. */
bool gs_sim_start(gs_sim *sim, gs_error *error);

/* Takes the workers' events into the tick's. Call it after each stage that logs from more than one
 * thread, so that a body's events stay in order. */
void gs_sim_collect_events(gs_sim *sim);

#endif
