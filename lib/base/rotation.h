/* Rotations, as quaternions and as sets of axes. Angles are in degrees. */
#ifndef GS_BASE_ROTATION_H
#define GS_BASE_ROTATION_H

#include "base/maths.h"
#include "base/vec.h"

#define GS_NO_ROTATION ((gs_quat){0, 0, 0, 1})

static inline gs_vec3 gs_from_axes(const gs_axes *axes, gs_vec3 local)
{
    return gs_add_scaled(gs_add_scaled(gs_scale(axes->x, local.x), axes->y, local.y), axes->z,
                         local.z);
}

static inline gs_vec3 gs_to_axes(const gs_axes *axes, gs_vec3 world)
{
    return (gs_vec3){gs_dot(axes->x, world), gs_dot(axes->y, world), gs_dot(axes->z, world)};
}

static inline gs_vec3 gs_shape_to_local(const gs_shape *shape, gs_vec3 point)
{
    return gs_to_axes(&shape->axes, gs_sub(point, shape->position));
}

static inline gs_vec3 gs_shape_to_world(const gs_shape *shape, gs_vec3 local)
{
    return gs_add(shape->position, gs_from_axes(&shape->axes, local));
}

/* `second` after `first`. */
gs_quat gs_quat_mul(gs_quat second, gs_quat first);
gs_quat gs_quat_unit(gs_quat q);
gs_quat gs_quat_about(gs_vec3 unit_axis, double degrees);

/* `q` after a turn by a rotation vector in radians. */
gs_quat gs_quat_turned(gs_quat q, gs_vec3 radians);

/* About the fixed axes: Z, then X, then Y. */
gs_quat gs_quat_from_euler(gs_vec3 degrees);
gs_vec3 gs_quat_to_euler(gs_quat unit);

/* Between two unit quaternions, evenly along the shortest arc. */
gs_quat gs_quat_slerp(gs_quat from, gs_quat to, double fraction);

gs_vec3 gs_rotate(gs_quat q, gs_vec3 v);

/* z is exactly the cross product of x and y, so a kernel need not load it. */
gs_axes gs_axes_from_quat(gs_quat q);

/* The axes must be right-handed. */
gs_quat gs_quat_from_axes(const gs_axes *axes);

double gs_angle_between(gs_vec3 a, gs_vec3 b);

/* Turns the unit vector `from` toward the unit vector `to` by at most `step` (0 to 180 degrees).
 * An exact reversal goes through gs_perpendicular(from). */
static inline gs_vec3 gs_turn_toward(gs_vec3 from, gs_vec3 to, gs_angle step)
{
    if (gs_dot(from, to) >= step.cos)
        return to;
    const gs_vec3 aside = gs_flatten(to, from);
    const gs_vec3 way =
        gs_length_squared(aside) > 1e-18 ? gs_unit_or(aside, to) : gs_perpendicular(from);
    return gs_unit_or(gs_add_scaled(gs_scale(from, step.cos), way, step.sin), to);
}

#endif
