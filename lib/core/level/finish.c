/* Finishing a level once all its items are known. */
#include "core/level/level.h"

#include "base/memory.h"
#include "core/geometry/mesh.h"
#include "core/level/cluster_fit.h"
#include "core/level/names.h"
#include "core/schema/rules.h"

/* A name may be both an attractor and a group, and then lists both. */
static bool resolve_zone(gs_level *level, gs_zone *zone, gs_error *error)
{
    const gs_role roles[] = {GS_ATTRACTOR, GS_GROUP};
    gs_id_view *lists[] = {&zone->attractors, &zone->groups};
    for (int list = 0; list < 2; list++) {
        uint32_t *ids = gs_arena_alloc(&level->arena, zone->names.count * sizeof *ids);
        if (!ids)
            return gs_fail_memory(error);
        size_t count = 0;
        for (size_t i = 0; i < zone->names.count; i++) {
            const gs_name name = zone->names.items[i];
            gs_target target;
            if (!gs_level_resolve(level, GS_ROLE(GS_ATTRACTOR) | GS_ROLE(GS_GROUP), name, &target,
                                  error))
                return false;
            ids[count] = gs_table_get(&level->names[roles[list]], name.text);
            count += ids[count] != GS_NONE;
        }
        gs_ids_sort(ids, count);
        *lists[list] = (gs_id_view){ids, count};
    }
    return true;
}

static bool diverts(const gs_item *item)
{
    return item->role == GS_GOAL || gs_entry_effect_of(gs_item_rules(item)) != GS_STAYS;
}

static bool resolve_zones(gs_level *level, gs_error *error)
{
    gs_item *items = level->items.items;
    for (size_t id = 0; id < level->items.count; id++) {
        if (diverts(&items[id]) && !GS_PUSH(level->diversions, (uint32_t)id))
            return gs_fail_memory(error);
        if (items[id].role != GS_ZONE)
            continue;
        gs_zone *zone = (gs_zone *)items[id].zone;
        if (!resolve_zone(level, zone, error))
            return false;
        if (!gs_rule_digest_add(&level->rules, zone->rules, &level->arena))
            return gs_fail_memory(error);
        level->has_surfaces |= gs_material_given(gs_item_material(&items[id]));
        if (zone->mode == GS_ZONE_SUBTRACT)
            continue;
        for (size_t i = 0; i < zone->attractors.count; i++)
            items[zone->attractors.ids[i]].listings++;
        for (size_t i = 0; i < zone->groups.count; i++)
            level->groups.items[zone->groups.ids[i]].listings++;
    }
    return true;
}

static bool index_layer(gs_level *level, gs_layer which, gs_index_entry *entries)
{
    gs_layer_index *layer = &level->layers[which];
    size_t fixed = 0;
    for (uint32_t id = 0; id < level->items.count; id++) {
        const gs_item *item = &level->items.items[id];
        if (!gs_item_in(item, which))
            continue;
        const gs_box box = gs_item_box(item, &item->shape, which);
        layer->size.count++;
        layer->size.smallness += gs_box_smallness(box);
        if (item->mover == GS_NONE)
            entries[fixed++] = gs_index_entry_of(box, id);
    }
    return gs_index_build(&layer->index, entries, fixed);
}

unsigned gs_item_traits(const gs_item *item, bool off, bool listed)
{
    const bool limited = item->disabled || item->inside != GS_INSIDE_ATTRACT || item->factor == 0;
    const gs_pull_extras *extras = item->role == GS_ATTRACTOR ? item->extras : NULL;
    return 1U << item->shape.family | (limited ? GS_TRAIT_LIMITED : 0U) |
           (extras ? GS_TRAIT_EXTRAS : 0U) |
           (extras && extras->factors.count > 0 ? GS_TRAIT_BY_KIND : 0U) |
           (item->group != GS_NONE || item->priority ? GS_TRAIT_RANKED : 0U) |
           (gs_item_adds(item) ? GS_TRAIT_ADDS : 0U) | (listed || off ? GS_TRAIT_CONDITIONAL : 0U) |
           (item->mover != GS_NONE ? GS_TRAIT_MOVES : 0U) | (off ? GS_TRAIT_OFF : 0U) |
           (item->in_cluster ? GS_TRAIT_IN_CLUSTER : 0U) |
           (off && item->role != GS_ATTRACTOR ? GS_TRAIT_ABSENT : 0U);
}

static bool note_traits(gs_level *level)
{
    level->traits = gs_calloc(level->items.count + 1, sizeof *level->traits);
    for (size_t id = 0; level->traits && id < level->items.count; id++) {
        const gs_item *item = &level->items.items[id];
        level->traits[id] =
            (uint16_t)gs_item_traits(item, item->starts_off, gs_level_lists(level, item));
    }
    return level->traits != NULL;
}

bool gs_level_finish(gs_level *level, gs_error *error)
{
    gs_index_entry *entries = gs_malloc((level->items.count + 1) * sizeof *entries);
    bool done = entries ? resolve_zones(level, error) : gs_fail_memory(error);
    done =
        done && ((gs_level_gather_clusters(level) && note_traits(level)) || gs_fail_memory(error));
    for (gs_layer layer = 0; done && layer < GS_LAYERS; layer++)
        done = index_layer(level, layer, entries) || gs_fail_memory(error);
    gs_free(entries);
    return done;
}

void gs_level_free(gs_level *level)
{
    for (size_t i = 0; i < level->groups.count; i++) {
        gs_free(level->groups.items[i].members.items);
        gs_free(level->groups.items[i].unranged.items);
        gs_free(level->groups.items[i].loose.items);
    }
    for (size_t i = 0; i < level->meshes.count; i++)
        gs_mesh_free(level->meshes.items[i]);
    for (gs_role role = 0; role < GS_ROLES; role++)
        gs_table_free(&level->names[role]);
    for (gs_layer layer = 0; layer < GS_LAYERS; layer++)
        gs_index_free(&level->layers[layer].index);
    gs_rule_digest_free(&level->rules);
    gs_free(level->diversions.items);
    gs_free((void *)level->counters.items);
    gs_table_free(&level->written_meshes);
    gs_free(level->everywhere.items);
    for (size_t i = 0; i < level->clusters.count; i++)
        gs_pull_cluster_free(&level->clusters.items[i]);
    gs_free(level->clusters.items);
    gs_free(level->traits);
    gs_free(level->packed.items);
    gs_free(level->meshes.items);
    gs_free(level->groups.items);
    gs_free(level->movers.items);
    gs_free(level->item_memory);
    gs_arena_free(&level->arena);
}
