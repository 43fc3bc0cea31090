/* The surface of any shape as triangles in the world, for drawing it and for sampling it. */
#ifndef GS_CORE_GEOMETRY_SURFACE_H
#define GS_CORE_GEOMETRY_SURFACE_H

#include "base/array.h"
#include "core/geometry/shape.h"

/* Anticlockwise from outside. */
typedef struct {
    gs_vec3 corner[3];
    gs_vec3 normal[3]; /* out of the shape at each corner; smoothed across a mesh's gentle edges */
} gs_facet;

/* Start one at {0}, and free its `items`. */
typedef GS_ARRAY(gs_facet) gs_surface;

/* Adds the shape's facets to `surface`, and is false when memory runs out.
 *
 * A circle is cut into `segments` sides (4 to 256); flat faces are not cut up, however large.
 * A plane is cut off at `clip`, which no other shape heeds. Flat shapes and open meshes get both of
 * their sides, and a line or spline without an offset has no facets.
 *
 * Corners lie on the true surface, except on a shape of the mesh family that has an offset: there
 * facets overlap and sink in at creases, and a mesh of many triangles is only pushed out along its
 * normals. Use gs_shape_nearest where that matters. */
bool gs_shape_surface(const gs_shape *shape, int segments, gs_box clip, gs_surface *surface);

/* Keeps the part of a convex polygon where dot(point, normal) <= limit, and returns its new count.
 * `points` needs room for one more. */
int gs_clip_polygon(gs_vec3 *points, int count, gs_vec3 normal, double limit);

enum { GS_MOST_POLYGON_POINTS = 12 };

#endif
