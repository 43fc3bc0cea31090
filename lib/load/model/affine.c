#include "load/model/affine.h"

#include "base/caps.h"
#include "core/geometry/shape.h"

gs_affine gs_affine_compose(const gs_affine *outer, const gs_affine *inner)
{
    const gs_axes *axes = &outer->axes;
    return (gs_affine){{gs_from_axes(axes, inner->axes.x), gs_from_axes(axes, inner->axes.y),
                        gs_from_axes(axes, inner->axes.z)},
                       gs_affine_apply(outer, inner->origin)};
}

gs_affine gs_affine_inverse(const gs_affine *at)
{
    const gs_axes *axes = &at->axes;
    const double shrink = 1 / gs_affine_determinant(at);
    const gs_axes rows = {gs_scale(gs_cross(axes->y, axes->z), shrink),
                          gs_scale(gs_cross(axes->z, axes->x), shrink),
                          gs_scale(gs_cross(axes->x, axes->y), shrink)};
    return (gs_affine){{{rows.x.x, rows.y.x, rows.z.x},
                        {rows.x.y, rows.y.y, rows.z.y},
                        {rows.x.z, rows.y.z, rows.z.z}},
                       gs_negate(gs_to_axes(&rows, at->origin))};
}

gs_affine gs_affine_of_pose(gs_pose pose)
{
    const gs_axes axes = gs_axes_from_quat(pose.rotation);
    return (gs_affine){{gs_scale(axes.x, pose.scale.x), gs_scale(axes.y, pose.scale.y),
                        gs_scale(axes.z, pose.scale.z)},
                       pose.position};
}

gs_affine gs_affine_of_shape(const gs_shape_def *shape)
{
    return gs_affine_of_pose(gs_shape_def_pose(shape));
}

/* Each candidate is the quaternion times four of one of its components; the largest is the least
 * rounded. */
static gs_quat rotation_of(gs_vec3 x, gs_vec3 y, gs_vec3 z)
{
    if (x.x + y.y + z.z > 0)
        return gs_quat_unit((gs_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    if (x.x >= y.y && x.x >= z.z)
        return gs_quat_unit((gs_quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    if (y.y >= z.z)
        return gs_quat_unit((gs_quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    return gs_quat_unit((gs_quat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

static double snapped(double value, double to)
{
    return fabs(value - to) <= GS_MODEL_EPSILON * to ? to : value;
}

bool gs_affine_to_pose(const gs_affine *at, gs_shape_def *shape)
{
    shape->position = at->origin;
    shape->rotation = gs_splat(GS_UNSET);
    shape->quaternion = GS_NO_ROTATION;
    shape->scale = gs_splat(1);
    gs_vec3 scale = {gs_length(at->axes.x), gs_length(at->axes.y), gs_length(at->axes.z)};
    const gs_vec3 x = gs_unit_or(at->axes.x, GS_ZERO);
    const gs_vec3 y = gs_unit_or(at->axes.y, GS_ZERO);
    const gs_vec3 z = gs_unit_or(at->axes.z, GS_ZERO);
    if (!(gs_min(scale.x, gs_min(scale.y, scale.z)) >= GS_MIN_LENGTH) ||
        gs_largest((gs_vec3){gs_dot(x, y), gs_dot(y, z), gs_dot(z, x)}) > GS_MODEL_EPSILON)
        return false;
    scale.x = snapped(scale.x, 1);
    scale.y = snapped(snapped(scale.y, 1), scale.x);
    scale.z = snapped(snapped(scale.z, 1), scale.x);
    const double mirror = copysign(1, gs_affine_determinant(at));
    shape->quaternion = rotation_of(gs_scale(x, mirror), y, z);
    shape->scale = (gs_vec3){mirror * scale.x, scale.y, scale.z};
    return true;
}

bool gs_affine_preserves(const gs_affine *at, gs_shape_kind kind)
{
    gs_shape_def shape = {.kind = kind};
    return gs_affine_to_pose(at, &shape) && gs_shape_takes_scale(&shape, shape.scale);
}
