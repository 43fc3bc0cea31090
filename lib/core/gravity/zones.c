#include "core/gravity/zones.h"

gs_id_view gs_zones_holding(const gs_scene *scene, gs_id_view candidates, const gs_probe *probe,
                            uint32_t *held)
{
    size_t count = 0;
    for (size_t i = 0; i < candidates.count; i++) {
        const uint32_t id = candidates.ids[i];
        const bool collider = gs_scene_item(scene, id)->zone->trigger == GS_TRIGGER_COLLIDER;
        if (gs_shape_nearest(gs_scene_shape(scene, id), probe->position, NULL).distance <=
            (collider ? probe->radius : 0))
            held[count++] = id;
    }
    gs_ids_sort(held, count);
    return (gs_id_view){held, count};
}

bool gs_zones_exclusive(const gs_scene *scene, gs_id_view zones)
{
    for (size_t i = 0; i < zones.count; i++)
        if (gs_scene_item(scene, zones.ids[i])->zone->mode == GS_ZONE_EXCLUSIVE)
            return true;
    return false;
}

bool gs_zone_lists(const gs_scene *scene, uint32_t zone, uint32_t attractor)
{
    const gs_zone *lists = gs_scene_item(scene, zone)->zone;
    return gs_sorted_ids_have(lists->groups.ids, lists->groups.count,
                              gs_scene_item(scene, attractor)->group) ||
           gs_sorted_ids_have(lists->attractors.ids, lists->attractors.count,
                              gs_scene_public_id(scene, attractor));
}

gs_verdict gs_zones_verdict(const gs_scene *scene, gs_id_view zones, uint32_t attractor)
{
    if (!gs_scene_enabled(scene, attractor))
        return GS_SWITCHED_OFF;
    bool listed_as[3] = {false};
    for (size_t i = 0; i < zones.count; i++)
        listed_as[gs_scene_item(scene, zones.ids[i])->zone->mode] |=
            gs_zone_lists(scene, zones.ids[i], attractor);
    if (gs_scene_lists(scene, attractor) && !listed_as[GS_ZONE_INCLUSIVE] &&
        !listed_as[GS_ZONE_EXCLUSIVE])
        return GS_NOT_IN_ITS_ZONES;
    if (!listed_as[GS_ZONE_EXCLUSIVE] && gs_zones_exclusive(scene, zones))
        return GS_EXCLUDED;
    return listed_as[GS_ZONE_SUBTRACT] ? GS_SUBTRACTED : GS_KEPT;
}

uint32_t gs_zones_culprit(const gs_scene *scene, gs_id_view zones, uint32_t attractor,
                          gs_verdict verdict)
{
    for (size_t i = 0; i < zones.count; i++) {
        const gs_zone_mode mode = gs_scene_item(scene, zones.ids[i])->zone->mode;
        if ((verdict == GS_EXCLUDED && mode == GS_ZONE_EXCLUSIVE) ||
            (verdict == GS_SUBTRACTED && mode == GS_ZONE_SUBTRACT &&
             gs_zone_lists(scene, zones.ids[i], attractor)))
            return zones.ids[i];
    }
    return GS_NONE;
}

gs_vec3 gs_zones_apply(const gs_scene *scene, gs_id_view zones, gs_vec3 acceleration)
{
    bool inverted = false;
    bool tilted = false;
    for (size_t i = 0; i < zones.count; i++) {
        const gs_zone *zone = gs_scene_item(scene, zones.ids[i])->zone;
        inverted |= zone->invert;
        if (zone->tilted && !tilted) {
            const gs_axes *axes = &gs_scene_shape(scene, zones.ids[i])->axes;
            acceleration =
                gs_from_axes(axes, gs_rotate(zone->tilt, gs_to_axes(axes, acceleration)));
            tilted = true;
        }
    }
    return inverted ? gs_negate(acceleration) : acceleration;
}
