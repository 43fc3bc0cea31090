#include "core/geometry/nearest.h"

gs_nearest gs_core_nearest(const gs_shape *shape, gs_vec3 local, gs_mesh_cache *cache)
{
    gs_nearest core;
    gs_find_core_part(shape, &local, cache, &core);
    const int feature = gs_feature_of_part(shape->kind, core.feature);
    return (gs_nearest){core.distance, {core.normal.x, core.normal.y, core.normal.z}, feature};
}

gs_nearest gs_shape_nearest(const gs_shape *shape, gs_vec3 point, gs_mesh_cache *cache)
{
    return gs_find_nearest(shape, point, cache);
}

/* Distance is continuous even where the closest point jumps, so its central differences are too.
 * They are exact above a flat face, however it is cut into triangles. */
gs_vec3 gs_shape_smooth_normal(const gs_shape *shape, gs_vec3 point, const gs_nearest *nearest,
                               double smoothing, gs_mesh_cache *cache)
{
    /* A longer step could cross an open mesh, and measure from its other side. */
    const double step = gs_min(smoothing, fabs(nearest->distance + shape->rounding));
    const gs_vec3 local = gs_shape_to_local(shape, point);
    const gs_vec3 steps[3] = {{step, 0, 0}, {0, step, 0}, {0, 0, step}};
    double rise[3];
    for (int axis = 0; axis < 3; axis++) {
        rise[axis] = gs_core_nearest(shape, gs_add(local, steps[axis]), cache).distance;
        rise[axis] -= gs_core_nearest(shape, gs_sub(local, steps[axis]), cache).distance;
    }
    const gs_vec3 slope = gs_from_axes(&shape->axes, (gs_vec3){rise[0], rise[1], rise[2]});
    return gs_length(slope) > gs_slop(gs_largest(local)) ? gs_unit_or(slope, nearest->normal)
                                                         : nearest->normal;
}
