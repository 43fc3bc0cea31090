/* Which side of a closed mesh a point is on: by its hint, by the voxels, or at last by a ray. */
#include "core/geometry/mesh.h"

typedef struct {
    const gs_mesh *mesh;
    gs_vec3 point;
    gs_axes axes; /* the ray runs along their x */
    int winding;
} crossings;

/* Which side of the edge from a to b the x axis passes. Swapping the ends swaps the answer exactly,
 * and a tie is broken as if the axis lay slightly aside, so no ray slips between two triangles. */
static int side_of_edge(gs_vec3 a, gs_vec3 b, double *area)
{
    *area = a.y * b.z - a.z * b.y;
    const double lean = *area != 0 ? *area : a.z != b.z ? a.z - b.z : b.y - a.y;
    return (lean > 0) - (lean < 0);
}

static double count_crossing(void *context, uint32_t triangle)
{
    crossings *ray = context;
    const gs_corners corners = gs_mesh_corners(ray->mesh, triangle, gs_splat(1));
    const gs_vec3 a = gs_to_axes(&ray->axes, gs_sub(corners.corner[0], ray->point));
    const gs_vec3 b = gs_to_axes(&ray->axes, gs_sub(corners.corner[1], ray->point));
    const gs_vec3 c = gs_to_axes(&ray->axes, gs_sub(corners.corner[2], ray->point));
    gs_vec3 weight;
    const int side = side_of_edge(b, c, &weight.x);
    if (side == side_of_edge(c, a, &weight.y) && side == side_of_edge(a, b, &weight.z) &&
        side * gs_dot(weight, (gs_vec3){a.x, b.x, c.x}) > 0)
        ray->winding += side;
    return 1;
}

bool gs_mesh_encloses(const gs_mesh *mesh, gs_vec3 point, gs_vec3 way)
{
    static const gs_vec3 units[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    const gs_vec3 size = gs_abs_each(way);
    const int axis = size.z > gs_max(size.x, size.y) ? 2 : size.y > size.x;
    const gs_vec3 along = gs_scale(units[axis], copysign(1, gs_dot(way, units[axis])));
    crossings count = {mesh, point, {along, units[axis + 1], units[axis + 2]}};
    const double length = 2 * gs_largest(gs_sub(mesh->box.max, mesh->box.min));
    gs_index_cast(&mesh->index, &(gs_index_ray){point, gs_scale(along, length), GS_ZERO, 1},
                  count_crossing, &count);
    return mesh->form == GS_MESH_ORIENTED ? count.winding != 0 : count.winding % 2 != 0;
}

/* No surface is nearer than the offset, so the point may be moved nearly as far again. */
static bool is_inside(const gs_mesh *mesh, const gs_vec3 *point, const gs_vec3 *offset)
{
    const gs_vec3 farther = gs_add_scaled(*point, *offset, 0.99);
    gs_side side = gs_mesh_side(mesh, farther);
    if (side == GS_SIDE_UNKNOWN)
        side = gs_mesh_side(mesh, *point);
    return side == GS_SIDE_UNKNOWN ? gs_mesh_encloses(mesh, farther, *offset)
                                   : side == GS_SIDE_INSIDE;
}

/* A point cannot change sides without crossing the surface, so the last answer holds for as far as
 * the surface was from where it was given. */
bool gs_mesh_holds(const gs_mesh *mesh, const gs_vec3 *point, const gs_vec3 *offset,
                   double clearance, gs_mesh_hint *hint)
{
    if (!hint)
        return is_inside(mesh, point, offset);
    const double apart = 0.99 * (hint->clearance + clearance);
    if (hint->clearance == 0 || gs_length_squared(gs_sub(*point, hint->point)) >= apart * apart)
        hint->inside = is_inside(mesh, point, offset);
    hint->clearance = clearance;
    hint->point = (gs_vec3){point->x, point->y, point->z};
    hint->offset = (gs_vec3){offset->x, offset->y, offset->z};
    return hint->inside;
}
