/* The public questions about one shape. */
#include "base/memory.h"
#include "core/geometry/mesh.h"
#include "core/query/touch.h"

gs_closest gs_shape_closest(const gs_shape *shape, gs_vec3 point, gs_mesh_cache *cache)
{
    if (!gs_sphere_in_range(point, 0))
        return (gs_closest){gs_splat(GS_UNSET), gs_splat(GS_UNSET), GS_UNSET};
    const gs_nearest nearest = gs_shape_nearest(shape, point, cache);
    return (gs_closest){gs_closest_point(point, &nearest), nearest.normal, nearest.distance,
                        nearest.feature};
}

gs_touch gs_shape_cast(const gs_shape *shape, const gs_ray *ray, bool within)
{
    const gs_sweep sweep = {ray->from, ray->delta, ray->radius, within};
    gs_hit hit = GS_NO_HIT;
    return gs_ray_in_range(ray) && gs_shape_sweep(shape, 0, &sweep, &hit)
               ? gs_touch_along(&hit, ray)
               : gs_no_touch();
}

void gs_surface_free(gs_surface *surface)
{
    gs_free(surface->items);
    *surface = (gs_surface){0};
}

gs_mesh_info gs_mesh_describe(const gs_mesh *mesh)
{
    return (gs_mesh_info){{mesh->vertices, mesh->vertex_count},
                          {mesh->triangles, mesh->triangle_count},
                          mesh->boundary_edges,
                          mesh->form == GS_MESH_OPEN};
}
