/* The closest point of a centred box, whose sides may be zero. */
#ifndef GS_CORE_GEOMETRY_BOX_H
#define GS_CORE_GEOMETRY_BOX_H

#include "base/wide.h"
#include "core/geometry/shape.h"

/* Nearer than this, the way from the box has no direction. */
#define GS_BOX_TOUCHING 1e-150

/* The parts of a box, numbered by the side (-1, 0 or 1) that they take on each axis. */
#define GS_BOX_PART(x, y, z) (13 + (x) + 3 * (y) + 9 * (z))

static inline int gs_box_part_toward(gs_vec3 way)
{
    return GS_BOX_PART((way.x > 0) - (way.x < 0), (way.y > 0) - (way.y < 0),
                       (way.z > 0) - (way.z < 0));
}

/* For a point in the box or on it: the nearest face, and of equals y, then x, then z. */
static inline gs_nearest gs_box_nearest_face(gs_vec3 half, gs_vec3 point)
{
    const gs_vec3 past = gs_sub(gs_abs_each(point), half);
    gs_nearest nearest = {past.y, {0, point.y < 0 ? -1 : 1, 0}, 0};
    if (past.x > nearest.distance)
        nearest = (gs_nearest){past.x, {point.x < 0 ? -1 : 1, 0, 0}, 0};
    if (past.z > nearest.distance)
        nearest = (gs_nearest){past.z, {0, 0, point.z < 0 ? -1 : 1}, 0};
    nearest.feature = gs_box_part_toward(nearest.normal);
    return nearest;
}

/* From the closest point of the solid box to `point`. */
static inline gs_vec3 gs_box_overshoot(gs_vec3 half, gs_vec3 point)
{
    return gs_sub(point, gs_min_each(gs_max_each(point, gs_negate(half)), half));
}

/* The feature of the result is a GS_BOX_PART. */
GS_KERNEL gs_nearest gs_box_nearest(gs_vec3 half, gs_vec3 point)
{
    const gs_vec3 away = gs_box_overshoot(half, point);
    const double distance = gs_length(away);
    if (distance <= GS_BOX_TOUCHING)
        return gs_box_nearest_face(half, point);
    return (gs_nearest){distance, gs_scale(away, 1 / distance), gs_box_part_toward(away)};
}

#endif
