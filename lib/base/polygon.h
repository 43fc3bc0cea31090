/* Convex polygons in space. */
#ifndef GS_BASE_POLYGON_H
#define GS_BASE_POLYGON_H

#include "base/vec.h"

enum { GS_MOST_POLYGON_POINTS = 12 };

/* Keeps the part of a convex polygon where dot(point, normal) <= limit, and returns its new count.
 * `points` needs room for one more. */
int gs_clip_polygon(gs_vec3 *points, int count, gs_vec3 normal, double limit);

#endif
