/* What the moves of balls and of characters through a tick have in common.
 *
 * The scene is already at the tick's end. A solid that moved is taken to get there in a straight
 * line, at the velocity that it has where the body starts, so that a rider is carried exactly. */
#ifndef GS_CORE_PHYSICS_MOVE_H
#define GS_CORE_PHYSICS_MOVE_H

#include "base/wide.h"
#include "core/physics/body.h"
#include "core/physics/contacts.h"
#include "core/physics/crossings.h"

typedef struct {
    gs_worker *worker;
    gs_actor actor;
    gs_vec3 start;
    double spent;         /* the fraction of the tick that has passed */
    gs_vec3 acceleration; /* what presses it against surfaces in this tick */
    double speed_before;  /* over its ground, if it is damped */
    bool pinned;          /* it is crushed, so moving solids block it but do not push it */
    gs_footing footing;   /* so far; it becomes the body's at the end */

    /* Of a character. */
    bool settled; /* it lies still in a pile that has come to rest */
    int hits, hits_here;
    gs_vec3 incoming;     /* its velocity before its contacts */
    gs_contacts contacts; /* that it rests against at this point */
} gs_move;

/* A move in straight pieces, as a character's is. `begin` updates the velocity; `sweep` finds the
 * next thing in the rest of the tick; `advance` goes a fraction of that rest; `resolve` is false
 * when it can go no farther; `push` is by another body. */
typedef struct {
    void (*begin)(gs_move *move, gs_worker *worker, gs_actor actor);
    gs_hit (*sweep)(gs_move *move);
    void (*advance)(gs_move *move, double fraction);
    bool (*resolve)(gs_move *move, const gs_hit *hit);
    void (*push)(gs_move *move, gs_vec3 change, bool sharp);
    void (*finish)(gs_move *move);
} gs_move_steps;

/* A body in a goal goes where the goal goes, for a share of the tick. */
void gs_ride_goal(gs_worker *worker, gs_actor actor, double share);

/* The rest of a move that has begun, with no other body in the way. */
GS_KERNEL void gs_move_on(const gs_move_steps *steps, gs_move *move)
{
    for (bool going = true; going;) {
        const gs_hit hit = steps->sweep(move);
        steps->advance(move, hit.fraction);
        going = hit.id != GS_NONE && steps->resolve(move, &hit);
    }
    steps->finish(move);
}

/* A move that has yet to change anything. */
void gs_move_open(gs_move *move, gs_worker *worker, gs_actor actor);

/* The moment of the tick at which the body sees moving solids. A crushed one sees them at its end,
 * so that they block it but do not push it. */
static inline double gs_move_moment(const gs_move *move, double moment)
{
    return move->pinned ? 1 : moment;
}

/* From where the body is, by `delta`, between two fractions of the tick. */
static inline gs_passage gs_move_passage(const gs_move *move, gs_vec3 delta, double begin,
                                         double end)
{
    return (gs_passage){move->actor.state->position, delta,
                        move->actor.model->radius,   gs_move_moment(move, begin),
                        gs_move_moment(move, end),   move->start};
}

/* The velocity that a solid gives what it touches. It gives none to what it may be crushing. */
static inline gs_vec3 gs_carry_of(const gs_move *move, uint32_t solid)
{
    return move->pinned ? GS_ZERO : gs_surface_velocity(move->worker, solid, move->start);
}

gs_hit gs_move_sweep_solids(const gs_move *move, const gs_passage *passage);

/* The next solid or goal straight ahead in the rest of the tick; the hit's fraction is of that. */
gs_hit gs_move_sweep(gs_move *move);

/* The same up to a fraction of the tick. */
gs_hit gs_move_sweep_until(gs_move *move, double end);

/* Goes straight by `delta` in a share of the tick, which may be none, through any zones. */
GS_KERNEL void gs_move_go(gs_move *move, gs_vec3 delta, double share)
{
    gs_body *body = move->actor.state;
    gs_cross_zones(move->worker, move->actor,
                   &(gs_passage){body->position, delta, move->actor.model->radius, move->spent,
                                 move->spent + share, move->start});
    body->position = gs_add(body->position, delta);
    move->spent += share;
}

/* If the hit is of a goal, the body stops there, and its move ends with gs_move_stay_in_goal. */
bool gs_move_enters_goal(gs_move *move, const gs_hit *hit);
void gs_move_stay_in_goal(gs_move *move);

/* The change of speed in a bounce off a solid that it goes into at `inward`. Zero when the rebound
 * would be lost within a tick or two. */
double gs_move_rebound(const gs_move *move, uint32_t solid, gs_vec3 normal, double inward);

/* Takes it out of what it has sunk into, or what has moved into it, and logs a crush. Unless it
 * `may_overlap`, it has sunk only as gs_move_sweep allows. */
void gs_move_depenetrate(gs_move *move, bool may_overlap);

#define GS_FLATTEST_WALL_COSINE 0.5

/* Ground is what bears a ball: a gentle slope with that `normal`, or walls that wedge it and whose
 * pushes add up to `support`. `surface` is the solid's velocity. */
GS_KERNEL void gs_move_find_ground(gs_move *move, uint32_t solid, gs_vec3 normal, gs_vec3 support,
                                   gs_vec3 surface, bool still)
{
    const gs_vec3 gravity = move->actor.state->gravity.acceleration;
    const double least = GS_FLATTEST_WALL_COSINE * gs_length(gravity);
    if (-gs_dot(normal, gravity) < least)
        normal = gs_unit_or(support, GS_ZERO);
    const double upward = -gs_dot(normal, gravity);
    if (upward > 0 && (upward >= least || still)) {
        move->footing.ground = solid;
        move->footing.normal = normal;
        move->footing.carry = surface;
    }
}

/* Whether it is still, on something that bears it or with no weight. */
bool gs_move_has_stopped(const gs_move *move);

/* Gives the body the move's footing, and logs landing and rest. */
void gs_move_close(gs_move *move, bool resting);

/* Normals within 15 degrees of each other are of one surface, curving. */
static inline bool gs_same_surface(gs_vec3 normal, gs_vec3 other)
{
    return gs_dot(normal, other) > 0.9659;
}

bool gs_footing_holds(const gs_footing *footing, gs_vec3 normal);
void gs_footing_hold(gs_footing *footing, gs_vec3 normal);

/* Sets the footing of a body that has just been put somewhere. Its gravity must be up to date. */
void gs_find_footing(gs_worker *worker, gs_actor actor);

/* For a velocity that was changed from outside: whatever it meets next is a new contact, and a
 * goal lets it go. */
static inline void gs_disturb(gs_footing *footing)
{
    footing->held_count = 0;
    footing->going = GS_LAUNCHED;
    footing->resting = footing->holed = false;
}

#endif
