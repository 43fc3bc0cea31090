/* From a definition to a shape where it stands, and how far that extends. */
#include "core/geometry/shape.h"

#include "core/geometry/mesh.h"

gs_family gs_shape_family(gs_shape_kind kind)
{
    switch (kind) {
    case GS_SPHERE:
    case GS_CAPSULE:
    case GS_CUBE:
    case GS_QUAD:
    case GS_PLANE:
        return GS_FAMILY_BOX;
    case GS_HALF_SPHERE:
    case GS_HALF_CAPSULE:
    case GS_CYLINDER:
    case GS_CONE:
        return GS_FAMILY_FRUSTUM;
    case GS_DISC:
    case GS_DONUT:
        return GS_FAMILY_RING;
    default:
        return GS_FAMILY_MESH;
    }
}

gs_pose gs_shape_def_pose(const gs_shape_def *def)
{
    gs_pose pose = {def->position, GS_NO_ROTATION, def->scale};
    if (gs_given(def->quaternion.x))
        pose.rotation = gs_quat_unit(def->quaternion);
    else if (gs_given(def->rotation.x))
        pose.rotation = gs_quat_from_euler(def->rotation);
    return pose;
}

static void set_dimensions(gs_shape *shape, const gs_shape_def *def, gs_vec3 scale)
{
    const double radius = def->radius * scale.x;
    switch (def->kind) {
    case GS_SPHERE:
    case GS_CAPSULE:
        shape->size.y = def->kind == GS_CAPSULE ? def->length * scale.y / 2 : 0;
        shape->rounding += radius;
        break;
    case GS_CUBE:
        shape->size = gs_scale(gs_mul_each(def->size, scale), 0.5);
        break;
    case GS_QUAD:
        shape->size = (gs_vec3){def->quad_size.x * scale.x / 2, 0, def->quad_size.y * scale.z / 2};
        break;
    case GS_PLANE:
        shape->size = (gs_vec3){GS_PLANE_REACH, 0, GS_PLANE_REACH};
        break;
    case GS_HALF_SPHERE:
    case GS_HALF_CAPSULE:
        shape->size = (gs_vec3){radius, 0, radius};
        shape->size.y = def->kind == GS_HALF_CAPSULE ? def->length * scale.y / 2 : 0;
        shape->dome = radius;
        break;
    case GS_CYLINDER:
        shape->size = (gs_vec3){radius, def->height * scale.y / 2, radius};
        break;
    case GS_CONE:
        shape->size = (gs_vec3){radius, def->height * scale.y / 2, def->top_radius * scale.x};
        /* The sphere of a shallower dome is too large to compute with. */
        shape->dome = def->dome > def->radius * 1e-6 ? def->dome * scale.x : 0;
        break;
    case GS_DISC:
        shape->size = (gs_vec3){radius, 0, def->inner_radius * scale.x};
        break;
    case GS_DONUT:
        shape->size = (gs_vec3){radius, 0, radius};
        shape->rounding += def->tube * scale.x;
        break;
    default:
        shape->size = scale;
        shape->mesh = def->mesh;
    }
}

gs_shape gs_shape_place(const gs_shape_def *def, const gs_pose *pose)
{
    const gs_axes axes = gs_axes_from_quat(pose->rotation);
    gs_shape shape = {
        .position = pose->position,
        .axes = {gs_scale(axes.x, copysign(1, pose->scale.x)),
                 gs_scale(axes.y, copysign(1, pose->scale.y)),
                 gs_scale(axes.z, copysign(1, pose->scale.z))},
        .rounding = def->offset,
        .kind = def->kind,
        .family = gs_shape_family(def->kind),
    };
    set_dimensions(&shape, def, gs_abs_each(pose->scale));
    return shape;
}

/* Scales that a modelling program saved as floats are not exactly equal. */
static bool same_size(double a, double b)
{
    return fabs(fabs(a) - fabs(b)) <= 1e-6 * fabs(a);
}

bool gs_shape_takes_scale(const gs_shape_def *def, gs_vec3 scale)
{
    switch (def->kind) {
    case GS_SPHERE:
    case GS_HALF_SPHERE:
    case GS_CAPSULE:
    case GS_HALF_CAPSULE:
    case GS_DONUT:
        return same_size(scale.x, scale.z) && same_size(scale.x, scale.y);
    case GS_CONE:
        return same_size(scale.x, scale.z) && (def->dome == 0 || same_size(scale.x, scale.y));
    case GS_CYLINDER:
    case GS_DISC:
        return same_size(scale.x, scale.z);
    default:
        return true;
    }
}

gs_box gs_shape_core_box(const gs_shape *shape)
{
    const gs_vec3 size = shape->size;
    if (shape->family == GS_FAMILY_BOX)
        return gs_box_around(GS_ZERO, size);
    if (shape->family == GS_FAMILY_MESH)
        return (gs_box){gs_mul_each(shape->mesh->box.min, size),
                        gs_mul_each(shape->mesh->box.max, size)};
    const double radius = gs_max(size.x, size.z);
    return (gs_box){{-radius, -size.y - shape->dome, -radius}, {radius, size.y, radius}};
}

gs_box gs_shape_bounds(const gs_shape *shape)
{
    const gs_box core = gs_shape_core_box(shape);
    const gs_axes spread = {gs_abs_each(shape->axes.x), gs_abs_each(shape->axes.y),
                            gs_abs_each(shape->axes.z)};
    const gs_vec3 half = gs_from_axes(&spread, gs_box_half(core));
    return gs_box_around(gs_shape_to_world(shape, gs_box_centre(core)),
                         gs_add(half, gs_splat(shape->rounding)));
}

double gs_shape_reach(const gs_shape *shape)
{
    const gs_box core = gs_shape_core_box(shape);
    return gs_length(gs_max_each(gs_abs_each(core.min), gs_abs_each(core.max))) + shape->rounding;
}
