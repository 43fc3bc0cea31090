#include "core/gravity/pull.h"

#include "core/geometry/nearest.h"

/* A sector runs from +z toward +x. The axis is in every sector. */
static bool in_sector(gs_span sector, gs_vec3 local)
{
    if (!gs_given(sector.min) || (local.x == 0 && local.z == 0))
        return true;
    return fmod(gs_atan2(local.x, local.z) - sector.min + 720, 360) <= gs_sector_width(sector);
}

static inline gs_verdict overrides(const gs_item *item, gs_nearest nearest, double factor)
{
    const double distance = fabs(nearest.distance);
    if (item->disabled >> nearest.feature & 1)
        return GS_FEATURE_DISABLED;
    if (distance < item->range.min || distance > item->range.max)
        return GS_OUT_OF_RANGE;
    if (factor == 0)
        return GS_ZERO_FACTOR;
    return nearest.distance < 0 && item->inside == GS_INSIDE_NONE ? GS_NONE_INSIDE : GS_KEPT;
}

/* The tangent is anticlockwise, seen from +y. */
static gs_vec3 swirl(gs_vec3 direction, gs_vec3 local, gs_angle angle)
{
    const gs_vec3 tangent = gs_unit_or(gs_flatten(gs_cross(GS_UP, local), direction), GS_ZERO);
    if (gs_is_zero(tangent))
        return direction;
    return gs_add_scaled(gs_scale(direction, angle.cos), tangent, angle.sin);
}

/* `direction`, `swirl`, `tilt`, `sector`, `fade` and `falloff`. */
static void apply_extras(gs_pull *pull, const gs_item *item, const gs_shape *shape, gs_vec3 point,
                         double factor)
{
    const gs_pull_extras *extras = item->extras;
    const gs_vec3 local = gs_shape_to_local(shape, point);
    if (!in_sector(extras->sector, local)) {
        pull->verdict = GS_OUT_OF_SECTOR;
        return;
    }
    gs_vec3 direction = gs_to_axes(&shape->axes, pull->direction);
    if (gs_given(extras->direction.x))
        direction = extras->direction;
    direction = gs_rotate(extras->tilt, swirl(direction, local, extras->swirl));
    pull->direction = gs_scale(gs_from_axes(&shape->axes, direction), copysign(1, factor));
    if (extras->fade > 0) {
        const double left = gs_min((item->range.max - pull->distance) / extras->fade, 1);
        pull->strength *= left * left * (3 - 2 * left);
    }
    pull->strength *= gs_falloff(extras, pull->distance);
}

void gs_find_pull(const gs_scene *scene, uint32_t id, const gs_probe *probe, gs_mesh_cache *cache,
                  gs_pull *pull)
{
    const gs_item *item = gs_scene_item(scene, id);
    const gs_shape *shape = gs_scene_shape(scene, id);
    const gs_nearest nearest = gs_find_nearest(shape, probe->position, cache);
    const double factor = gs_factor_for(item->factor, item->extras, probe->kind);
    /* Against the normal is toward the surface from outside, and still inward from inside. */
    const double side = nearest.distance < 0 && item->inside == GS_INSIDE_INVERT ? 1 : -1;
    *pull = (gs_pull){gs_scale(nearest.normal, side * copysign(1, factor)),
                      fabs(nearest.distance),
                      fabs(factor),
                      id,
                      item->group,
                      item->priority,
                      overrides(item, nearest, factor),
                      GS_NONE,
                      gs_item_adds(item)};
    if (pull->verdict != GS_KEPT || !item->extras)
        return;
    const gs_nearest raw = nearest;
    const double smoothing = item->extras->smoothing;
    pull->direction = gs_scale(
        smoothing > 0 ? gs_shape_smooth_normal(shape, probe->position, &raw, smoothing, cache)
                      : raw.normal,
        side);
    apply_extras(pull, item, shape, probe->position, factor);
}
