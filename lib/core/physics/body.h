/* A body's constants, its state, and the tools of the thread that steps it. */
#ifndef GS_CORE_PHYSICS_BODY_H
#define GS_CORE_PHYSICS_BODY_H

#include "core/gravity/field.h"

typedef struct gs_character gs_character; /* see core/character */

/* State is copied and hashed as bytes, so it has no pointers and no padding. */
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

typedef struct {
    double radius, mass, restitution, friction, rolling;
    double drag;   /* what damping leaves of a velocity after one tick */
    uint32_t id;   /* by which users know it */
    uint32_t kind; /* or GS_NONE */
    bool walks, collides, seeks;
    bool removed : 1, spins : 1, scripted : 1;
    unsigned unused : 5;
    gs_ref controls, agent, ball; /* its further state in the run's block, or 0 */
} gs_body_model;

/* A sorted list of zones in the run's block. One alone is kept in `at` itself. */
typedef struct {
    uint32_t count;
    gs_ref at;
} gs_zone_list;

/* The gravity on a body, and what it remembers of earlier ticks. */
typedef struct {
    gs_vec3 acceleration;
    gs_vec3 up;
    gs_vec3 direction; /* kept for when nothing pulls */
    gs_pull_sum sum;   /* of the last full pass */
    uint32_t ticks_to_pass, ticks_without_pull;
    gs_zone_list zones; /* that it is in; see gs_actor_zones */
} gs_body_gravity;

enum { GS_MOST_HELD = 3 };

/* What a ball's velocity is that of. */
enum {
    GS_LAUNCHED,  /* the moment at which it was given */
    GS_FLYING,    /* the middle of the last tick, as in semi-implicit Euler */
    GS_SUPPORTED, /* the end of the last tick, on a solid */
    GS_PILED,     /* the same, among other balls */
    GS_ON_COURSE, /* a launch that flies it; whatever else sets its footing ends that */
};

/* What a body was resting against at the end of the last tick. */
typedef struct {
    uint32_t ground; /* or GS_NONE */
    uint32_t goal;   /* that it last entered and has not left, or GS_NONE */
    int held_count;
    bool resting;
    bool holed;   /* it has stopped in `goal`, and stays until it is disturbed */
    bool crushed; /* a moving solid overlaps it */
    uint8_t going;
    gs_vec3 normal;             /* of the ground */
    gs_vec3 carry;              /* the part of its velocity that is the ground's */
    gs_vec3 held[GS_MOST_HELD]; /* the normals of every surface that it stayed against */
} gs_footing;

#define GS_AIRBORNE ((gs_footing){.ground = GS_NONE, .goal = GS_NONE})

typedef struct {
    gs_vec3 position, velocity;
    gs_body_gravity gravity;
    gs_footing footing;
} gs_body;

/* Only a body with `inertia` has this, at the start of its `ball`. */
typedef struct {
    double inertia; /* as a share of m r^2 */
    gs_vec3 rate;   /* a rotation vector in radians a second */
    gs_quat orientation;
} gs_spin;

/* As it lies in the run's block. */
typedef struct {
    gs_body_model model;
    gs_body state;
} gs_body_row;

#pragma GCC diagnostic pop

/* Only a body in a level with zones or goals gets one. */
typedef struct {
    gs_nearby zones, goals;
    const uint32_t *new_zones; /* until the block has them, or NULL */
} gs_trigger_cache;

/* Saves searching, and never changes a result. Start one at {0}. */
typedef struct {
    uint32_t sleep_epoch; /* while this is the scene's, a tick at `last_position` changes nothing */
    gs_vec3 last_position; /* where its last move began */
    gs_nearby pulls, solids;
    gs_trigger_cache *triggers; /* this and the next are made when first needed */
    gs_mesh_cache *meshes;
} gs_body_cache;

/* One body, whole. */
typedef struct {
    const gs_body_model *model;
    gs_body *state;
    gs_character *character; /* NULL unless it walks, takes inputs or has a `facing` */
    gs_body_cache *cache;
    gs_spin *spin; /* or NULL */
} gs_actor;

/* From an optional rotation vector in degrees a second. */
static inline void gs_set_spin(gs_spin *spin, gs_vec3 degrees)
{
    if (gs_given(degrees.x))
        spin->rate = gs_scale(degrees, GS_RADIANS_PER_DEGREE);
}

/* 0 for a body that does not spin. */
static inline double gs_inertia(gs_actor actor)
{
    return actor.spin ? actor.spin->inertia : 0;
}

typedef struct {
    double moves, gravity;
    double zones; /* a part of the moves */
} gs_body_seconds;

/* The block may move when it grows, so lists of zones are only stored once a tick is over. */
typedef struct {
    uint32_t body;
    gs_zone_list old;
} gs_zone_change;

/* One thread's working memory and log. During a tick the scene is already at the tick's end. */
typedef struct {
    const gs_scene *scene;
    double dt;
    gs_gravity_field gravity;
    uint32_t *ids; /* has room for every item */
    GS_ARRAY(gs_event) events;
    GS_ARRAY(gs_zone_change) zone_changes;
    gs_arena new_zones;
    bool out_of_memory;
    bool timed;
    gs_body_seconds seconds; /* added to only while the run is timed */
    char apart[64];          /* keeps neighbours in an array off each other's cache lines */
} gs_worker;

/* NULL when memory runs out. */
gs_trigger_cache *gs_actor_triggers(gs_worker *worker, gs_actor actor);

/* The solids, zones or goals that may be within the query's sphere; see gs_scene_near. */
static inline gs_id_view gs_actor_near(gs_worker *worker, gs_actor actor, gs_layer layer,
                                       const gs_near_query *query)
{
    gs_nearby *nearby = &actor.cache->solids;
    if (layer != GS_LAYER_SOLIDS) {
        gs_trigger_cache *triggers = actor.cache->triggers;
        if (!triggers && (worker->scene->layers[layer].count == 0 ||
                          !(triggers = gs_actor_triggers(worker, actor))))
            return (gs_id_view){0};
        nearby = layer == GS_LAYER_ZONES ? &triggers->zones : &triggers->goals;
    }
    return gs_scene_near(worker->scene, layer, query, nearby, worker->gravity.lists, worker->ids);
}

/* May be NULL. */
static inline gs_mesh_cache *gs_actor_meshes(const gs_worker *worker, gs_actor actor)
{
    if (worker->scene->has_large_meshes && !actor.cache->meshes)
        actor.cache->meshes = gs_arena_alloc(&worker->gravity.lists->arena, sizeof(gs_mesh_cache));
    return actor.cache->meshes;
}

/* The zones that it is in, sorted. */
static inline gs_id_view gs_actor_zones(const gs_worker *worker, gs_actor actor)
{
    const gs_zone_list *list = &actor.state->gravity.zones;
    if (list->count > 0 && actor.cache->triggers && actor.cache->triggers->new_zones)
        return (gs_id_view){actor.cache->triggers->new_zones, list->count};
    return (gs_id_view){list->count > 1 ? gs_block_at(worker->scene->block, list->at) : &list->at,
                        list->count};
}

void gs_actor_set_zones(gs_worker *worker, gs_actor actor, gs_id_view zones);

/* Drops the lists that a change within `box` could have made untrue. */
void gs_actor_forget_lists(gs_actor actor, gs_box box);

/* The other party of an event, by its public id. */
typedef struct {
    gs_role role;
    uint32_t id; /* by which users know it */
} gs_party;

#define GS_NOBODY ((gs_party){GS_ROLES, GS_NONE})

/* `item` may be GS_NONE. */
static inline gs_party gs_item_party(const gs_scene *scene, uint32_t item)
{
    return item == GS_NONE
               ? GS_NOBODY
               : (gs_party){gs_scene_item(scene, item)->role, gs_scene_public_id(scene, item)};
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

/* How fast a point that is fixed to an item goes in this tick; zero for GS_NONE. */
static inline gs_vec3 gs_surface_velocity(const gs_worker *worker, uint32_t item, gs_vec3 point)
{
    if (item == GS_NONE || !gs_scene_moved(worker->scene, item))
        return GS_ZERO;
    return gs_scale(gs_scene_shift(worker->scene, item, point), 1 / worker->dt);
}

/* What `upper` gives, and the rest from `lower`. */
static inline gs_material gs_material_over(gs_material upper, gs_material lower)
{
    return (gs_material){gs_given(upper.restitution) ? upper.restitution : lower.restitution,
                         gs_given(upper.friction) ? upper.friction : lower.friction,
                         gs_given(upper.rolling) ? upper.rolling : lower.rolling};
}

static inline gs_material gs_material_between(const gs_body_model *body, gs_material solid)
{
    return gs_material_over(solid, (gs_material){body->restitution, body->friction, body->rolling});
}

#endif
