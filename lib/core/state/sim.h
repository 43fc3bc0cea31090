/* A run: its state, and the caches and working memory round it. A `body` here is a slot; see
 * level/registry.h. */
#ifndef GS_CORE_STATE_SIM_H
#define GS_CORE_STATE_SIM_H

#include "base/pool.h"
#include "core/camera/camera.h"
#include "core/physics/pile_state.h"
#include "core/state/state.h"
#include "core/state/world.h"

#include <assert.h>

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

typedef struct {
    gs_body_source source;
    uint64_t stamp; /* of its entry; 0 while the slot is empty */
    gs_arena arena;
} gs_added_body;

/* The bodies that a tick steps, each list sorted. */
typedef struct {
    gs_ids all, controlled, seekers, scripted, balls;
    uint64_t stamp; /* the state's `bodies_stamp` that this is for */
    bool valid;
    uint64_t version; /* counts the times that it has been made */
} gs_roster;

/* What the rules know a body by. */
typedef struct {
    const char *name;
    uint32_t kind;
    bool seeks;
} gs_identity;

/* What a rollout's run leaves out. All zero for a whole run. */
typedef struct {
    bool partial;
    gs_ids bodies;    /* the only ones that it has, sorted */
    uint32_t subject; /* the body that the next two are about */
    bool without_shots, without_inputs;
    bool without_camera;
    bool frozen; /* the level stays as it is posed */

    /* These stay from one rollout to the next. */
    bool is_dry_run; /* scripts decide nothing, and only colliders bear on `subject` */
    const gs_identity *stands_for; /* who the rules take its body for, or NULL */
} gs_scope;

/* A queued run of a zone's actions, by ids. */
typedef struct {
    uint32_t zone, body;
    bool leaving;
    gs_vec3 position; /* of the body then */
} gs_firing;

struct gs_sim {
    const gs_world *world;
    gs_block block;
    GS_ARRAY(gs_event) events; /* of the last tick: its output, which nothing later reads */
    gs_scope scope;
    bool failed; /* a step or an edit failed halfway */
    bool posed;  /* the scene is at another time than the state */

    /* Made from the block. */
    gs_scene scene;
    gs_gravity_def gravity; /* that `rules` is for */
    gs_gravity_rules rules;
    GS_ARRAY(gs_added_body) added; /* by slot, after the world's */
    gs_table body_names;           /* of those that are not removed */
    uint64_t added_stamp;          /* of the state that these two are for */
    gs_roster roster;

    /* Working memory, which never changes a result. */
    GS_ARRAY(gs_body_cache) caches;
    struct gs_agents *agents;
    struct gs_balls *balls;
    gs_sim *spare; /* for predictions */
    gs_bytes packed;
    GS_ARRAY(gs_firing) firings; /* that follow from one crossing */
    GS_ARRAY(uint64_t) by_body;  /* the events being judged: a body's id, then an index; sorted */
    size_t judged;               /* how many of the tick's events the rules have seen */
    gs_pool *pool;
    gs_worker *workers; /* the first also serves the stages that are not shared out */
    int threads;
    double *stage_seconds; /* NULL, or a timer for each gs_stage to add to */
    bool switched;         /* a timed event has switched an attractor in this tick */
    bool use_pressed;      /* by some body, for this tick */
};

/* Pointers into the block, from this and the functions below, end when it grows: at an edit, as a
 * tick begins and ends, and after each agent's step. */
static inline gs_run_state *gs_state(const gs_sim *sim)
{
    return gs_block_at(&sim->block, GS_BLOCK_ROOT);
}

static inline uint32_t gs_body_slots(const gs_sim *sim)
{
    return gs_registry_slots(&gs_state(sim)->bodies);
}

/* NULL for an added body that has been removed. */
static inline gs_body_row *gs_sim_row(const gs_sim *sim, size_t body)
{
    const gs_run_state *state = gs_state(sim);
    if (body < state->bodies.first)
        return (gs_body_row *)gs_block_at(&sim->block, state->world_bodies) + body;
    const gs_ref row = gs_registry_entry(&sim->block, &state->bodies, (uint32_t)body)->state;
    return row ? gs_block_at(&sim->block, row) : NULL;
}

static inline gs_controls *gs_sim_controls(const gs_sim *sim, const gs_body_model *model)
{
    return model->controls ? gs_block_at(&sim->block, model->controls) : NULL;
}

static inline gs_actor gs_sim_actor(const gs_sim *sim, size_t body)
{
    gs_body_row *row = gs_sim_row(sim, body);
    gs_controls *controls = gs_sim_controls(sim, &row->model);
    return (gs_actor){&row->model, &row->state, controls ? &controls->character : NULL,
                      &sim->caches.items[body],
                      row->model.spins ? gs_block_at(&sim->block, row->model.ball) : NULL};
}

/* Of a body that walks. */
static inline gs_actor gs_sim_walker(const gs_sim *sim, size_t body)
{
    const gs_actor actor = gs_sim_actor(sim, body);
    assert(actor.character);
    return actor;
}

/* Of a body that collides. */
static inline gs_pile_state *gs_sim_pile(const gs_sim *sim, const gs_body_model *model)
{
    return (gs_pile_state *)((gs_spin *)gs_block_at(&sim->block, model->ball) + model->spins);
}

/* NULL in a world without one. */
static inline gs_camera *gs_camera_of(const gs_sim *sim)
{
    const gs_ref camera = gs_state(sim)->camera;
    return camera ? gs_block_at(&sim->block, camera) : NULL;
}

static inline const gs_body_source *gs_sim_source(const gs_sim *sim, size_t body)
{
    const size_t own = sim->world->bodies.count;
    return body < own ? &sim->world->bodies.items[body] : &sim->added.items[body - own].source;
}

/* Whether a slot, which may be GS_NONE, holds a body that is in the run. */
bool gs_sim_has_body(const gs_sim *sim, uint32_t body);

/* The slot of a user's id, or GS_NONE unless that body is in the run. */
uint32_t gs_body_slot(const gs_sim *sim, uint32_t id);

/* The same, but then it fails. */
uint32_t gs_need_body(const gs_sim *sim, uint32_t id, gs_error *error);
uint32_t gs_need_item(const gs_sim *sim, uint32_t id, gs_error *error);

/* gs_sim_resolve, to a slot. */
bool gs_resolve_slot(const gs_sim *sim, unsigned roles, gs_name name, gs_target *target,
                     gs_error *error);

/* A run with no state yet, to be copied or rolled into. */
gs_sim *gs_sim_blank(const gs_world *world, int threads, gs_error *error);

/* Sizes the working memory for the bodies and items that there are. False when memory runs out. */
bool gs_sim_fit(gs_sim *sim);

/* Brings a new run to tick 0. */
bool gs_sim_start(gs_sim *sim, gs_error *error);

/* False, with an error, for a run that has failed. */
static inline bool gs_sim_is_usable(const gs_sim *sim, gs_error *error)
{
    return !sim->failed || gs_fail(error, GS_NOWHERE, "this run has failed, and cannot go on");
}

/* Before a step or an edit: the same, and it undoes gs_sim_pose_level. */
bool gs_sim_ready(gs_sim *sim, gs_error *error);

/* Passes on whether memory sufficed for a change. If not, the run has failed. */
bool gs_sim_changed(gs_sim *sim, bool done, gs_error *error);

#endif
