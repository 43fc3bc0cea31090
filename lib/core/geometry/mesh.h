/* Triangles, or the segments of a curve, under one tree. Any number of shapes share a mesh, each
 * with its own scale. */
#ifndef GS_CORE_GEOMETRY_MESH_H
#define GS_CORE_GEOMETRY_MESH_H

#include "core/geometry/mesh_data.h"
#include "core/geometry/shape.h"
#include "core/geometry/spline.h"
#include "core/geometry/triangle.h"

/* So few are tried one by one, with no search. */
enum { GS_FEW_TRIANGLES = 2 };

/* Each of these returns NULL with an error that has no place yet. */

/* Welds vertices that coincide. */
gs_mesh *gs_mesh_from_triangles(const gs_vec3 *vertices, size_t vertex_count,
                                const gs_triangle *triangles, size_t triangle_count,
                                gs_error *error);
gs_mesh *gs_mesh_from_hull(const gs_vec3 *points, size_t count, gs_error *error);

/* A polyline, or with `smooth` a centripetal Catmull-Rom spline. */
gs_mesh *gs_mesh_from_curve(const gs_vec3 *points, size_t count, bool smooth, bool loop,
                            gs_error *error);
void gs_mesh_free(gs_mesh *mesh);

/* Stores every segment of a spline. Its sweeps then give the same in under half the time, and it
 * takes a hundred times the room. False when memory runs out; it can then only be freed. */
bool gs_spline_write_out(gs_mesh *mesh);

/* For those constructors: builds the box and the tree. False when memory runs out. */
bool gs_mesh_build_tree(gs_mesh *mesh);
void gs_mesh_free_tree(gs_mesh *mesh);

/* The last step of that, once the index is built. */
bool gs_mesh_build_voxels(gs_mesh *mesh);

static inline bool gs_mesh_is_closed(const gs_mesh *mesh)
{
    return mesh->form == GS_MESH_ORIENTED || mesh->form == GS_MESH_MIXED;
}

/* Whether a search has any branch to open. */
static inline bool gs_mesh_is_large(const gs_mesh *mesh)
{
    return mesh->slabs.height > 0;
}

/* What the box and the voxels tell of a point in the mesh's own coordinates. */
static inline gs_side gs_mesh_side(const gs_mesh *mesh, gs_vec3 point)
{
    const gs_vec3 past = gs_max_each(gs_sub(mesh->box.min, point), gs_sub(point, mesh->box.max));
    return gs_mesh_is_closed(mesh) && past.x <= 0 && past.y <= 0 && past.z <= 0
               ? gs_voxels_side(&mesh->voxels, point)
               : GS_SIDE_OUTSIDE;
}

/* Whether a closed mesh holds a point in its own coordinates, by a ray. That goes along
 * the axis nearest to `way`, and is quickest if it leads away from the surface. */
bool gs_mesh_encloses(const gs_mesh *mesh, gs_vec3 point, gs_vec3 way);

/* The same for any mesh, and mostly without one. `offset` is from the closest point of the surface,
 * which is no nearer than `clearance`. Brings `hint` up to date, unless it is NULL. */
bool gs_mesh_holds(const gs_mesh *mesh, const gs_vec3 *point, const gs_vec3 *offset,
                   double clearance, gs_mesh_hint *hint);

/* The cache's hint from near this point of the mesh, or else a new one in place of the oldest. One
 * from far away, as at another copy of the mesh, would be of no use. */
static inline gs_mesh_hint *gs_mesh_hint_for(const gs_mesh *mesh, gs_vec3 point,
                                             gs_mesh_cache *cache)
{
    for (gs_mesh_hint *hint = cache->hints; hint < cache->hints + GS_MESH_HINTS; hint++)
        if (hint->mesh == mesh->digest && gs_largest(gs_sub(point, hint->point)) <=
                                              0.25 * hint->clearance + 0.15 / mesh->slabs.zoom)
            return hint;
    gs_mesh_hint *oldest = &cache->hints[cache->replaced++ % GS_MESH_HINTS];
    *oldest = (gs_mesh_hint){mesh->digest, GS_NONE, .point = point, {GS_FOREVER}};
    return oldest;
}

/* The surface is no farther from a point than the hint's closest point is. */
static inline double gs_mesh_hint_reach(const gs_mesh_hint *hint, gs_vec3 point)
{
    return gs_length(gs_add(gs_sub(point, hint->point), hint->offset)) + 1e-13 * gs_largest(point);
}

/* Whether a search from `unscaled`, a point in the mesh's own coordinates, can use the slabs. */
static inline bool gs_mesh_slabs_serve(const gs_mesh *mesh, gs_vec3 scale, gs_vec3 unscaled)
{
    return mesh->slabs.leaves && gs_largest(gs_sub(scale, gs_splat(scale.x))) <= 1e-6 * scale.x &&
           gs_largest(gs_sub(unscaled, mesh->slabs.origin)) * mesh->slabs.zoom < 1e15;
}

static inline gs_corners gs_mesh_corners(const gs_mesh *mesh, uint32_t triangle, gs_vec3 scale)
{
    if (!mesh->triangles)
        return gs_spline_corners(mesh, triangle, scale);
    const int *corner = mesh->triangles[triangle].corner;
    return (gs_corners){{gs_mul_each(mesh->vertices[corner[0]], scale),
                         gs_mul_each(mesh->vertices[corner[1]], scale),
                         gs_mul_each(mesh->vertices[corner[2]], scale)}};
}

GS_KERNEL gs_approach gs_mesh_approach(const gs_mesh *mesh, const gs_corners *corners,
                                       gs_vec3 point)
{
    return mesh->form == GS_MESH_CURVE ? gs_edge_approach(corners, 0, point)
                                       : gs_triangle_approach(corners, point);
}

/* Lists the triangles that may touch a box. `ids` must have room for all. */
size_t gs_mesh_overlap(const gs_mesh *mesh, const gs_box *box, uint32_t *ids);

/* `point` is in the scaled mesh's axes, and the feature of the result is a triangle part. */
void gs_mesh_nearest(const gs_mesh *mesh, const gs_vec3 *scale, const gs_vec3 *point,
                     gs_mesh_cache *cache, gs_nearest *nearest);

/* Visits the triangles that a sphere may meet within `limit` of its way, in the shape's axes. */
void gs_mesh_cast(const gs_shape *shape, const gs_ray *sphere, double limit,
                  gs_index_visitor *visit, void *context);

/* The approach to a spline itself. For a finite point, sets the segment that is there. */
gs_approach gs_spline_approach(const gs_mesh *mesh, const gs_vec3 *scale, const gs_vec3 *point,
                               uint32_t *segment);

#endif
