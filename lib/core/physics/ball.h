/* A ball's move through one tick, as a chain of legs.
 *
 * In free flight the one leg is a step of semi-implicit Euler, whose velocity is that of the middle
 * of the tick. At a solid a ball has the velocity of the moment instead, and each leg is a parabola
 * that lasts until something changes: it hits, stops slipping, stops, or comes to the end of a
 * face. Along curved ground the legs are short, and end with the ball put back on it at the speed
 * that its energy gives. So the tick rate barely affects how a ball rolls and bounces. */
#ifndef GS_CORE_PHYSICS_BALL_H
#define GS_CORE_PHYSICS_BALL_H

#include "core/physics/friction.h"
#include "core/physics/manifold.h"
#include "core/physics/move.h"

/* The threshold of restitution: a rebound is dropped if it is slower than what the acceleration
 * that presses a contact gives in this many seconds. An impact below that is called gentle. */
#define GS_BOUNCE_THRESHOLD_SECONDS 0.025

static inline double gs_bounce_threshold(double pressing)
{
    return gs_max(GS_BOUNCE_THRESHOLD_SECONDS * pressing, 1e-6);
}

typedef struct {
    double end; /* the fraction of the tick */
    double seconds;
    gs_vec3 acceleration, rim_acceleration;
    gs_vec3 delta;
    uint32_t goal; /* that it ends in, or GS_NONE */
    bool curved;   /* it is along a tangent, and the ball must be put back on its ground */
    bool rolls;
} gs_leg;

/* A leg to no goal, whose end and way are yet to be set. Member by member is quicker than clearing.
 */
static inline void gs_leg_start(gs_leg *leg, double seconds, gs_vec3 acceleration)
{
    leg->seconds = seconds;
    leg->acceleration = acceleration;
    leg->rim_acceleration = GS_ZERO;
    leg->goal = GS_NONE;
    leg->curved = leg->rolls = false;
}

/* What a point of the manifold does to the ball. */
typedef struct {
    gs_vec3 surface; /* its velocity */
    gs_material material;
    double curvature; /* of the centre's way along it; positive where it falls away */
    double bend;      /* the same on the surface that a smoothed mesh stands for */
    double load;      /* the acceleration that it gives */
    bool active;      /* the ball stays on it through the leg */
} gs_support;

typedef struct {
    gs_move move;
    gs_vec3 rim;      /* see gs_velocities */
    gs_vec3 turned;   /* the rim velocity, summed over the tick so far */
    bool flying;      /* its velocity is that of semi-implicit Euler */
    bool touching;    /* some support was active in the last leg */
    bool has_moved;   /* it has not lain still all through the tick */
    bool may_overlap; /* it may have sunk into something */
    int legs, legs_here;
    gs_leg leg;
    gs_manifold manifold;
    gs_support supports[GS_MOST_HALFSPACES];
    int main_support; /* the active one that bears most, or -1 */
} gs_ball;

void gs_ball_begin(gs_ball *ball, gs_worker *worker, gs_actor actor);

/* Meets whatever it touches, and sets the next leg. False when its move is over for this tick. */
bool gs_ball_plan(gs_ball *ball);

/* Goes along the leg, up to its end or to an earlier moment. */
void gs_ball_advance(gs_ball *ball, double moment);

/* Settles its footing, and logs landing and rest. */
void gs_ball_finish(gs_ball *ball);

/* All of the above. */
void gs_move_body(gs_worker *worker, gs_actor actor);

/* Another ball changes its velocity. After a `sharp` push, whatever it meets is a new contact. */
void gs_ball_push(gs_move *move, gs_vec3 change, bool sharp);

/* Gives a flying ball the velocity of the moment. */
void gs_ball_end_flight(gs_ball *ball);

/* Once a ball's gravity is that of where its move ended: the work done on it along its ground was
 * that of the gravity `before`, and is made that of the mean of the two. */
void gs_ball_correct_work(const gs_worker *worker, gs_actor actor, gs_vec3 before);

/* Between the files of the integrator. */

static inline gs_contact_query gs_ball_query(const gs_ball *ball, double travel)
{
    const gs_move *move = &ball->move;
    return (gs_contact_query){move->worker,
                              move->actor,
                              move->actor.state->position,
                              move->start,
                              gs_move_moment(move, move->spent),
                              travel};
}

static inline gs_velocities gs_ball_over(const gs_ball *ball, gs_vec3 surface)
{
    return (gs_velocities){gs_sub(ball->move.actor.state->velocity, surface), ball->rim};
}

static inline void gs_ball_set_over(gs_ball *ball, gs_vec3 surface, const gs_velocities *own)
{
    ball->move.actor.state->velocity = gs_add(own->linear, surface);
    ball->rim = own->rim;
}

/* The start of gs_ball_begin, before gravity has acted. */
void gs_ball_open(gs_ball *ball, gs_worker *worker, gs_actor actor);

/* Gives a body that spins the spin of a rim velocity, and turns it as its rim has `turned`. */
GS_KERNEL void gs_store_spin(gs_actor actor, gs_vec3 rim, gs_vec3 turned)
{
    gs_spin *spin = actor.spin;
    if (!spin)
        return;
    const double per_radius = 1 / actor.model->radius;
    spin->rate = gs_scale(rim, per_radius);
    if (!gs_is_zero(turned))
        spin->orientation = gs_quat_turned(spin->orientation, gs_scale(turned, per_radius));
}

/* ball_impact.c: finds the manifold, and changes the velocity so that it goes into none of it. */
void gs_ball_resolve_contacts(gs_ball *ball);

/* With a restitution of 1, adds the energy of a dropped rebound of `push` to the speed along the
 * surface, unless the impact was nearly head-on. */
void gs_ball_restore_energy(gs_ball *ball, int point, double push);

/* ball_forces.c: sets the supports' loads, and a leg's accelerations for as long as they last. */
void gs_ball_find_forces(gs_ball *ball);

/* ball_leg.c: cuts the leg short at the first thing that would change it. */
void gs_ball_cut_leg(gs_ball *ball);

/* ball_curves.c: sets a support's curvatures; ends a curved leg; takes a smoothed mesh's corner. */
void gs_ball_find_curvature(gs_ball *ball, int point);
void gs_ball_follow_curve(gs_ball *ball);
void gs_ball_cross_facets(gs_ball *ball);

/* Up to three planes, with their normals made orthogonal by Gram-Schmidt. Start one at {0}. */
typedef struct {
    int count;
    gs_vec3 axes[3];
    gs_vec3 shortest; /* vector that has the wanted part along each normal */
} gs_planes;

/* A plane that is all but parallel to the earlier ones is left out. */
static inline void gs_planes_add(gs_planes *planes, gs_vec3 normal, double wanted)
{
    gs_vec3 axis = normal;
    for (int i = 0; i < planes->count; i++)
        axis = gs_flatten(axis, planes->axes[i]);
    const double size = planes->count == 0 ? 1 : gs_length(axis);
    if (size < 1e-4 || planes->count == 3)
        return;
    axis = planes->count == 0 ? axis : gs_scale(axis, 1 / size);
    planes->shortest =
        gs_add_scaled(planes->shortest, axis, (wanted - gs_dot(planes->shortest, normal)) / size);
    planes->axes[planes->count++] = axis;
}

static inline gs_vec3 gs_along_planes(const gs_planes *planes, gs_vec3 v)
{
    for (int i = 0; i < planes->count; i++)
        v = gs_flatten(v, planes->axes[i]);
    return v;
}

#endif
