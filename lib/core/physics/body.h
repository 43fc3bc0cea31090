/* A body's constants, its state, and the tools of the thread that steps it. */
#ifndef GS_CORE_PHYSICS_BODY_H
#define GS_CORE_PHYSICS_BODY_H

#include "core/gravity/field.h"

typedef struct gs_character gs_character; /* see core/character */

typedef struct {
    double radius, mass, restitution, friction, rolling;
    double drag; /* what damping leaves of a velocity after one tick */
    uint32_t id;
    uint32_t kind; /* or GS_NONE */
    bool walks, collides, seeks;
    const gs_body_def *def; /* for core/sim alone */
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
    gs_character *character; /* NULL unless it walks, takes inputs or has a `facing` */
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

/* The items of a layer that may be within a body's lookout; see gs_scene_near. */
static inline gs_id_view gs_actor_near(const gs_worker *worker, gs_actor actor, gs_layer layer,
                                       const gs_lookout *lookout)
{
    gs_body_cache *cache = actor.cache;
    gs_nearby *nearby = layer == GS_LAYER_SOLIDS  ? &cache->solids
                        : layer == GS_LAYER_ZONES ? &cache->zones
                                                  : &cache->goals;
    return gs_scene_near(worker->scene, layer, lookout, nearby, worker->ids);
}

/* May be NULL. */
static inline gs_mesh_cache *gs_actor_meshes(const gs_worker *worker, gs_actor actor)
{
    (void)worker;
    return &actor.cache->meshes;
}

/* The zones that it is in, sorted. */
static inline gs_id_view gs_actor_zones(const gs_worker *worker, gs_actor actor)
{
    (void)worker;
    return (gs_id_view){actor.state->gravity.zones.items, actor.state->gravity.zones.count};
}

static inline void gs_actor_set_zones(gs_worker *worker, gs_actor actor, gs_id_view zones)
{
    worker->out_of_memory |= !gs_ids_assign(&actor.state->gravity.zones, zones.ids, zones.count);
    actor.cache->pulls.epoch = 0;
}

/* The other party of an event, by its public id. */
typedef struct {
    gs_role role;
    uint32_t id;
} gs_party;

#define GS_NOBODY ((gs_party){GS_ROLES, GS_NONE})

/* `item` may be GS_NONE. */
static inline gs_party gs_item_party(const gs_scene *scene, uint32_t item)
{
    return item == GS_NONE ? GS_NOBODY : (gs_party){gs_scene_item(scene, item)->role, item};
}

static inline gs_party gs_body_party(gs_actor actor)
{
    return (gs_party){GS_BODY, actor.model->id};
}

/* An event at `fraction` of the tick, with the body where it is now. */
static inline gs_event gs_event_of(const gs_worker *worker, gs_actor actor, gs_event_kind kind,
                                   gs_party with, double fraction)
{
    return (gs_event){.kind = kind,
                      .body = actor.model->id,
                      .time = worker->scene->time - (1 - fraction) * worker->dt,
                      .position = actor.state->position,
                      .other = with.id,
                      .other_role = with.role};
}

static inline void gs_push_event(gs_worker *worker, gs_event event)
{
    worker->out_of_memory |= !GS_PUSH(worker->events, event);
}

static inline void gs_log_event(gs_worker *worker, gs_actor actor, gs_event_kind kind,
                                gs_party with, double fraction)
{
    gs_push_event(worker, gs_event_of(worker, actor, kind, with, fraction));
}

/* `push` is the change of the body's speed along `normal`, which points toward it. */
static inline void gs_log_contact(gs_worker *worker, gs_actor actor, gs_party with, double fraction,
                                  gs_vec3 normal, double push)
{
    gs_event event = gs_event_of(worker, actor, GS_EVENT_CONTACT, with, fraction);
    event.normal = normal;
    event.impulse = push * actor.model->mass;
    gs_push_event(worker, event);
}

#endif
