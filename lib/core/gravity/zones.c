#include "core/gravity/zones.h"

#include "base/memory.h"

#include <string.h>

/* The ways of being listed. */
enum {
    INCLUDED = 1 << GS_ZONE_INCLUSIVE,
    SINGLED_OUT = 1 << GS_ZONE_EXCLUSIVE,
    SUBTRACTED = 1 << GS_ZONE_SUBTRACT,
    STOPPED = 8,   /* by a zone that comes after one that stops */
    REPLACED = 16, /* by a zone that comes before one that replaces */
    BROUGHT_IN = INCLUDED | SINGLED_OUT,
};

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

bool gs_zone_lists(const gs_scene *scene, uint32_t zone, uint32_t attractor)
{
    const gs_zone *lists = gs_scene_item(scene, zone)->zone;
    return gs_sorted_ids_have(lists->groups.ids, lists->groups.count,
                              gs_scene_item(scene, attractor)->group) ||
           gs_sorted_ids_have(lists->attractors.ids, lists->attractors.count,
                              gs_scene_public_id(scene, attractor));
}

void gs_zoning_free(gs_zoning *zoning)
{
    gs_free(zoning->zones.items);
    gs_free(zoning->items.items);
    gs_free(zoning->groups.items);
    gs_free(zoning->of_items);
    gs_free(zoning->of_groups);
}

bool gs_zoning_fit(gs_zoning *zoning, size_t capacity)
{
    gs_zoning_free(zoning);
    *zoning = (gs_zoning){.of_items = gs_calloc(capacity, sizeof(gs_listing)),
                          .of_groups = gs_calloc(capacity, sizeof(gs_listing))};
    return zoning->of_items && zoning->of_groups && GS_RESERVE(zoning->zones, capacity) &&
           GS_RESERVE(zoning->items, capacity) && GS_RESERVE(zoning->groups, capacity);
}

/* By priority, then by the order of the file. */
static bool comes_before(const gs_scene *scene, uint32_t a, uint32_t b)
{
    const int first = gs_scene_item(scene, a)->zone->priority;
    const int second = gs_scene_item(scene, b)->zone->priority;
    return first != second ? first > second : a < b;
}

static bool is_stopped(const gs_zoning *zoning, uint32_t zone)
{
    return zoning->stop != GS_NONE && comes_before(zoning->scene, zoning->stop, zone);
}

static bool is_replaced(const gs_zoning *zoning, uint32_t zone)
{
    return zoning->replace != GS_NONE && comes_before(zoning->scene, zone, zoning->replace);
}

/* The first zone that stops, and up to that one the last that replaces. */
static void find_overrides(gs_zoning *zoning, gs_id_view zones)
{
    for (size_t i = 0; i < zones.count; i++)
        if (gs_scene_item(zoning->scene, zones.ids[i])->zone->stop &&
            !is_stopped(zoning, zones.ids[i]))
            zoning->stop = zones.ids[i];
    for (size_t i = 0; i < zones.count; i++)
        if (gs_scene_item(zoning->scene, zones.ids[i])->zone->replace &&
            !is_stopped(zoning, zones.ids[i]) && !is_replaced(zoning, zones.ids[i]))
            zoning->replace = zones.ids[i];
}

static gs_listing listing_of(const gs_zoning *zoning, const gs_listing *all, uint32_t index)
{
    return index != GS_NONE && all[index].pass == zoning->pass
               ? all[index]
               : (gs_listing){zoning->pass, GS_NONE, 0};
}

static void note_listing(const gs_zoning *zoning, gs_listing *all, gs_ids *brought_in,
                         uint32_t index, gs_listing news)
{
    const gs_listing old = listing_of(zoning, all, index);
    if (brought_in && news.ways & BROUGHT_IN && !(old.ways & BROUGHT_IN))
        brought_in->items[brought_in->count++] = index;
    all[index] =
        (gs_listing){old.pass, old.subtractor != GS_NONE ? old.subtractor : news.subtractor,
                     old.ways | news.ways};
}

static void note_zone(gs_zoning *zoning, uint32_t id)
{
    const gs_zone *zone = gs_scene_item(zoning->scene, id)->zone;
    const unsigned way = is_stopped(zoning, id)    ? STOPPED
                         : is_replaced(zoning, id) ? REPLACED
                                                   : 1U << zone->mode;
    if (zone->weightless && zoning->weightless == GS_NONE)
        zoning->weightless = id;
    if (way == SINGLED_OUT && zoning->exclusive == GS_NONE)
        zoning->exclusive = id;
    if (zone->mode == GS_ZONE_SUBTRACT && way != SUBTRACTED)
        return;
    zoning->has_added_lists |=
        id >= zoning->scene->world_items && zone->attractors.count + zone->groups.count > 0;
    const gs_listing news = {.subtractor = way == SUBTRACTED ? id : GS_NONE, .ways = way};
    for (size_t i = 0; i < zone->attractors.count; i++) {
        const uint32_t item = gs_scene_slot(zoning->scene, zone->attractors.ids[i]);
        if (item != GS_NONE)
            note_listing(zoning, zoning->of_items,
                         zoning->scene->traits[item] & GS_TRAIT_IN_CLUSTER ? NULL : &zoning->items,
                         item, news);
    }
    for (size_t i = 0; i < zone->groups.count; i++)
        note_listing(zoning, zoning->of_groups, &zoning->groups, zone->groups.ids[i], news);
}

void gs_zoning_set(gs_zoning *zoning, const gs_scene *scene, gs_id_view zones)
{
    if (zoning->scene == scene && zoning->stamp == scene->stamp &&
        zoning->zones.count == zones.count &&
        (zones.count == 0 ||
         memcmp(zoning->zones.items, zones.ids, zones.count * sizeof *zones.ids) == 0))
        return;
    zoning->scene = scene;
    zoning->stamp = scene->stamp;
    zoning->pass++;
    zoning->zones.count = zoning->items.count = zoning->groups.count = 0;
    zoning->weightless = zoning->stop = zoning->replace = zoning->exclusive = GS_NONE;
    zoning->has_added_lists = false;
    find_overrides(zoning, zones);
    for (size_t i = 0; i < zones.count; i++) {
        zoning->zones.items[zoning->zones.count++] = zones.ids[i];
        note_zone(zoning, zones.ids[i]);
    }
}

bool gs_zoning_brings_in(const gs_zoning *zoning, uint32_t group)
{
    return listing_of(zoning, zoning->of_groups, group).ways & BROUGHT_IN;
}

/* Of the attractor and its group together. */
static gs_listing whole_listing(const gs_zoning *zoning, uint32_t attractor)
{
    const gs_listing own = listing_of(zoning, zoning->of_items, attractor);
    const gs_listing shared =
        listing_of(zoning, zoning->of_groups, gs_scene_item(zoning->scene, attractor)->group);
    return (gs_listing){own.pass,
                        own.subtractor < shared.subtractor ? own.subtractor : shared.subtractor,
                        own.ways | shared.ways};
}

/* `listed` tells whether zones confine its pull. */
static gs_verdict verdict_of_zones(const gs_zoning *zoning, uint32_t attractor, bool listed)
{
    if (zoning->weightless != GS_NONE)
        return GS_WEIGHTLESS;
    const unsigned ways = whole_listing(zoning, attractor).ways;
    if (!(ways & BROUGHT_IN)) {
        if (listed ? ways & STOPPED : zoning->stop != GS_NONE)
            return GS_STOPPED;
        if (listed)
            return ways & REPLACED ? GS_REPLACED : GS_NOT_IN_ITS_ZONES;
    }
    if (!(ways & SINGLED_OUT) && zoning->exclusive != GS_NONE)
        return GS_EXCLUDED;
    return ways & SUBTRACTED ? GS_SUBTRACTED : GS_KEPT;
}

gs_verdict gs_zoning_verdict(const gs_zoning *zoning, uint32_t attractor)
{
    return gs_scene_enabled(zoning->scene, attractor)
               ? verdict_of_zones(zoning, attractor, gs_scene_lists(zoning->scene, attractor))
               : GS_SWITCHED_OFF;
}

bool gs_zoning_admits_cluster(const gs_zoning *zoning, const gs_pull_cluster *cluster)
{
    const gs_level *level = zoning->scene->level;
    return verdict_of_zones(zoning, cluster->first,
                            gs_level_lists(level, &level->items.items[cluster->first])) == GS_KEPT;
}

uint32_t gs_zoning_culprit(const gs_zoning *zoning, uint32_t attractor, gs_verdict verdict)
{
    switch (verdict) {
    case GS_WEIGHTLESS:
        return zoning->weightless;
    case GS_STOPPED:
        return zoning->stop;
    case GS_REPLACED:
        return zoning->replace;
    case GS_EXCLUDED:
        return zoning->exclusive;
    case GS_SUBTRACTED:
        return whole_listing(zoning, attractor).subtractor;
    default:
        return GS_NONE;
    }
}

bool gs_zones_stop_falling(const gs_scene *scene, gs_id_view zones)
{
    for (size_t i = 0; i < zones.count; i++) {
        const gs_zone *zone = gs_scene_item(scene, zones.ids[i])->zone;
        if (zone->weightless || zone->stop)
            return true;
    }
    return false;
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
