#include "core/level/sync.h"

#include "core/geometry/mesh.h"
#include "core/geometry/motion.h"
#include "core/level/movers.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static bool grow_zeroed(void *items_pointer, size_t count, size_t capacity, size_t item_size)
{
    char *items = NULL;
    if (!gs_grow_bulk(items_pointer, count, capacity, item_size))
        return false;
    memcpy(&items, items_pointer, sizeof items);
    memset(items + count * item_size, 0, (capacity - count) * item_size);
    return true;
}

/* The room to spare goes by what has been added, so that a large world does not double for one
 * coin, but is never so little that growing, which copies every slot, happens often. */
static bool fit(gs_scene *scene, size_t needed)
{
    if (needed <= scene->capacity)
        return true;
    const size_t own = scene->world_items;
    const size_t count = scene->capacity;
    const size_t capacity = needed + (needed - own) / 2 + own / 64 + 8;
    if (!gs_grow_bulk(&scene->added, scene->slots - own, capacity - own, sizeof *scene->added) ||
        !grow_zeroed(&scene->traits, count, capacity, sizeof *scene->traits) ||
        !grow_zeroed(&scene->statuses, count, capacity, sizeof *scene->statuses) ||
        !grow_zeroed(&scene->groups, count, capacity, sizeof *scene->groups))
        return false;
    scene->capacity = (uint32_t)capacity;
    return true;
}

uint32_t gs_sync_add_word(gs_scene *scene, gs_role role, const char *name)
{
    const size_t index = scene->level->names[role].count + scene->names[role].count;
    const char *kept = gs_arena_text(&scene->words, name);
    return kept && (role != GS_COUNTER || GS_PUSH(scene->counters, kept)) &&
                   (role != GS_GROUP ||
                    (fit(scene, index + 1) && GS_PUSH(scene->group_names, kept))) &&
                   gs_table_put(&scene->names[role], kept, (uint32_t)index)
               ? (uint32_t)index
               : GS_NONE;
}

static gs_added_item *added_at(const gs_scene *scene, uint32_t id)
{
    assert(id >= scene->world_items && id < scene->slots);
    return &scene->added[id - scene->world_items];
}

static const gs_entry *entry_at(const gs_scene *scene, uint32_t id)
{
    return gs_registry_entry(scene->block, &gs_level_state_in(scene->block)->items, id);
}

static const char *read_ids(const char *bytes, gs_arena *arena, gs_id_view *list)
{
    uint32_t count = 0;
    memcpy(&count, bytes, sizeof count);
    *list = (gs_id_view){gs_arena_copy(arena, bytes + sizeof count, count * sizeof count), count};
    return list->ids ? bytes + (1 + count) * sizeof count : NULL;
}

static bool find_mesh(const gs_scene *scene, gs_added_item *added, gs_shape_def *shape,
                      const char *bytes)
{
    uint32_t shared = GS_NONE;
    memcpy(&shared, bytes, sizeof shared);
    if (gs_shape_family(shape->kind) != GS_FAMILY_MESH)
        return true;
    if (shared == GS_NONE && !added->mesh)
        added->mesh = gs_mesh_of_def(shape, NULL);
    shape->mesh = shared == GS_NONE ? added->mesh : scene->level->meshes.items[shared];
    return shape->mesh != NULL;
}

static bool set_in_motion(gs_scene *scene, uint32_t id, const gs_shape_def *shape)
{
    gs_added_item *added = added_at(scene, id);
    gs_mover *mover = gs_arena_alloc(&added->arena, sizeof *mover);
    if (!mover || !gs_mover_make(mover, shape, &added->arena))
        return false;
    mover->item = id;
    mover->birth = entry_at(scene, id)->birth;
    added->item.mover = gs_scene_add_mover(scene, &added->item, mover);
    return added->item.mover != GS_NONE;
}

static uint32_t known_word(void *scene, gs_role role, const char *name)
{
    return gs_scene_find(scene, role, name);
}

static bool make_added(gs_scene *scene, uint32_t id, gs_arena *scratch)
{
    const gs_entry *entry = entry_at(scene, id);
    gs_added_item *added = added_at(scene, id);
    gs_item *item = &added->item;
    gs_item_def def;
    const char *rest = gs_record_unpack(gs_record_of_role(entry->role),
                                        gs_block_at(scene->block, entry->recipe), scratch, &def);
    /* The frame of a motion's keys is no key itself. */
    if (rest && def.shape.motion.keys.count > 0) {
        memcpy(&def.shape.motion.frame, rest, sizeof(gs_quat));
        rest += sizeof(gs_quat);
    }
    if (!rest || !find_mesh(scene, added, &def.shape, rest) ||
        !gs_item_make(item, entry->role, &def, &(gs_item_maker){&added->arena, known_word, scene}))
        return false;
    if (entry->role == GS_ZONE) {
        gs_zone *zone = (gs_zone *)item->zone;
        rest = read_ids(rest + sizeof(uint32_t), &added->arena, &zone->attractors);
        if (!rest || !read_ids(rest, &added->arena, &zone->groups))
            return false;
    }
    const gs_pose pose = gs_shape_def_pose(&def.shape);
    item->id = entry->id;
    item->shape = gs_shape_place(&def.shape, &pose);
    item->name = gs_arena_text(&added->arena, def.shape.name);
    return item->name &&
           (!gs_motion_moves(&def.shape.motion) || set_in_motion(scene, id, &def.shape));
}

static void count_in_layers(gs_scene *scene, const gs_item *item, bool counts)
{
    for (gs_layer layer = 0; layer < GS_LAYERS; layer++) {
        if (!gs_item_in(item, layer))
            continue;
        gs_layer_size *size = &scene->layers[layer];
        const double smallness = gs_box_smallness(gs_item_box(item, &item->shape, layer));
        size->count = counts ? size->count + 1 : size->count - 1;
        size->smallness = gs_max(size->smallness + (counts ? smallness : -smallness), 0);
    }
}

void gs_added_item_free(gs_added_item *added)
{
    gs_arena_free(&added->arena);
    gs_mesh_free(added->mesh);
    *added = (gs_added_item){0};
}

bool gs_sync_install(gs_scene *scene, uint32_t id, gs_mesh *mesh)
{
    if (!fit(scene, id + 1)) {
        gs_mesh_free(mesh);
        return false;
    }
    while (scene->slots <= id)
        scene->added[scene->slots++ - scene->world_items] = (gs_added_item){0};
    gs_added_item *added = added_at(scene, id);
    assert(!added->stamp);
    added->mesh = mesh;
    gs_arena scratch = {0};
    const bool made = make_added(scene, id, &scratch);
    gs_arena_free(&scratch);
    if (!made) {
        gs_added_item_free(added);
        return false;
    }
    scene->has_large_meshes |= added->mesh && added->mesh->triangle_count > GS_FEW_TRIANGLES;
    scene->has_surfaces |=
        added->item.role == GS_ZONE && gs_material_given(gs_item_material(&added->item));
    added->stamp = entry_at(scene, id)->stamp;
    count_in_layers(scene, &added->item, true);
    if (gs_scene_insert_leaves(scene, id))
        return true;
    gs_sync_uninstall(scene, id);
    return false;
}

void gs_sync_uninstall(gs_scene *scene, uint32_t id)
{
    gs_added_item *added = added_at(scene, id);
    gs_scene_remove_leaves(scene, id);
    count_in_layers(scene, &added->item, false);
    if (added->item.mover != GS_NONE) {
        scene->movers.items[added->item.mover].mover = NULL;
        scene->free_movers.items[scene->free_movers.count++] = added->item.mover;
    }
    scene->freed_meshes += added->mesh != NULL;
    gs_added_item_free(added);
    scene->statuses[id] = (gs_item_status){.touched = scene->statuses[id].touched};
}

static bool set_unranged(gs_scene *scene, uint32_t id, bool member)
{
    gs_ids *list = &scene->unranged;
    uint32_t *place = &scene->statuses[id].unranged;
    if (member && !*place) {
        if (!GS_PUSH(*list, id))
            return false;
        *place = (uint32_t)list->count;
    } else if (!member && *place) {
        const uint32_t last = list->items[--list->count];
        list->items[*place - 1] = last;
        scene->statuses[last].unranged = *place;
        *place = 0;
    }
    return true;
}

/* The level has sorted its attractors without a range by whether zones list them, and has summed up
 * their groups. An edit can make either untrue. */
static bool stands_apart(const gs_scene *scene, uint32_t id, bool listed)
{
    const gs_item *item = gs_scene_item(scene, id);
    return item->role == GS_ATTRACTOR && !gs_item_in(item, GS_LAYER_PULLS) &&
           (id >= scene->world_items || listed != gs_level_lists(scene->level, item) ||
            (item->group != GS_NONE && scene->groups[item->group].added > 0));
}

bool gs_sync_traits(gs_scene *scene, uint32_t id)
{
    gs_item_status *status = &scene->statuses[id];
    if (!status->touched && !GS_PUSH(scene->touched, id))
        return false;
    status->touched = true;
    const gs_item *item = gs_scene_item(scene, id);
    const bool added = id >= scene->world_items;
    const bool listed = gs_scene_lists(scene, id);
    const bool apart = !status->removed && stands_apart(scene, id, listed);
    const bool off = status->removed || status->switched != item->starts_off;
    /* An added one is not told when a zone comes to list its group. */
    const bool may_be_listed = listed || (added && item->group != GS_NONE);
    scene->traits[id] =
        (uint16_t)(gs_item_traits(item, off, may_be_listed) | (added ? GS_TRAIT_ADDED : 0U) |
                   (status->removed ? GS_TRAIT_ABSENT : 0U) | (apart ? GS_TRAIT_APART : 0U));
    return set_unranged(scene, id, apart);
}

static bool refresh_members(gs_scene *scene, uint32_t group, bool only_unranged)
{
    if (group >= scene->level->groups.count)
        return true;
    const gs_group *own = &scene->level->groups.items[group];
    const gs_ids *members = only_unranged ? &own->unranged : &own->members;
    for (size_t i = 0; i < members->count; i++)
        if (!gs_sync_traits(scene, members->items[i]))
            return false;
    return true;
}

/* Whether a count that was `before` has gone to zero or from it. */
static bool crosses_zero(int64_t before, int sign)
{
    return before == (sign < 0);
}

static bool list_through(gs_scene *scene, const gs_zone *zone, int sign)
{
    const gs_registry *items = &gs_level_state_in(scene->block)->items;
    const gs_level *level = scene->level;
    bool done = true;
    for (size_t i = 0; done && i < zone->attractors.count; i++) {
        const uint32_t id = gs_registry_slot(scene->block, items, zone->attractors.ids[i]);
        if (id != GS_NONE)
            scene->statuses[id].listings += sign;
        done = id == GS_NONE || gs_sync_traits(scene, id);
    }
    for (size_t i = 0; done && i < zone->groups.count; i++) {
        const uint32_t group = zone->groups.ids[i];
        const int64_t own = group < level->groups.count ? level->groups.items[group].listings : 0;
        const int64_t before = own + scene->groups[group].listings;
        scene->groups[group].listings += sign;
        done = !crosses_zero(before, sign) || refresh_members(scene, group, false);
    }
    return done;
}

bool gs_sync_register(gs_scene *scene, uint32_t id, int sign)
{
    const gs_item *item = gs_scene_item(scene, id);
    scene->statuses[id].removed = sign < 0;
    if (!gs_sync_traits(scene, id))
        return false;
    if (item->role == GS_ZONE && item->zone->mode != GS_ZONE_SUBTRACT &&
        !list_through(scene, item->zone, sign))
        return false;
    if (id < scene->world_items)
        return true;
    if (sign < 0)
        gs_table_remove(&scene->names[item->role], item->name);
    else if (!gs_table_put(&scene->names[item->role], item->name, id) ||
             !gs_rule_digest_add(&scene->rules, gs_item_rules(item), &scene->words))
        return false;
    if (item->group == GS_NONE)
        return true;
    const uint32_t before = scene->groups[item->group].added;
    scene->groups[item->group].added += (uint32_t)sign;
    return !crosses_zero(before, sign) || refresh_members(scene, item->group, true);
}

/* Leaves the added items installed, but not registered. */
static void forget_edits(gs_scene *scene)
{
    const size_t groups = scene->level->groups.count + scene->group_names.count;
    if (scene->touched.count > 0)
        memset(scene->groups, 0, groups * sizeof *scene->groups);
    for (size_t i = 0; i < scene->touched.count; i++) {
        const uint32_t id = scene->touched.items[i];
        scene->statuses[id] = (gs_item_status){0};
        scene->traits[id] = id < scene->world_items ? scene->level->traits[id] : 0;
    }
    scene->touched.count = scene->unranged.count = scene->group_names.count = 0;
    scene->counters.count = 0;
    gs_rule_digest_clear(&scene->rules);
    for (gs_role role = 0; role < GS_ROLES; role++)
        gs_table_clear(&scene->names[role]);
    gs_arena_reset(&scene->words);
}

static bool intern_words(gs_scene *scene, const gs_block_array *words)
{
    const char *word = gs_block_at(scene->block, words->items);
    for (const char *end = word + words->count; word < end; word += strlen(word) + 1)
        if (gs_sync_add_word(scene, (gs_role)word[0], word + 1) == GS_NONE)
            return false;
    return true;
}

/* An item that the scene has already is kept, with its mesh and its leaves. */
static bool match_entries(gs_scene *scene, uint32_t slots)
{
    for (uint32_t id = scene->world_items; id < slots || id < scene->slots; id++) {
        const uint64_t has = id < scene->slots ? added_at(scene, id)->stamp : 0;
        const uint64_t wanted = id < slots ? entry_at(scene, id)->stamp : 0;
        if (has && has != wanted)
            gs_sync_uninstall(scene, id);
        if (wanted && has != wanted && !gs_sync_install(scene, id, NULL))
            return false;
    }
    return true;
}

static bool apply_entries(gs_scene *scene, uint32_t slots)
{
    bool done = true;
    for (uint32_t id = scene->world_items; done && id < slots; id++) {
        const gs_slot_use use = entry_at(scene, id)->use;
        if (use == GS_SLOT_REMOVED)
            scene->statuses[id].removed = true;
        done = use == GS_SLOT_FREE ||
               (use == GS_SLOT_LIVE ? gs_sync_register(scene, id, 1) : gs_sync_traits(scene, id));
    }
    return done;
}

static bool apply_changes(gs_scene *scene, const gs_block_array *array)
{
    const gs_item_change *changes = gs_block_at(scene->block, array->items);
    bool done = true;
    for (uint32_t i = 0; done && i < array->count; i++) {
        const uint32_t id = changes[i].slot;
        scene->statuses[id].change = i + 1;
        scene->statuses[id].switched = changes[i].off != gs_scene_item(scene, id)->starts_off;
        done = changes[i].removed ? gs_sync_register(scene, id, -1) : gs_sync_traits(scene, id);
    }
    return done;
}

bool gs_scene_sync(gs_scene *scene)
{
    const gs_level_state *state = gs_level_state_in(scene->block);
    if (scene->stamp == state->stamp)
        return true;
    const uint32_t slots = gs_registry_slots(&state->items);
    forget_edits(scene);
    gs_scene_start_epoch(scene);
    const bool done = intern_words(scene, &state->words) && match_entries(scene, slots) &&
                      apply_entries(scene, slots) && apply_changes(scene, &state->changes);
    scene->stamp = done ? state->stamp : GS_STAMP_OF_NO_STATE;
    return done;
}
