#include "base/rotation.h"

static inline gs_quat product(gs_quat second, gs_quat first)
{
    const gs_vec3 a = {second.x, second.y, second.z};
    const gs_vec3 b = {first.x, first.y, first.z};
    const gs_vec3 v = gs_add_scaled(gs_add_scaled(gs_cross(a, b), b, second.w), a, first.w);
    return (gs_quat){v.x, v.y, v.z, second.w * first.w - gs_dot(a, b)};
}

gs_quat gs_quat_mul(gs_quat second, gs_quat first)
{
    return product(second, first);
}

gs_quat gs_quat_unit(gs_quat q)
{
    const double length = sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (gs_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

gs_quat gs_quat_about(gs_vec3 unit_axis, double degrees)
{
    if (degrees == 0)
        return GS_NO_ROTATION;
    const gs_angle half = gs_sincos(degrees / 2);
    const gs_vec3 v = gs_scale(unit_axis, half.sin);
    return (gs_quat){v.x, v.y, v.z, half.cos};
}

/* Up to a radian of half the angle, the series are as exact as the functions and far quicker. */
static gs_quat quat_of_turn(gs_vec3 radians)
{
    const double square = gs_length_squared(radians) / 4;
    if (square > 1)
        return gs_quat_about(gs_unit_or(radians, GS_UP),
                             gs_length(radians) / GS_RADIANS_PER_DEGREE);
    double cosine = 1;
    double sinc = 1;
    double power = 1;
    double term = 1;
#pragma GCC unroll 8
    for (int n = 2; n <= 16; n += 2) {
        power *= square;
        term /= -n * (n - 1);
        cosine += power * term;
        sinc += power * (term / (n + 1));
    }
    const gs_vec3 v = gs_scale(radians, sinc / 2);
    return (gs_quat){v.x, v.y, v.z, cosine};
}

gs_quat gs_quat_turned(gs_quat q, gs_vec3 radians)
{
    const gs_quat r = product(quat_of_turn(radians), q);
    /* One Newton step keeps its length from drifting. */
    const double fit = 1.5 - (r.x * r.x + r.y * r.y + r.z * r.z + r.w * r.w) / 2;
    return (gs_quat){r.x * fit, r.y * fit, r.z * fit, r.w * fit};
}

gs_quat gs_quat_from_euler(gs_vec3 degrees)
{
    const gs_quat roll = gs_quat_about((gs_vec3){0, 0, 1}, degrees.z);
    const gs_quat pitch = gs_quat_about((gs_vec3){1, 0, 0}, degrees.x);
    const gs_quat yaw = gs_quat_about(GS_UP, degrees.y);
    return gs_quat_mul(yaw, gs_quat_mul(pitch, roll));
}

/* The rotation that takes `from` to `to`, in the axes of `from`. */
static gs_quat between(gs_quat from, gs_quat to)
{
    return product((gs_quat){-from.x, -from.y, -from.z, from.w}, to);
}

/* The roll is what the other two leave, so the whole is right even where it points straight up. */
gs_vec3 gs_quat_to_euler(gs_quat unit)
{
    const gs_vec3 ahead = gs_rotate(unit, (gs_vec3){0, 0, 1});
    gs_vec3 angles = {gs_atan2(-ahead.y, gs_length(gs_flatten(ahead, GS_UP))),
                      gs_atan2(ahead.x, ahead.z), 0};
    const gs_quat roll = between(gs_quat_from_euler(angles), unit);
    angles.z = 2 * gs_atan2(roll.z, roll.w);
    return angles;
}

gs_quat gs_quat_slerp(gs_quat from, gs_quat to, double fraction)
{
    const gs_quat turn = between(from, to);
    const gs_vec3 axis = gs_scale((gs_vec3){turn.x, turn.y, turn.z}, copysign(1, turn.w));
    const double degrees = 2 * gs_atan2(gs_length(axis), fabs(turn.w));
    return product(from, gs_quat_about(gs_unit_or(axis, GS_UP), degrees * fraction));
}

gs_vec3 gs_rotate(gs_quat q, gs_vec3 v)
{
    const gs_vec3 axis = {q.x, q.y, q.z};
    const gs_vec3 twice = gs_scale(gs_cross(axis, v), 2);
    return gs_add(gs_add_scaled(v, twice, q.w), gs_cross(axis, twice));
}

/* A quarter turn leaves rounding errors in place of 0 and 1, and flush boxes would not be flush. */
static double snap(double value)
{
    const double size = fabs(value);
    return size < 1e-15 ? 0 : size > 1 - 1e-15 ? copysign(1, value) : value;
}

static gs_vec3 turned_axis(gs_quat q, gs_vec3 axis)
{
    const gs_vec3 v = gs_rotate(q, axis);
    return (gs_vec3){snap(v.x), snap(v.y), snap(v.z)};
}

gs_axes gs_axes_from_quat(gs_quat q)
{
    const gs_vec3 x = turned_axis(q, (gs_vec3){1, 0, 0});
    const gs_vec3 y = turned_axis(q, GS_UP);
    return (gs_axes){x, y, gs_cross(x, y)};
}

/* Each row is the quaternion times four of one component; that of the largest loses the least. */
gs_quat gs_quat_from_axes(const gs_axes *axes)
{
    const gs_vec3 x = axes->x;
    const gs_vec3 y = axes->y;
    const gs_vec3 z = axes->z;
    const double squares[] = {1 + x.x - y.y - z.z, 1 - x.x + y.y - z.z, 1 - x.x - y.y + z.z,
                              1 + x.x + y.y + z.z};
    const gs_quat rows[] = {{squares[0], x.y + y.x, z.x + x.z, y.z - z.y},
                            {x.y + y.x, squares[1], y.z + z.y, z.x - x.z},
                            {z.x + x.z, y.z + z.y, squares[2], x.y - y.x},
                            {y.z - z.y, z.x - x.z, x.y - y.x, squares[3]}};
    int largest = 3;
    for (int i = 0; i < 3; i++)
        largest = squares[i] > squares[largest] ? i : largest;
    return gs_quat_unit(rows[largest]);
}

double gs_angle_between(gs_vec3 a, gs_vec3 b)
{
    return gs_atan2(gs_length(gs_cross(a, b)), gs_dot(a, b));
}
