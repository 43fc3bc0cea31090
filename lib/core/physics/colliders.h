/* The bodies that hit one another, through one tick.
 *
 * Balls that press on one another are a pile, which a solver steps as a whole (pile.c, island.h).
 * Then the others go their own ways, leg by leg, from one impact to the next in order of time
 * (impacts.c, cluster.c). Those that are found to press join a pile in the next tick. */
#ifndef GS_CORE_PHYSICS_COLLIDERS_H
#define GS_CORE_PHYSICS_COLLIDERS_H

#include "core/physics/ball.h"
#include "core/physics/ball_index.h"
#include "core/physics/pile_state.h"
#include "core/physics/solver.h"

typedef enum {
    GS_COLLIDER_FREE,
    GS_COLLIDER_RESTING, /* free, but at rest: its move need not begin unless it is hit */
    GS_COLLIDER_WAITING, /* it keeps its velocity, but goes no farther in this tick */
    GS_COLLIDER_PILED,
    GS_COLLIDER_ASLEEP, /* in a pile */
    GS_COLLIDER_OUT,    /* in a goal, or on a launch */
} gs_collider_status;

/* A leg, in fractions of the tick. */
typedef struct {
    double radius;
    gs_vec3 position, velocity, acceleration; /* by the tick, not the second */
    double since, until;
} gs_course;

/* A search for neighbours reads no more than the first two cache lines. */
typedef struct {
    _Alignas(64) gs_collider_status status;
    uint32_t member;       /* its place in the cluster or the pile in hand, or GS_NONE */
    gs_vec3 velocity;      /* in a pile; a character's own stays as it is until it moves itself */
    double relative_speed; /* its speed over what carries it */
    gs_course course;
    gs_actor actor;
    gs_pile_state *pile;
    const gs_move_steps *steps; /* of a character; NULL for a ball */

    uint32_t version;         /* how often its course has changed in this tick */
    uint32_t partner;         /* that it hits before its leg ends, or GS_NONE */
    uint32_t partner_version; /* the partner's then; a later one makes the hit stale */
    uint32_t cost;            /* spent on its impacts in this tick */
    double moment;            /* of that hit or end, or GS_FOREVER */
    gs_hit solid;             /* that a character's leg ends at */

    /* In a pile. */
    gs_vec3 correction; /* of a character's overlaps */
    double energy;      /* of its motion within the pile as the tick began */
    bool loaded;        /* by another ball: in the last step, or a character in any */
} gs_collider;

typedef struct {
    double moment;
    uint32_t rank; /* within a moment: ends of legs first, then those that have waited longest */
    uint32_t collider;
    uint32_t version; /* the collider's then; a later one makes this stale */
} gs_queued_event;

/* A ball of a cluster in one impact, or of a pile in one step. */
typedef struct {
    gs_vec3 position;
    gs_vec3 shift; /* of the start of its line through the step, after a hit */
    double since;  /* seconds into the step, of its last hit */
    double radius;
    double restitution, friction; /* with other balls */
    gs_pile_state *pile;
    uint32_t id;
    bool walks, locked, loaded, crowded;
    double clearance; /* of its manifold */
    uint32_t collider;
    uint32_t first_solid, solids; /* its rows against those */
    uint32_t pushes;              /* that it takes from other balls */
    bool impacted;                /* by an impact that was not gentle */
} gs_member;

/* Two members that may touch in a step, or one and a solid, which is member 0. */
typedef struct {
    uint32_t a, b;
    gs_vec3 normal;
    double gap;
} gs_pair;

/* The contact that a row of the solver stands for. */
typedef struct {
    double gap, closing; /* as the step begins */
    double restitution;
    gs_vec3 surface;       /* the velocity of a solid */
    double struck, moment; /* the impulse of its impacts, and when the first was */
    uint32_t key;          /* in its owner's memory */
    uint32_t solid;        /* or GS_NONE */
    uint32_t friction;     /* its row of that, or GS_NONE */
    bool known;            /* it bore a load in the last step */
} gs_link;

typedef struct {
    uint32_t first, end; /* members */
    uint32_t first_pair, end_pair;
    gs_vec3 carry;   /* the velocity of the solid that bears it */
    gs_box surfaces; /* round the velocities of the solids that it may touch */
} gs_island;

/* Working memory, which never changes a result. */
typedef struct {
    size_t count;
    gs_collider *items;
    gs_ball *moves; /* of each; a character's has only its `move` */
    gs_ball_index index;
    gs_worker *worker; /* for what is not shared among threads */
    uint32_t *ids;     /* room for every collider, for each thread */
    gs_ids free, piled;
    size_t asleep;
    gs_ids riders; /* those that were asleep on a moving solid as the tick began */

    GS_ARRAY(gs_queued_event) queue; /* a heap */
    GS_ARRAY(gs_member) members;
    GS_ARRAY(gs_pair) pairs;
    GS_ARRAY(gs_island) islands;
    gs_solver_body *bodies; /* this and the next have room for every collider and one more */
    gs_velocities *earlier;
    GS_ARRAY(gs_row) rows;
    GS_ARRAY(gs_row) chosen_rows;
    GS_ARRAY(gs_link) links;
    GS_ARRAY(gs_friction_row) frictions;
} gs_colliders;

/* False when memory runs out; it must be freed even then. */
bool gs_colliders_init(gs_colliders *all, size_t capacity, size_t threads);
void gs_colliders_free(gs_colliders *all);

/* Before the first tick of another set of bodies. */
void gs_colliders_reset(gs_colliders *all, size_t count);

/* The stages of a tick, in order. Where memory runs out they say so in the worker. */

/* pile.c: sets each one's status, and steps the piles. `items` have their actor, pile and steps. */
void gs_colliders_classify(gs_colliders *all);
void gs_step_piles(gs_colliders *all);

/* impacts.c. The first, the third and the last are for each of `free`, on any thread. */
void gs_collider_begin(gs_colliders *all, uint32_t collider, gs_worker *worker);
void gs_colliders_index(gs_colliders *all);
void gs_collider_predict(gs_colliders *all, uint32_t collider, uint32_t *ids);
void gs_colliders_resolve(gs_colliders *all);
void gs_collider_finish(gs_colliders *all, uint32_t collider, gs_worker *worker);

/* Between those files. */

/* Makes room for that many rows, with their links and frictions. False when memory runs out. */
bool gs_colliders_reserve_rows(gs_colliders *all, size_t count);

/* As shares of the sum of two radii: a gap within which they touch; an overlap that is too deep for
 * a rack that was typed with few decimals. */
#define GS_BALLS_TOUCH 1e-6
#define GS_BALLS_OVERLAP 0.005

/* Balls this share of their size apart are neighbours even when they are still. */
#define GS_PILE_MARGIN 0.03

/* The square of a slow speed in a pile: a fiftieth of that of a fall through half the radius. A
 * large pile always has a few balls that rattle, up to this many times as fast. */
static inline double gs_slow_squared(const gs_collider *one)
{
    return gs_length(one->actor.state->gravity.acceleration) * one->actor.model->radius / 2500;
}

#define GS_OUTLIER_RATIO 10

static inline gs_vec3 gs_course_at(const gs_course *course, double moment)
{
    const double gone = moment - course->since;
    return gs_add_scaled(course->position,
                         gs_add_scaled(course->velocity, course->acceleration, gone / 2), gone);
}

/* Keeps it where it is for the rest of the tick. */
static inline void gs_collider_hold(gs_colliders *all, uint32_t collider)
{
    gs_collider *one = &all->items[collider];
    one->course = (gs_course){one->actor.model->radius, one->actor.state->position, .until = 1};
    one->velocity = one->actor.state->velocity;
    one->relative_speed = gs_distance(one->velocity, one->actor.state->footing.carry);
    gs_ball_index_place(&all->index, collider,
                        gs_box_around(one->course.position, gs_splat(one->course.radius)));
}

/* Takes a free or resting one along its course to a moment. */
void gs_collider_advance(gs_colliders *all, uint32_t collider, double moment);

/* The impact of two, and of all that touch them. Lists those in `members`. */
void gs_collide_cluster(gs_colliders *all, uint32_t a, uint32_t b, double moment);

/* One step of an island of a pile. */
void gs_step_island(gs_colliders *all, gs_island *island, double begin, double end);

/* After its last step: gives its bodies their footings, and lets it rest or sleep. */
void gs_finish_island(gs_colliders *all, const gs_island *island);

/* Whether anything but another ball is about to move one that is asleep. */
bool gs_sleeper_is_disturbed(gs_worker *worker, const gs_collider *one);

/* Takes the riders that are still asleep along, between two fractions of the tick. */
void gs_carry_riders(gs_colliders *all, double begin, double end);

/* Whether two velocities of solids differ by no more than rounding does at a body's place. */
static inline bool gs_same_carry(const gs_worker *worker, const gs_body *body, gs_vec3 a, gs_vec3 b)
{
    return gs_largest(gs_sub(a, b)) * worker->dt <= gs_slop(gs_largest(body->position));
}

#endif
