/* Running a world. Include gravsim.h, not this file. */
#ifndef GRAVSIM_SIM_H
#define GRAVSIM_SIM_H

typedef struct {
    gs_vec3 position, velocity;
    gs_vec3 gravity; /* the acceleration at `position` */
    gs_vec3 up;
    uint32_t attractor; /* the nearest kept pull, or GS_NONE */
    uint32_t ground;    /* the solid that it stands on, or GS_NONE */
    bool resting;
    double out_of_gravity; /* seconds without any pull */
    gs_vec3 spin;          /* a rotation vector in degrees a second; zero without `inertia` */
    gs_quat orientation;   /* how it has turned since it started */
    GS_ROOM(4);
} gs_body_state;

typedef enum {
    GS_EVENT_CONTACT,
    GS_EVENT_LAND,
    GS_EVENT_JUMP,
    GS_EVENT_REST,
    GS_EVENT_ENTER,
    GS_EVENT_LEAVE,
    GS_EVENT_TELEPORT,
    GS_EVENT_IMPULSE,
    GS_EVENT_ENABLE,
    GS_EVENT_DISABLE,
    GS_EVENT_ARRIVE,
    GS_EVENT_UNREACHABLE,
    GS_EVENT_SHOT,
    GS_EVENT_GOAL,
    GS_EVENT_CRUSH,
    GS_EVENT_LAUNCH,
    GS_EVENT_COLLECT,
    GS_EVENT_CHECKPOINT,
    GS_EVENT_RESPAWN,
    GS_EVENT_START,
    GS_EVENT_NOTICE,
    GS_EVENT_GIVE_UP,
    GS_EVENT_RETURN,
    GS_EVENT_PATROL,
    GS_EVENT_KINDS
} gs_event_kind;

typedef struct {
    gs_event_kind kind;
    uint32_t body;    /* or GS_NONE */
    const char *with; /* the name of the other party, or "" */
    double time;      /* a contact has its own moment within the tick */
    gs_vec3 position; /* the body's centre at that moment */
    size_t order;     /* of events at one moment for one body */

    uint32_t other;     /* the id of the other party, or GS_NONE */
    gs_role other_role; /* what that is the id of; GS_ROLES for nothing */

    /* Of a contact; zero for other events. */
    gs_vec3 normal; /* a unit vector toward the body */
    double impulse; /* that the body took along the normal, in kilogram metres a second */
    GS_ROOM(2);
} gs_event;

/* Where to ask for gravity, and for whom. */
typedef struct {
    gs_vec3 position;
    double radius; /* matters only to zones with a collider trigger */
    uint32_t kind; /* from gs_world_find with GS_KIND, or GS_NONE */
} gs_probe;

typedef struct {
    gs_vec3 acceleration;
    uint32_t pulls; /* how many were kept; the rest describes the nearest of them */
    uint32_t attractor;
    const char *feature;
    double distance;
    gs_vec3 closest;
    bool inside;
} gs_gravity;

/* A run at tick 0 of a finished world. The results do not depend on `threads`. */
gs_sim *gs_sim_new(const gs_world *world, int threads, gs_error *error);
void gs_sim_free(gs_sim *sim);

/* Makes `to`, another run of the same world, continue exactly as `from` would. */
bool gs_sim_copy(gs_sim *to, const gs_sim *from, gs_error *error);

/* Advances one tick. Fails when memory runs out or a body leaves the range of coordinates, and from
 * then on until another run is copied or restored over this one. */
bool gs_sim_step(gs_sim *sim, gs_error *error);

const gs_world *gs_sim_world(const gs_sim *sim);
int64_t gs_sim_tick(const gs_sim *sim);
double gs_sim_time(const gs_sim *sim);

/* For an id that is no body's, the vectors are GS_UNSET. Between an edit and the next step, this
 * uses the run's working memory. */
gs_body_state gs_sim_body(const gs_sim *sim, uint32_t body);

/* What happened in the last tick; valid until the next. */
const gs_event *gs_sim_events(const gs_sim *sim, size_t *count);
const char *gs_event_name(gs_event_kind kind);

/* Has an item with `motion.driven` move to `pose` during the next tick. */
bool gs_sim_move(gs_sim *sim, uint32_t item, gs_pose pose, gs_error *error);

/* Puts the level, but not the bodies, as it is at `time`, for gs_sim_probe. The next step or edit
 * puts it back. */
bool gs_sim_pose_level(gs_sim *sim, double time, gs_error *error);

/* Gravity as a new body would feel it at each of `count` points. The acceleration is GS_UNSET for a
 * probe that is not a number or lies beyond 1e12. */
void gs_sim_probe(gs_sim *sim, const gs_probe *probes, size_t count, gs_gravity *results);

#endif
