#include "core/shot/region.h"

#include "core/physics/goal.h"
#include "core/physics/surfaces.h"

static bool is_in_zone(const gs_scene *scene, uint32_t zone, const gs_body_row *ball)
{
    const gs_shape *shape = gs_scene_shape(scene, zone);
    const gs_body *body = &ball->state;
    const double radius = ball->model.radius;
    if (gs_shape_nearest(shape, body->position, NULL).distance <=
        gs_trigger_reach(gs_scene_item(scene, zone), radius))
        return true;
    const gs_vec3 foot = gs_add_scaled(body->position, body->footing.normal, -radius);
    return body->footing.ground != GS_NONE &&
           gs_shape_nearest(shape, foot, NULL).distance <= GS_ZONE_SKIN * radius;
}

bool gs_ball_is_at_item(const gs_scene *scene, uint32_t item, const gs_body_row *ball)
{
    return gs_scene_has_role(scene, item, GS_ZONE) ? is_in_zone(scene, item, ball)
                                                   : item == ball->state.footing.ground;
}

gs_vec3 gs_region_centre(const gs_region *region, const gs_scene *scene, gs_vec3 seen_from)
{
    gs_vec3 nearest = region->point;
    for (size_t i = 0; i < region->items.count; i++) {
        const gs_shape *shape = gs_scene_shape(scene, region->items.items[i]);
        const gs_vec3 centre = gs_shape_to_world(shape, gs_box_centre(gs_shape_core_box(shape)));
        if (i == 0 || gs_distance(centre, seen_from) < gs_distance(nearest, seen_from))
            nearest = centre;
    }
    return nearest;
}

static double distance_to_segment(gs_vec3 point, gs_vec3 from, gs_vec3 to)
{
    const gs_vec3 along = gs_sub(to, from);
    const double squared = gs_length_squared(along);
    const double fraction = squared > 0 ? gs_dot(gs_sub(point, from), along) / squared : 0;
    return gs_distance(point, gs_lerp(from, to, gs_clamp(fraction, 0, 1)));
}

double gs_region_miss(const gs_region *region, const gs_scene *scene, gs_vec3 from, gs_vec3 to,
                      double radius)
{
    if (region->items.count == 0)
        return distance_to_segment(region->point, from, to) - region->within;
    double miss = GS_FOREVER;
    for (size_t i = 0; i < region->items.count; i++) {
        const gs_item *item = gs_scene_item(scene, region->items.items[i]);
        const gs_nearest nearest =
            gs_shape_nearest(gs_scene_shape(scene, region->items.items[i]), to, NULL);
        const double reach = item->role == GS_GOAL || item->role == GS_ZONE
                                 ? gs_trigger_reach(item, radius)
                                 : radius;
        miss = gs_min(miss, distance_to_segment(gs_closest_point(to, &nearest), from, to) - reach);
    }
    return miss;
}

bool gs_ball_is_at(const gs_ids *items, const gs_scene *scene, const gs_body_row *ball)
{
    for (size_t i = 0; i < items->count; i++)
        if (gs_ball_is_at_item(scene, items->items[i], ball))
            return true;
    return false;
}
