/* A body's constants, its state, and the tools of the thread that steps it. */
#ifndef GS_CORE_PHYSICS_BODY_H
#define GS_CORE_PHYSICS_BODY_H

#include "core/gravity/field.h"
#include "core/physics/character_state.h"

typedef struct {
    double radius;
    double drag; /* what damping leaves of a velocity after one tick */
    uint32_t id;
    uint32_t kind; /* or GS_NONE */
    bool walks, collides;
    const gs_body_def *def;
} gs_body_model;

/* The gravity on a body, and what it remembers of earlier ticks. */
typedef struct {
    gs_vec3 acceleration;
    gs_vec3 up;
    gs_vec3 direction; /* kept for when nothing pulls */
    gs_pull_sum sum;   /* of the last full pass */
    uint32_t ticks_to_pass, ticks_without_pull;
    gs_ids zones; /* that it is in, sorted */
} gs_body_gravity;

enum { GS_MOST_HELD = 3 };

/* What a body was leaning on at the end of the last tick. */
typedef struct {
    uint32_t ground; /* or GS_NONE */
    bool resting;
    int held_count;
    gs_vec3 normal;             /* of the ground */
    gs_vec3 carry;              /* the part of its velocity that is the ground's */
    gs_vec3 held[GS_MOST_HELD]; /* the normals of every surface that it stayed against */
    bool holed;                 /* it has stopped in `goal`, and stays until it is disturbed */
    uint32_t goal;              /* that it last entered and has not left, or GS_NONE */
} gs_footing;

#define GS_AIRBORNE ((gs_footing){.ground = GS_NONE, .goal = GS_NONE})

typedef struct {
    gs_vec3 position, velocity;
    gs_body_gravity gravity;
    gs_footing footing;
    gs_character character;
} gs_body;

/* Saves searching, and never changes a result. Start one at {0}. */
typedef struct {
    uint32_t
        sleep_epoch; /* while this is the scene's, a tick at `sleep_position` changes nothing */
    gs_vec3 sleep_position;
    gs_nearby pulls, solids, zones, goals;
    gs_mesh_cache meshes;
} gs_body_cache;

/* One body, whole. */
typedef struct {
    const gs_body_model *model;
    gs_body *state;
    gs_body_cache *cache;
} gs_actor;

typedef struct {
    double moves, zones, gravity;
} gs_body_seconds;

/* One thread's working memory and log. During a tick the scene is already at the tick's end. */
typedef struct {
    const gs_scene *scene;
    double dt;
    gs_gravity_field gravity;
    uint32_t *ids; /* has room for every item */
    GS_ARRAY(gs_event) events;
    bool out_of_memory;
    gs_body_seconds seconds; /* added to only while the run is timed */
    char apart[64];          /* keeps neighbours in an array off each other's cache lines */
} gs_worker;

/* Logs an event at `fraction` of the tick. */
static inline void gs_log_event(gs_worker *worker, gs_actor actor, gs_event_kind kind,
                                const char *with, double fraction)
{
    const gs_event event = {.kind = kind,
                            .body = actor.model->id,
                            .with = with,
                            .time = worker->scene->time - (1 - fraction) * worker->dt,
                            .position = actor.state->position};
    worker->out_of_memory |= !GS_PUSH(worker->events, event);
}

#endif
