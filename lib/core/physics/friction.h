/* A ball on one surface, in closed form. Velocities here are relative to that surface. */
#ifndef GS_CORE_PHYSICS_FRICTION_H
#define GS_CORE_PHYSICS_FRICTION_H

#include "base/vec.h"

/* A speed below this is rounding error. */
#define GS_STILL 1e-9

/* Damping never quite stops a body, so below this speed it is taken to have. */
#define GS_STOP_SPEED 1e-4

/* Friction resists spin about the normal as if at this share of the radius from the axis. */
#define GS_TWIST_ARM 0.0625

typedef struct {
    gs_vec3 linear;
    gs_vec3 rim; /* its spin in radians a second, times its radius */
} gs_velocities;

/* How fast its point of contact slides. */
static inline gs_vec3 gs_slip(const gs_velocities *ball, gs_vec3 normal)
{
    return gs_sub(gs_flatten(ball->linear, normal), gs_cross(ball->rim, normal));
}

/* What a push at the rim does to its speed, beside what it does to the centre's. An `inertia` of 0
 * is that of a body that does not spin. */
static inline double gs_rim_response(double inertia)
{
    return inertia > 0 ? 1 / inertia : 0;
}

/* The friction of an impact: it changes the centre's speed by up to `most`, against the slip. */
void gs_apply_friction(gs_velocities *ball, gs_vec3 normal, double inertia, double most);

/* The same for rolling resistance, which slows a ball without making it slip. */
void gs_apply_rolling(gs_velocities *ball, gs_vec3 normal, double inertia, double most);

/* All are accelerations. */
typedef struct {
    gs_vec3 normal;
    gs_vec3 pull; /* along the surface */
    double friction, rolling;
} gs_ground_forces;

/* Takes a ball on for `*seconds`, which is cut short where it stops slipping or stops. Returns
 * whether it rolls meanwhile. */
bool gs_slide(gs_velocities *ball, double inertia, const gs_ground_forces *forces, double *seconds);

/* Changes its energy by `work` for each kilogram, without turning it. A ball that `rolls` keeps its
 * spin in step. */
void gs_do_work(gs_velocities *ball, gs_vec3 normal, double inertia, bool rolls, double work);

static inline double gs_kinetic_energy(const gs_velocities *ball, double inertia)
{
    return (gs_length_squared(ball->linear) + inertia * gs_length_squared(ball->rim)) / 2;
}

#endif
