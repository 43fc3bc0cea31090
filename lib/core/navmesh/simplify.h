/* Fewer triangles for a finely scanned or subdivided mesh. */
#ifndef GS_CORE_NAVMESH_SIMPLIFY_H
#define GS_CORE_NAVMESH_SIMPLIFY_H

#include "base/array.h"
#include "core/geometry/shape.h"

typedef GS_ARRAY(gs_triangle) gs_triangles;

/* Fills `triangles` with some on the same vertices. They stray from the shape's by about `sag`, or
 * by `share` of the shortest edge there if that is more. False when memory runs out. */
bool gs_simplify(const gs_shape *shape, double sag, double share, gs_triangles *triangles);

#endif
