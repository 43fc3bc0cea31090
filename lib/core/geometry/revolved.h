/* Shapes that are a profile turned about y. Points and normals are in the shape's own axes, and
 * the feature of a result is one of the parts below. */
#ifndef GS_CORE_GEOMETRY_REVOLVED_H
#define GS_CORE_GEOMETRY_REVOLVED_H

#include "core/geometry/shape.h"

enum { GS_FRUSTUM_TOP, GS_FRUSTUM_TOP_RIM, GS_FRUSTUM_SIDE, GS_FRUSTUM_RIM, GS_FRUSTUM_BOTTOM };
enum { GS_RING_TOP, GS_RING_BOTTOM, GS_RING_RIM, GS_RING_INNER_RIM };

void gs_frustum_nearest(const gs_shape *shape, const gs_vec3 *point, gs_nearest *nearest);
void gs_ring_nearest(const gs_shape *shape, const gs_vec3 *point, gs_nearest *nearest);

/* From inside a frustum: the nearer of its side and its dome, as if it had no flat ends. */
gs_nearest gs_frustum_curved_wall(const gs_shape *shape, gs_vec3 point);

/* The radius of the sphere that the frustum's dome is a cap of. */
double gs_dome_radius(const gs_shape *shape);

#endif
