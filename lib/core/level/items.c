/* Turning definitions into items. */
#include "core/geometry/features.h"
#include "core/geometry/motion.h"
#include "core/level/names.h"
#include "core/schema/records.h"

#include <stdlib.h>
#include <string.h>

static bool add_mover(gs_level *level, gs_item *item, gs_shape_def def, gs_error *error)
{
    /* The mesh stands for these from here on. */
    def.points.count = def.vertices.count = def.triangles.count = 0;
    item->mover = (uint32_t)level->movers.count;
    gs_mover mover = {(uint32_t)level->items.count, gs_motion_turns(&def.motion),
                      gs_shape_def_pose(&def), def};
    if (!gs_record_adopt(&gs_shape_record, &mover.def, &level->arena, error))
        return false;
    gs_motion_link_keys((gs_motion_key *)mover.def.motion.keys.items, def.motion.keys.count);
    return GS_PUSH(level->movers, mover) || gs_fail_memory(error);
}

/* realloc grows a large array without a second copy of it, but does not keep its alignment. */
static bool append_item(gs_level *level, const gs_item *item)
{
    enum { ALIGNMENT = _Alignof(gs_item) };
    if (level->items.count == level->items.capacity) {
        const size_t offset =
            level->item_memory ? (size_t)((char *)level->items.items - level->item_memory) : 0;
        const size_t capacity = 2 * level->items.count + 4;
        char *memory = realloc(level->item_memory, capacity * sizeof *item + ALIGNMENT);
        if (!memory)
            return false;
        char *aligned = memory + -(uintptr_t)memory % ALIGNMENT;
        level->items.items = memmove(aligned, memory + offset, level->items.count * sizeof *item);
        level->items.capacity = capacity;
        level->item_memory = memory;
    }
    level->items.items[level->items.count++] = *item;
    return true;
}

static bool add_item(gs_level *level, gs_item *item, gs_shape_def def, gs_error *error)
{
    if (level->items.count == GS_MAX_ITEMS)
        return gs_fail(error, def.place, "a level may have at most %d shapes", GS_MAX_ITEMS);
    if (gs_shape_family(def.kind) == GS_FAMILY_MESH) {
        def.mesh = gs_level_mesh_for(level, &def, error);
        if (!def.mesh)
            return gs_fail_within(error, def.place);
    }
    const gs_pose pose = gs_shape_def_pose(&def);
    item->shape = gs_shape_place(&def, &pose);
    item->name = gs_level_name(level, item->role, (gs_name){def.name, def.place},
                               (uint32_t)level->items.count, error);
    return item->name && (!gs_motion_moves(&def.motion) || add_mover(level, item, def, error)) &&
           (append_item(level, item) || gs_fail_memory(error));
}

gs_item *gs_level_add(gs_level *level, const gs_shape_def *def, gs_role role, unsigned layers,
                      gs_error *error)
{
    gs_item item = {.mover = GS_NONE,
                    .group = GS_NONE,
                    .place = def->place,
                    .material = {GS_UNSET, GS_UNSET},
                    .role = role,
                    .layers = (uint8_t)layers};
    return add_item(level, &item, *def, error) ? &level->items.items[level->items.count - 1] : NULL;
}

static bool join_group(gs_level *level, gs_item *item, const char *name)
{
    item->group = gs_table_get(&level->names[GS_GROUP], name);
    if (item->group == GS_NONE) {
        item->group = (uint32_t)level->groups.count;
        const gs_group group = {.name = gs_arena_text(&level->arena, name)};
        if (!group.name || !gs_table_put(&level->names[GS_GROUP], group.name, item->group) ||
            !GS_PUSH(level->groups, group))
            return false;
    }
    gs_group *group = &level->groups.items[item->group];
    const uint32_t id = (uint32_t)(item - level->items.items);
    return GS_PUSH(group->members, id) &&
           (gs_item_in(item, GS_LAYER_PULLS) || GS_PUSH(group->unranged, id));
}

static bool add_kind_factors(gs_level *level, gs_item *item, const gs_attractor_def *def,
                             gs_pull_extras *extras)
{
    gs_kind_factor *factors =
        gs_arena_alloc(&level->arena, def->kind_factors.count * sizeof *factors);
    extras->factors.items = factors;
    for (size_t i = 0; factors && i < def->kind_factors.count; i++) {
        const gs_named_number *given = &def->kind_factors.items[i];
        if (strcmp(given->name.text, "default") == 0) {
            item->factor = given->value;
            continue;
        }
        const uint32_t kind = gs_level_kind(level, given->name.text);
        if (kind == GS_NONE)
            return false;
        factors[extras->factors.count++] = (gs_kind_factor){kind, given->value};
    }
    return factors != NULL;
}

static bool add_extras(gs_level *level, gs_item *item, const gs_attractor_def *def)
{
    const gs_span centred = {-def->sector_width / 2, def->sector_width / 2};
    const gs_span sector = gs_given(def->sector_width) ? centred : def->sector;
    if (def->fade == 0 && def->shape.smoothing == 0 && !gs_given(sector.min) &&
        !gs_given(def->direction.x) && def->swirl == 0 && gs_is_zero(def->tilt) &&
        def->kind_factors.count == 0)
        return true;
    gs_pull_extras extras = {
        .fade = def->fade,
        .smoothing = def->shape.smoothing,
        .sector = sector,
        .direction = gs_unit_or(def->direction, gs_splat(GS_UNSET)),
        .swirl = gs_sincos(def->swirl),
        .tilt = gs_quat_from_euler(def->tilt),
    };
    if (add_kind_factors(level, item, def, &extras))
        item->extras = gs_arena_copy(&level->arena, &extras, sizeof extras);
    return item->extras != NULL;
}

bool gs_level_add_attractor(gs_level *level, const gs_attractor_def *def, gs_error *error)
{
    if (!gs_record_check(&gs_attractor_record, def, error))
        return false;
    const unsigned layers = (unsigned)def->solid << GS_LAYER_SOLIDS |
                            (unsigned)(def->range.max < GS_FOREVER) << GS_LAYER_PULLS;
    gs_item *item = gs_level_add(level, &def->shape, GS_ATTRACTOR, layers, error);
    if (!item)
        return false;
    item->range = def->range;
    item->factor = def->factor;
    item->priority = def->priority;
    item->material = def->material;
    item->inside = def->inside;
    item->starts_off = !def->enabled;
    for (size_t i = 0; i < def->disable.count; i++)
        if (!gs_features_named(def->shape.kind, def->disable.items[i], &item->disabled, error))
            return false;
    return ((!def->group || join_group(level, item, def->group)) && add_extras(level, item, def)) ||
           gs_fail_memory(error);
}

bool gs_level_add_obstacle(gs_level *level, const gs_obstacle_def *def, gs_error *error)
{
    if (!gs_record_check(&gs_obstacle_record, def, error))
        return false;
    gs_item *item = gs_level_add(level, &def->shape, GS_OBSTACLE, 1U << GS_LAYER_SOLIDS, error);
    if (item)
        item->material = def->material;
    return item != NULL;
}

bool gs_level_add_zone(gs_level *level, const gs_zone_def *def, gs_error *error)
{
    /* Only the list is kept; the item holds the shape. */
    gs_zone_def kept = {.attractors = def->attractors};
    if (!gs_record_check(&gs_zone_record, def, error) ||
        !gs_record_adopt(&gs_zone_record, &kept, &level->arena, error))
        return false;
    gs_item *item = gs_level_add(level, &def->shape, GS_ZONE, 1U << GS_LAYER_ZONES, error);
    if (!item)
        return false;
    const gs_zone zone = {
        .mode = def->mode,
        .trigger = def->trigger,
        .invert = def->invert,
        .tilted = !gs_is_zero(def->tilt),
        .tilt = gs_quat_from_euler(def->tilt),
        .names = {kept.attractors.items, kept.attractors.count},
    };
    item->zone = gs_arena_copy(&level->arena, &zone, sizeof zone);
    return item->zone || gs_fail_memory(error);
}
