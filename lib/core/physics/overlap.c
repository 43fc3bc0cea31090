#include "core/physics/overlap.h"

gs_hit gs_solid_gap(const gs_scene *scene, uint32_t solid, gs_vec3 centre, double radius)
{
    const gs_nearest nearest = gs_shape_nearest(gs_scene_shape(scene, solid), centre, NULL);
    const bool within =
        nearest.distance < 0 && gs_scene_item(scene, solid)->inside == GS_INSIDE_INVERT;
    const double side = within ? -1 : 1;
    return (gs_hit){0, side * nearest.distance - radius, gs_scale(nearest.normal, side), solid};
}

gs_hit gs_nearest_solid(const gs_scene *scene, gs_vec3 centre, double radius, double reach,
                        uint32_t *ids)
{
    gs_hit best = {.gap = reach, .normal = GS_UP, .id = GS_NONE};
    const size_t count =
        gs_scene_gather(scene, GS_LAYER_SOLIDS, centre, radius + gs_max(reach, 0), ids);
    for (size_t i = 0; i < count; i++) {
        const gs_hit solid = gs_solid_gap(scene, ids[i], centre, radius);
        if (solid.gap < best.gap || (solid.gap == best.gap && solid.id < best.id))
            best = solid;
    }
    return best;
}

static gs_hit overlap_at(const gs_scene *scene, gs_vec3 centre, double radius, uint32_t *ids)
{
    return gs_nearest_solid(scene, centre, radius, -gs_slop(gs_largest(centre)), ids);
}

/* How far along `way` the sphere comes clear, or `limit` if that is no nearer. */
static double distance_out(const gs_scene *scene, gs_vec3 centre, double radius, gs_vec3 way,
                           double limit, uint32_t *ids)
{
    double blocked = 0;
    double clear = 0;
    for (int i = 0;; i++) {
        const gs_hit overlap = overlap_at(scene, gs_add_scaled(centre, way, clear), radius, ids);
        if (overlap.id == GS_NONE)
            break;
        /* The way stays blocked for at least the depth of the overlap. */
        blocked = clear - overlap.gap;
        clear -= overlap.gap / gs_max(gs_dot(overlap.normal, way), 0.25);
        if (blocked >= limit || i == 200)
            return limit;
    }
    for (int i = 0; i < 40 && clear - blocked > 1e-9; i++) {
        const double middle = (blocked + clear) / 2;
        const gs_vec3 point = gs_add_scaled(centre, way, middle);
        *(overlap_at(scene, point, radius, ids).id == GS_NONE ? &clear : &blocked) = middle;
    }
    return gs_min(clear, limit);
}

/* Among solids that touch, the way out of one leads into the next, so other ways are tried: along
 * the axes and diagonals of the first. */
static gs_vec3 search_way_out(const gs_scene *scene, gs_vec3 centre, double radius, uint32_t *ids)
{
    const gs_axes *axes = &gs_scene_shape(scene, overlap_at(scene, centre, radius, ids).id)->axes;
    const double steps[] = {0, 1, -1};
    double shortest = GS_FOREVER;
    gs_vec3 best = centre;
    for (int i = 1; i < 27; i++) {
        const gs_vec3 local = {steps[i / 3 % 3], steps[i % 3], steps[i / 9]};
        const gs_vec3 way = gs_from_axes(axes, gs_unit_or(local, GS_UP));
        const double distance = distance_out(scene, centre, radius, way, shortest, ids);
        if (distance < shortest) {
            shortest = distance;
            best = gs_add_scaled(centre, way, distance);
        }
    }
    return best;
}

gs_vec3 gs_nearest_clearing(const gs_scene *scene, gs_vec3 centre, double radius, uint32_t *ids)
{
    gs_vec3 point = centre;
    for (int i = 0; i < 100; i++) {
        const gs_hit overlap = overlap_at(scene, point, radius, ids);
        if (overlap.id == GS_NONE)
            return point;
        point = gs_add_scaled(point, overlap.normal, -overlap.gap);
    }
    return search_way_out(scene, centre, radius, ids);
}
