/* The closest point of a mesh. */
#include "core/geometry/mesh.h"

typedef struct {
    const gs_mesh *mesh;
    const gs_vec3 *scale, *point;
    gs_approach best;
    uint32_t triangle;
} search;

static double try_triangle(void *context, uint32_t triangle)
{
    search *near = context;
    if (triangle == near->triangle)
        return near->best.squared;
    const gs_corners corners = gs_mesh_corners(near->mesh, triangle, *near->scale);
    const gs_approach approach = gs_mesh_approach(near->mesh, &corners, *near->point);
    if (approach.squared < near->best.squared ||
        (approach.squared == near->best.squared && triangle < near->triangle)) {
        near->best = approach;
        near->triangle = triangle;
    }
    return near->best.squared;
}

static gs_vec3 normal_on_surface(const search *near)
{
    const gs_corners corners = gs_mesh_corners(near->mesh, near->triangle, *near->scale);
    const gs_vec3 normal = gs_triangle_normal(&corners);
    return gs_unit_or(near->mesh->inside_out ? gs_negate(normal) : normal,
                      gs_perpendicular(gs_sub(corners.corner[1], corners.corner[0])));
}

/* Only the two ends of a whole curve are features of their own. */
static int curve_part(const search *near)
{
    const bool start = near->best.part == GS_PART_A && near->triangle == 0;
    const bool end =
        near->best.part == GS_PART_B && near->triangle + 1 == near->mesh->triangle_count;
    return (start || end) && !near->mesh->loop ? near->best.part : GS_PART_AB;
}

static inline void find_triangle(search *near, const gs_vec3 *unscaled, gs_mesh_hint *hint)
{
    const gs_mesh *mesh = near->mesh;
    if (mesh->spans) {
        near->best = gs_spline_approach(mesh, near->scale, near->point, &near->triangle);
    } else if (mesh->triangle_count <= GS_FEW_TRIANGLES) {
        for (uint32_t triangle = 0; triangle < mesh->triangle_count; triangle++)
            try_triangle(near, triangle);
    } else if (gs_mesh_slabs_serve(mesh, *near->scale, *unscaled)) {
        const double reach = hint ? gs_mesh_hint_reach(hint, *unscaled) : GS_FOREVER;
        GS_WIDEST(gs_slabs_nearest)(mesh, unscaled, reach, try_triangle, near);
    } else {
        try_triangle(near, hint ? hint->triangle : GS_NONE);
        gs_index_nearest(&mesh->index, *unscaled, *near->scale, near->best.squared, try_triangle,
                         near);
    }
    if (hint)
        hint->triangle = near->triangle;
}

void gs_mesh_nearest(const gs_mesh *mesh, const gs_vec3 *scale, const gs_vec3 *point,
                     gs_mesh_cache *cache, gs_nearest *nearest)
{
    const gs_vec3 unscaled = gs_div_each(*point, *scale);
    gs_mesh_hint *hint = cache && mesh->triangle_count > GS_FEW_TRIANGLES && !mesh->spans
                             ? gs_mesh_hint_for(mesh, unscaled, cache)
                             : NULL;
    /* Asked before the search, so that the wait for it overlaps that. */
    const gs_side known = hint ? GS_SIDE_UNKNOWN : gs_mesh_side(mesh, unscaled);
    search near = {mesh, scale, point, {.squared = GS_FOREVER}, GS_NONE};
    find_triangle(&near, &unscaled, hint);
    if (near.triangle == GS_NONE) { /* The point is not finite. */
        *nearest = (gs_nearest){GS_FOREVER, GS_UP, GS_PART_AB};
        return;
    }
    const int part = mesh->form == GS_MESH_CURVE ? curve_part(&near) : near.best.part;
    const double distance = sqrt(near.best.squared);
    if (distance <= 1e-13 * (gs_largest(*point) + gs_largest(gs_mul_each(mesh->box.max, *scale)))) {
        *nearest = (gs_nearest){0, normal_on_surface(&near), part};
        return;
    }
    const gs_vec3 way = gs_unit_or(near.best.way, GS_UP);
    bool inside = known == GS_SIDE_INSIDE;
    if (known == GS_SIDE_UNKNOWN) {
        const gs_vec3 offset = gs_div_each(gs_scale(way, distance), *scale);
        inside = gs_mesh_holds(mesh, &unscaled, &offset, distance / gs_largest(*scale), hint);
    }
    const double side = inside ? -1 : 1;
    *nearest = (gs_nearest){side * distance, gs_scale(way, side), part};
}
