#include "core/level/scene.h"

#include "base/memory.h"
#include "core/geometry/mesh.h"
#include "core/level/movers.h"
#include "core/level/sync.h"

#include <string.h>

bool gs_scene_init(gs_scene *scene, const gs_level *level, gs_block *block)
{
    const uint32_t count = (uint32_t)level->items.count;
    *scene = (gs_scene){.level = level,
                        .block = block,
                        .world_items = count,
                        .slots = count,
                        .capacity = count,
                        .traits = gs_alloc_bulk(count + 1, sizeof *scene->traits),
                        .statuses = gs_alloc_bulk(count + 1, sizeof *scene->statuses),
                        .groups = gs_alloc_bulk(count + 1, sizeof *scene->groups),
                        .entries = gs_malloc((level->movers.count + 1) * sizeof *scene->entries)};
    if (!scene->traits || !scene->statuses || !scene->groups || !scene->entries)
        return false;
    memcpy(scene->traits, level->traits, count * sizeof *scene->traits);
    scene->has_surfaces = level->has_surfaces;
    scene->has_large_meshes = level->triangles > GS_FEW_TRIANGLES;
    for (gs_layer layer = 0; layer < GS_LAYERS; layer++)
        scene->layers[layer] = level->layers[layer].size;
    for (size_t i = 0; i < level->movers.count; i++) {
        const gs_mover *mover = &level->movers.items[i];
        if (gs_scene_add_mover(scene, gs_scene_item(scene, mover->item), mover) == GS_NONE)
            return false;
    }
    return gs_scene_index_movers(scene) && gs_scene_open_clusters(scene);
}

void gs_scene_free(gs_scene *scene)
{
    for (uint32_t id = scene->world_items; id < scene->slots; id++)
        gs_added_item_free(&scene->added[id - scene->world_items]);
    for (gs_layer layer = 0; layer < GS_LAYERS; layer++) {
        gs_index_free(&scene->moving[layer]);
        gs_tree_free(&scene->trees[layer]);
    }
    for (gs_role role = 0; role < GS_ROLES; role++)
        gs_table_free(&scene->names[role]);
    gs_scene_free_clusters(scene);
    gs_arena_free(&scene->words);
    gs_free((void *)scene->group_names.items);
    gs_free((void *)scene->counters.items);
    gs_rule_digest_free(&scene->rules);
    gs_free(scene->entries);
    gs_free(scene->eager.items);
    gs_free(scene->free_movers.items);
    gs_free_bulk(scene->movers.items);
    gs_free(scene->unranged.items);
    gs_free(scene->touched.items);
    gs_free_bulk(scene->groups);
    gs_free_bulk(scene->statuses);
    gs_free_bulk(scene->traits);
    gs_free_bulk(scene->added);
}

bool gs_scene_lists(const gs_scene *scene, uint32_t id)
{
    const gs_item *item = gs_scene_item(scene, id);
    const gs_level *level = scene->level;
    if (scene->touched.count == 0)
        return gs_level_lists(level, item);
    int64_t listings = (int64_t)item->listings + scene->statuses[id].listings;
    if (item->group != GS_NONE)
        listings += scene->groups[item->group].listings;
    if (item->group < level->groups.count)
        listings += level->groups.items[item->group].listings;
    return listings > 0;
}

uint32_t gs_scene_slot(const gs_scene *scene, uint32_t public_id)
{
    const uint32_t slot =
        scene->block
            ? gs_registry_slot(scene->block, &gs_level_state_in(scene->block)->items, public_id)
            : public_id;
    return gs_scene_has(scene, slot) ? slot : GS_NONE;
}

uint32_t gs_scene_find(const gs_scene *scene, gs_role role, const char *name)
{
    const uint32_t own = gs_table_get(&scene->level->names[role], name);
    const bool stands = own != GS_NONE && (role > GS_CAMERA_ZONE || gs_scene_has(scene, own));
    return stands ? own : gs_table_get(&scene->names[role], name);
}

const char *gs_scene_group_name(const gs_scene *scene, uint32_t group)
{
    const size_t own = scene->level->groups.count;
    return group < own ? scene->level->groups.items[group].name
                       : scene->group_names.items[group - own];
}
