/* The closest point of a mesh, and which side of it a point is on. */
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

typedef struct {
    const gs_mesh *mesh;
    gs_vec3 point;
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
    const gs_vec3 a = gs_sub(corners.corner[0], ray->point);
    const gs_vec3 b = gs_sub(corners.corner[1], ray->point);
    const gs_vec3 c = gs_sub(corners.corner[2], ray->point);
    gs_vec3 weight;
    const int side = side_of_edge(b, c, &weight.x);
    if (side == side_of_edge(c, a, &weight.y) && side == side_of_edge(a, b, &weight.z) &&
        side * gs_dot(weight, (gs_vec3){a.x, b.x, c.x}) > 0)
        ray->winding += side;
    return 1;
}

static bool encloses(const gs_mesh *mesh, gs_vec3 point)
{
    if (gs_box_distance(mesh->box, point) > 0)
        return false;
    crossings count = {mesh, point, 0};
    const gs_index_ray ray = {point, {2 * (mesh->box.max.x - mesh->box.min.x), 0, 0}, GS_ZERO, 1};
    gs_index_cast(&mesh->index, &ray, count_crossing, &count);
    return mesh->form == GS_MESH_ORIENTED ? count.winding != 0 : count.winding % 2 != 0;
}

/* A point cannot change sides without crossing the surface, so the last answer holds for as far as
 * the surface was from where it was given. */
static inline bool is_inside(const gs_mesh *mesh, gs_vec3 point, double clearance,
                             gs_mesh_hint *hint)
{
    const double apart = 0.99 * (hint->clearance + clearance);
    if (mesh->form == GS_MESH_OPEN || mesh->form == GS_MESH_CURVE)
        hint->inside = false;
    else if (hint->clearance == 0 || gs_length_squared(gs_sub(point, hint->point)) >= apart * apart)
        hint->inside = encloses(mesh, point);
    hint->point = point;
    hint->clearance = clearance;
    return hint->inside;
}

/* The cache's hint from near this point of the mesh, or else a new one in place of the oldest. One
 * from far away, as at another copy of the mesh, would only slow the search. */
static gs_mesh_hint *hint_for(const gs_mesh *mesh, gs_vec3 point, gs_mesh_cache *cache)
{
    for (gs_mesh_hint *hint = cache->hints; hint < cache->hints + GS_MESH_HINTS; hint++)
        if (hint->mesh == mesh->digest &&
            gs_largest(gs_sub(point, hint->point)) <=
                0.25 * (hint->clearance + gs_largest(gs_box_half(mesh->box))))
            return hint;
    gs_mesh_hint *oldest = &cache->hints[cache->replaced++ % GS_MESH_HINTS];
    *oldest = (gs_mesh_hint){mesh->digest, GS_NONE, GS_NONE};
    return oldest;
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
        hint->leaf = GS_WIDEST(gs_slabs_nearest)(mesh, unscaled, hint->leaf, try_triangle, near);
    } else {
        try_triangle(near, hint->triangle);
        gs_index_nearest(&mesh->index, *unscaled, *near->scale, near->best.squared, try_triangle,
                         near);
    }
    hint->triangle = near->triangle;
}

void gs_mesh_nearest(const gs_mesh *mesh, const gs_vec3 *scale, const gs_vec3 *point,
                     gs_mesh_cache *cache, gs_nearest *nearest)
{
    const gs_vec3 unscaled = gs_div_each(*point, *scale);
    gs_mesh_hint unkept = {mesh->digest, GS_NONE, GS_NONE};
    gs_mesh_hint *hint = cache && mesh->triangle_count > GS_FEW_TRIANGLES && !mesh->spans
                             ? hint_for(mesh, unscaled, cache)
                             : &unkept;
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
    const double side = is_inside(mesh, unscaled, distance / gs_largest(*scale), hint) ? -1 : 1;
    *nearest = (gs_nearest){side * distance, gs_scale(way, side), part};
}
