/* Turning directions and views. The camera does so hundreds of times a second, mostly by small
 * angles, so these avoid the cost of trigonometry. Angles are in degrees. */
#ifndef GS_CORE_CAMERA_TURNING_H
#define GS_CORE_CAMERA_TURNING_H

#include "base/wide.h"
#include "core/character/stance.h"

/* Up to this many radians the series below are right to a part in 1e10. */
#define GS_SMALL_ANGLE 0.125

static inline gs_angle gs_quick_sincos(double degrees)
{
    const double x = degrees * GS_RADIANS_PER_DEGREE;
    if (fabs(x) > GS_SMALL_ANGLE)
        return gs_sincos(degrees);
    const double xx = x * x;
    const double sine = x * (1 - xx * (1.0 / 6 - xx * (1.0 / 120 - xx * (1.0 / 5040))));
    return (gs_angle){sine, sqrt(1 - sine * sine)};
}

/* Adding a vector's length to its x halves its angle. */
static inline double gs_quick_atan2(double y, double x)
{
    if (!(x > 1e-100))
        return gs_atan2(y, x);
    double scale = 1 / GS_RADIANS_PER_DEGREE;
    while (fabs(y) > GS_SMALL_ANGLE * x) {
        x += sqrt(x * x + y * y);
        scale *= 2;
    }
    const double t = y / x;
    const double tt = t * t;
    const double tail = 1.0 / 7 - tt * (1.0 / 9 - tt * (1.0 / 11));
    return scale * t * (1 - tt * (1.0 / 3 - tt * (1.0 / 5 - tt * tail)));
}

static inline double gs_quick_angle(gs_vec3 a, gs_vec3 b)
{
    return gs_quick_atan2(gs_length(gs_cross(a, b)), gs_dot(a, b));
}

/* Turned to the right about its up. */
static inline gs_stance gs_stance_yawed(gs_stance stance, gs_angle yaw)
{
    const gs_vec3 ahead = gs_scale(stance.forward, yaw.cos);
    return (gs_stance){stance.up, gs_add_scaled(ahead, gs_stance_right(stance), yaw.sin)};
}

/* A rotation's Gibbs vector is its axis times the tangent of half its angle. That of a half turn is
 * merely long. */
GS_KERNEL gs_vec3 gs_gibbs_between(gs_stance from, gs_stance to)
{
    const gs_vec3 from_right = gs_stance_right(from);
    const gs_vec3 to_right = gs_stance_right(to);
    const gs_vec3 axis = gs_add(gs_add(gs_cross(from.up, to.up), gs_cross(from_right, to_right)),
                                gs_cross(from.forward, to.forward));
    const double trace =
        gs_dot(from.up, to.up) + gs_dot(from_right, to_right) + gs_dot(from.forward, to.forward);
    if (trace > -1 + 1e-12)
        return gs_scale(axis, 1 / (1 + trace));

    /* What a half turn leaves of the sum of a vector and its image lies along the axis. */
    const gs_vec3 up = gs_unit_or(gs_add(from.up, to.up), from_right);
    const gs_vec3 forward = gs_add(from.forward, to.forward);
    return gs_scale(gs_length(forward) > 1e-3 ? gs_unit_or(forward, up) : up, 1e6);
}

GS_KERNEL gs_vec3 gs_gibbs_rotate(gs_vec3 gibbs, gs_vec3 v)
{
    const gs_vec3 across = gs_cross(gibbs, v);
    return gs_add_scaled(v, gs_add(across, gs_cross(gibbs, across)),
                         2 / (1 + gs_length_squared(gibbs)));
}

/* A stance after a rotation. One Newton step takes the rounding errors out of each axis's length.
 */
static inline gs_stance gs_stance_rotated(gs_stance stance, gs_vec3 gibbs)
{
    const gs_vec3 forward = gs_gibbs_rotate(gibbs, stance.forward);
    const gs_vec3 up = gs_flatten(gs_gibbs_rotate(gibbs, stance.up), forward);
    return (gs_stance){gs_scale(up, 1.5 - gs_length_squared(up) / 2),
                       gs_scale(forward, 1.5 - gs_length_squared(forward) / 2)};
}

/* The axis times the angle. */
static inline gs_vec3 gs_rotation_between(gs_stance from, gs_stance to)
{
    const gs_vec3 gibbs = gs_gibbs_between(from, to);
    const double tangent = gs_length(gibbs);
    return tangent > 0 ? gs_scale(gibbs, 2 * gs_quick_atan2(tangent, 1) / tangent) : GS_ZERO;
}

/* A swing is a turn's axis times four times the tangent of a quarter of its angle (the modified
 * Rodrigues parameters). That is near the angle in radians all the way to a half turn, so swings
 * can be compared, scaled and eased. This is the shortest from one unit vector to another. */
static inline gs_vec3 gs_swing_between(gs_vec3 from, gs_vec3 to)
{
    if (gs_equal(from, to))
        return GS_ZERO;
    const gs_vec3 halfway = gs_unit_or(gs_add(from, to), gs_perpendicular(from));
    return gs_scale(gs_cross(from, halfway), 4 / (1 + gs_dot(from, halfway)));
}

static inline gs_vec3 gs_swung(gs_vec3 swing, gs_vec3 v)
{
    const double squared = gs_length_squared(swing) / 16;
    const gs_vec3 across = gs_cross(swing, v);
    const gs_vec3 change =
        gs_add_scaled(gs_scale(across, 1 - squared), gs_cross(swing, across), 0.5);
    return gs_add_scaled(v, change, 1 / ((1 + squared) * (1 + squared)));
}

#endif
