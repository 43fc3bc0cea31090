#include "core/level/items.h"

#include "core/geometry/box.h"
#include "core/geometry/features.h"
#include "core/geometry/motion.h"
#include "core/schema/records.h"
#include "core/schema/rules.h"

#include <assert.h>
#include <string.h>

const gs_record *gs_record_of_role(gs_role role)
{
    static const gs_record *const records[] = {&gs_attractor_record, &gs_obstacle_record,
                                               &gs_zone_record, &gs_goal_record};
    assert(role <= GS_GOAL);
    return records[role];
}

static bool find_disabled(const gs_attractor_def *def, uint32_t *features, gs_error *error)
{
    for (size_t i = 0; i < def->disable.count; i++)
        if (!gs_features_named(def->shape.kind, def->disable.items[i], features, error))
            return false;
    return true;
}

bool gs_item_check(gs_role role, const void *def, gs_error *error)
{
    uint32_t features = 0;
    const gs_shape_def *shape = def;
    if (shape->materials.count > 0 && role != GS_ATTRACTOR && role != GS_OBSTACLE)
        return gs_fail(error, shape->place, "only an attractor or an obstacle has 'materials'");
    return gs_record_check(gs_record_of_role(role), def, error) &&
           (role != GS_ATTRACTOR || find_disabled(def, &features, error));
}

bool gs_mover_make(gs_mover *mover, const gs_shape_def *def, gs_arena *arena)
{
    mover->turns = gs_motion_turns(&def->motion);
    mover->start = gs_shape_def_pose(def);
    mover->def = *def;
    /* The mesh stands for these from here on. */
    mover->def.points.count = mover->def.vertices.count = mover->def.triangles.count = 0;
    if (!gs_record_adopt(&gs_shape_record, &mover->def, arena, NULL))
        return false;
    gs_motion_link_keys((gs_motion_key *)mover->def.motion.keys.items, def->motion.keys.count);
    return true;
}

gs_item gs_bare_item(gs_role role, unsigned layers, gs_place place)
{
    return (gs_item){.mover = GS_NONE,
                     .group = GS_NONE,
                     .place = place,
                     .role = role,
                     .layers = (uint8_t)layers};
}

static bool add_kind_factors(const gs_item_maker *maker, gs_item *item, const gs_attractor_def *def,
                             gs_pull_extras *extras)
{
    gs_kind_factor *factors =
        gs_arena_alloc(maker->arena, def->kind_factors.count * sizeof *factors);
    extras->factors.items = factors;
    for (size_t i = 0; factors && i < def->kind_factors.count; i++) {
        const gs_named_number *given = &def->kind_factors.items[i];
        if (strcmp(given->name.text, "default") == 0) {
            item->factor = given->value;
            continue;
        }
        const uint32_t kind = maker->word(maker->context, GS_KIND, given->name.text);
        if (kind == GS_NONE)
            return false;
        factors[extras->factors.count++] = (gs_kind_factor){kind, given->value};
    }
    return factors != NULL;
}

static bool add_extras(const gs_item_maker *maker, gs_item *item, const gs_attractor_def *def)
{
    const gs_span centred = {-def->sector_width / 2, def->sector_width / 2};
    const gs_span sector = gs_given(def->sector_width) ? centred : def->sector;
    if (def->fade == 0 && def->shape.smoothing == 0 && !gs_given(sector.min) &&
        !gs_given(def->direction.x) && def->swirl == 0 && gs_is_zero(def->tilt) &&
        def->kind_factors.count == 0 && def->falloff == 0 && !def->add)
        return true;
    const double width = gs_given(sector.min) ? gs_sector_width(sector) : 360;
    gs_pull_extras extras = {
        .sector_middle = gs_sincos(width < 360 ? sector.min + width / 2 : 0),
        .sector_cosine = width < 360 ? gs_sincos(gs_max(width, 0) / 2).cos : -2,
        .fade = def->fade,
        .smoothing = def->shape.smoothing,
        .falloff = def->falloff,
        .adds = def->add,
        .sector = sector,
        .direction = gs_unit_or(def->direction, gs_splat(GS_UNSET)),
        .swirl = gs_sincos(def->swirl),
        .tilt = gs_quat_from_euler(def->tilt),
    };
    if (add_kind_factors(maker, item, def, &extras))
        item->extras = gs_arena_copy(maker->arena, &extras, sizeof extras);
    return item->extras != NULL;
}

static bool make_attractor(gs_item *item, const gs_attractor_def *def, const gs_item_maker *maker)
{
    item->layers = (uint8_t)((unsigned)def->solid << GS_LAYER_SOLIDS |
                             (unsigned)(def->range.max < GS_FOREVER) << GS_LAYER_PULLS);
    item->range = def->range;
    item->factor = def->factor;
    item->priority = def->priority;
    item->inside = def->inside;
    item->starts_off = !def->enabled;
    find_disabled(def, &item->disabled, NULL);
    for (int part = 0; item->disabled && part <= GS_BOX_PART(1, 1, 1); part++)
        item->disabled_parts |= (item->disabled >> gs_feature_of_part(def->shape.kind, part) & 1)
                                << part;
    if (def->group)
        item->group = maker->word(maker->context, GS_GROUP, def->group);
    return (!def->group || item->group != GS_NONE) && add_extras(maker, item, def);
}

bool gs_make_counters(const gs_rules_def *rules, const gs_item_maker *maker)
{
    const gs_action_def *action = NULL;
    for (size_t i = 0; (action = gs_rules_action(rules, i)); i++)
        if (action->collect.text &&
            maker->word(maker->context, GS_COUNTER, action->collect.text) == GS_NONE)
            return false;
    return true;
}

static bool shapes_gravity(const gs_zone_def *def)
{
    return def->attractors.count > 0 || def->mode != GS_ZONE_INCLUSIVE || def->invert ||
           !gs_is_zero(def->tilt) || def->weightless || def->stop || def->replace;
}

static bool make_zone(gs_item *item, const gs_zone_def *def, gs_arena *arena)
{
    /* Only the lists are kept; the item holds the shape. */
    gs_zone_def kept = {.attractors = def->attractors, .rules = def->rules};
    const bool ruled = gs_rules_given(&def->rules);
    if (!gs_record_adopt(&gs_zone_record, &kept, arena, NULL))
        return false;
    const gs_zone zone = {
        .mode = def->mode,
        .trigger = def->trigger,
        .invert = def->invert,
        .weightless = def->weightless,
        .stop = def->stop,
        .replace = def->replace,
        .priority = def->priority,
        .tilted = !gs_is_zero(def->tilt),
        .tilt = gs_quat_from_euler(def->tilt),
        .names = {kept.attractors.items, kept.attractors.count},
        .only_rules = ruled && !shapes_gravity(def),
        .rules = ruled ? gs_arena_copy(arena, &kept.rules, sizeof kept.rules) : NULL,
    };
    item->layers = 1U << GS_LAYER_ZONES;
    item->zone = gs_arena_copy(arena, &zone, sizeof zone);
    item->starts_off = !def->enabled;
    return item->zone && (zone.rules || !ruled);
}

static bool make_goal(gs_item *item, const gs_goal_def *def, gs_arena *arena)
{
    gs_goal_def kept = *def;
    kept.shape = (gs_shape_def){0};
    item->layers = 1U << GS_LAYER_GOALS;
    item->starts_off = !def->enabled;
    item->detail = gs_arena_copy(arena, &kept, sizeof kept);
    return item->detail != NULL;
}

static bool add_finish(gs_item *item, const gs_shape_def *shape, gs_material material,
                       gs_arena *arena)
{
    const size_t count = shape->materials.count;
    if (!gs_material_given(material) && shape->smoothing == 0 && count == 0)
        return true;
    gs_finish finish = {material, shape->smoothing, {NULL, count}};
    if (count > 0)
        finish.parts.items =
            gs_arena_copy(arena, shape->materials.items, count * sizeof(gs_mesh_material));
    item->finish = gs_arena_copy(arena, &finish, sizeof finish);
    return item->finish && (count == 0 || finish.parts.items);
}

bool gs_item_make(gs_item *item, gs_role role, const void *def, const gs_item_maker *maker)
{
    const gs_shape_def *shape = def;
    *item = gs_bare_item(role, 0, shape->place);
    switch (role) {
    case GS_ATTRACTOR:
        return make_attractor(item, def, maker) &&
               add_finish(item, shape, ((const gs_attractor_def *)def)->material, maker->arena);
    case GS_OBSTACLE:
        item->layers = 1U << GS_LAYER_SOLIDS;
        item->starts_off = !((const gs_obstacle_def *)def)->enabled;
        return add_finish(item, shape, ((const gs_obstacle_def *)def)->material, maker->arena);
    case GS_ZONE:
        return make_zone(item, def, maker->arena) &&
               gs_make_counters(&((const gs_zone_def *)def)->rules, maker) &&
               add_finish(item, shape, ((const gs_zone_def *)def)->surface, maker->arena);
    default:
        return make_goal(item, def, maker->arena);
    }
}
