/* gs_shape_nearest, for the inner loops to have inlined.
 *
 * The families take and give their vectors through pointers. Passed by value, a vector is stored
 * double by double and then copied in wider pieces, and each such copy stalls the processor. */
#ifndef GS_CORE_GEOMETRY_NEAREST_H
#define GS_CORE_GEOMETRY_NEAREST_H

#include "core/geometry/box.h"
#include "core/geometry/features.h"
#include "core/geometry/mesh.h"
#include "core/geometry/revolved.h"

/* The feature of the result is still a part of the family. */
static inline void gs_find_core_part(const gs_shape *shape, const gs_vec3 *local,
                                     gs_mesh_cache *cache, gs_nearest *nearest)
{
    switch (shape->family) {
    case GS_FAMILY_BOX:
        *nearest = gs_box_nearest(shape->size, *local);
        break;
    case GS_FAMILY_FRUSTUM:
        gs_frustum_nearest(shape, local, nearest);
        break;
    case GS_FAMILY_RING:
        gs_ring_nearest(shape, local, nearest);
        break;
    default:
        gs_mesh_nearest(shape->mesh, &shape->size, local, cache, nearest);
    }
}

GS_KERNEL gs_nearest gs_find_nearest(const gs_shape *shape, gs_vec3 point, gs_mesh_cache *cache)
{
    const gs_vec3 local = gs_shape_to_local(shape, point);
    if (shape->family == GS_FAMILY_BOX) {
        /* Turning the way out before dividing it lets the square root run meanwhile. */
        const gs_vec3 away = gs_box_overshoot(shape->size, local);
        const double length = gs_length(away);
        if (length > GS_BOX_TOUCHING)
            return (gs_nearest){length - shape->rounding,
                                gs_scale(gs_from_axes(&shape->axes, away), 1 / length),
                                gs_feature_of_part(shape->kind, gs_box_part_toward(away))};
    }
    gs_nearest core;
    gs_find_core_part(shape, &local, cache, &core);
    const int feature = gs_feature_of_part(shape->kind, core.feature);
    return (gs_nearest){core.distance - shape->rounding, gs_from_axes(&shape->axes, core.normal),
                        feature};
}

#endif
