#include "core/level/edits.h"

#include "base/digest.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "core/geometry/mesh.h"
#include "core/level/movers.h"
#include "core/level/names.h"
#include "core/level/sync.h"

#include <assert.h>
#include <string.h>

typedef enum { CHANGED, REMOVED, FREED, SWITCHED_OFF, SWITCHED_ON, STARTED, PRETENDED } edit;

static gs_level_state *state_of(const gs_scene *scene)
{
    return gs_level_state_in(scene->block);
}

void gs_scene_stamp_edit(gs_scene *scene, uint64_t digest)
{
    /* The two differ in a frozen trial that pretends, and must go on differing. */
    scene->stamp = gs_hash(scene->stamp, digest) | 1;
    state_of(scene)->stamp = gs_hash(state_of(scene)->stamp, digest) | 1;
}

static void stamp(gs_scene *scene, edit what, uint32_t id)
{
    gs_scene_stamp_edit(scene, gs_hash(what, id));
}

uint32_t gs_scene_intern(gs_scene *scene, gs_role role, const char *name)
{
    const uint32_t known = gs_scene_find(scene, role, name);
    if (known != GS_NONE)
        return known;
    gs_scene_stamp_edit(scene, gs_hash_text(role, name));
    gs_block_array *words =
        gs_block_extend(scene->block, &state_of(scene)->words, &(char){(char)role}, 1, 1);
    return words && gs_block_extend(scene->block, words, name, strlen(name) + 1, 1)
               ? gs_sync_add_word(scene, role, name)
               : GS_NONE;
}

static bool put_id(gs_bytes *bytes, uint32_t id)
{
    return gs_bytes_append(bytes, &id, sizeof id);
}

/* A name may be both an attractor and a group, and then lists both. */
static bool put_listed(const gs_scene *scene, const gs_zone_def *zone, gs_role role,
                       gs_bytes *bytes)
{
    gs_ids ids = {0};
    bool done = GS_RESERVE(ids, zone->attractors.count);
    for (size_t i = 0; done && i < zone->attractors.count; i++) {
        const uint32_t found = gs_scene_find(scene, role, zone->attractors.items[i].text);
        if (found != GS_NONE)
            ids.items[ids.count++] = role == GS_GROUP ? found : gs_scene_public_id(scene, found);
    }
    gs_ids_sort(ids.items, ids.count);
    done = done && put_id(bytes, (uint32_t)ids.count) &&
           gs_bytes_append(bytes, ids.items, ids.count * sizeof *ids.items);
    gs_free(ids.items);
    return done;
}

static bool write_recipe(const gs_scene *scene, gs_role role, const gs_item_def *def,
                         gs_bytes *bytes)
{
    bytes->count = 0;
    return gs_record_pack(gs_record_of_role(role), def, bytes) &&
           (def->shape.motion.keys.count == 0 ||
            gs_bytes_append(bytes, &def->shape.motion.frame, sizeof(gs_quat))) &&
           put_id(bytes, gs_def_shares_mesh(&def->shape) ? def->shape.mesh->place : GS_NONE) &&
           (role != GS_ZONE || (put_listed(scene, &def->zone, GS_ATTRACTOR, bytes) &&
                                put_listed(scene, &def->zone, GS_GROUP, bytes)));
}

static bool intern_words(gs_scene *scene, const gs_attractor_def *def)
{
    bool done = !def->group || gs_scene_intern(scene, GS_GROUP, def->group) != GS_NONE;
    for (size_t i = 0; done && i < def->kind_factors.count; i++) {
        const char *kind = def->kind_factors.items[i].name.text;
        done = strcmp(kind, "default") == 0 || gs_scene_intern(scene, GS_KIND, kind) != GS_NONE;
    }
    return done;
}

static bool check_references(const gs_scene *scene, gs_role role, const gs_item_def *def,
                             gs_error *error)
{
    const gs_level *level = scene->level;
    const gs_mesh *mesh = def->shape.mesh;
    if (gs_def_shares_mesh(&def->shape) &&
        (mesh->place >= level->meshes.count || level->meshes.items[mesh->place] != mesh))
        return gs_fail(error, def->shape.place, "the mesh belongs to another world");
    for (size_t i = 0; role == GS_ZONE && i < def->zone.attractors.count; i++) {
        const gs_name name = def->zone.attractors.items[i];
        if (gs_scene_find(scene, GS_ATTRACTOR, name.text) == GS_NONE &&
            gs_scene_find(scene, GS_GROUP, name.text) == GS_NONE)
            return gs_fail_unknown_name(level, GS_ROLE(GS_ATTRACTOR) | GS_ROLE(GS_GROUP), name,
                                        error);
    }
    return true;
}

static bool name_is_taken(const void *scene, gs_role role, const char *name)
{
    return gs_scene_find(scene, role, name) != GS_NONE;
}

static uint32_t new_word(void *scene, gs_role role, const char *name)
{
    return gs_scene_intern(scene, role, name);
}

static uint32_t enter(gs_scene *scene, gs_role role, const gs_item_def *def, gs_bytes *recipe)
{
    if ((role == GS_ATTRACTOR && !intern_words(scene, &def->attractor)) ||
        (role == GS_ZONE &&
         !gs_make_counters(&def->zone.rules, &(gs_item_maker){NULL, new_word, scene})) ||
        !write_recipe(scene, role, def, recipe) || recipe->count > UINT32_MAX)
        return GS_NONE;
    /* The same recipe, added at another time, moves differently. */
    gs_scene_stamp_edit(scene, gs_hash(gs_digest(recipe->items, recipe->count) + role,
                                       gs_digest(&scene->time, sizeof scene->time)));
    const gs_entry entry = {scene->stamp, scene->time, .role = role,
                            .recipe_size = (uint32_t)recipe->count};
    return gs_registry_add(scene->block, &state_of(scene)->items, entry, recipe->items);
}

uint32_t gs_scene_add(gs_scene *scene, gs_role role, const void *given, gs_bytes *scratch,
                      gs_error *error)
{
    const gs_registry *items = &state_of(scene)->items;
    const uint32_t public_id = gs_registry_next_id(scene->block, items);
    gs_item_def def;
    memcpy(&def, given, gs_record_of_role(role)->size);
    const gs_place place = def.shape.place;
    gs_new_name name = {role, {def.shape.name, place}, public_id, name_is_taken, scene};
    if (!gs_item_check(role, &def, error) || !check_references(scene, role, &def, error) ||
        !(def.shape.name = gs_choose_name(&name, error)))
        return GS_NONE;
    if (public_id == GS_NONE || items->first + items->taken >= GS_MAX_ITEMS) {
        gs_error_set(error, GS_BAD_INPUT, place, NULL,
                     "a level may have at most %d shapes at once, and %u in all", GS_MAX_ITEMS,
                     GS_NONE);
        return GS_NONE;
    }
    gs_mesh *mesh = NULL;
    if (gs_shape_family(def.shape.kind) == GS_FAMILY_MESH && !gs_def_shares_mesh(&def.shape) &&
        !(mesh = gs_mesh_of_def(&def.shape, error))) {
        gs_fail_within(error, place);
        return GS_NONE;
    }
    const uint32_t id = enter(scene, role, &def, scratch);
    if (id == GS_NONE)
        gs_mesh_free(mesh);
    else if (gs_sync_install(scene, id, mesh) && gs_sync_register(scene, id, 1))
        return id;
    gs_fail_memory(error);
    return GS_NONE;
}

bool gs_scene_add_fence(gs_scene *scene, const gs_shape *shape, gs_bytes *scratch)
{
    gs_obstacle_def def = gs_default_obstacle(GS_SPHERE);
    def.shape.radius = 1;
    gs_error error;
    const uint32_t id = gs_scene_add(scene, GS_OBSTACLE, &def, scratch, &error);
    if (id == GS_NONE)
        return false;
    gs_added_item *added = &scene->added[id - scene->world_items];
    gs_scene_remove_leaves(scene, id);
    added->item.shape = *shape;
    added->item.is_fence = true;
    /* The stamp goes by its shape alone, so that cached meshes serve wherever it is added again. */
    const gs_shape known = {shape->size, shape->rounding, shape->position, shape->axes,
                            .kind = shape->kind};
    const uint64_t core = shape->family == GS_FAMILY_MESH
                              ? shape->mesh->digest
                              : gs_digest(&shape->dome, sizeof shape->dome);
    added->stamp = gs_hash(gs_digest(&known, sizeof known), core) | 1;
    return gs_scene_insert_leaves(scene, id);
}

/* NULL when memory runs out. */
static gs_item_change *change_for(gs_scene *scene, uint32_t id)
{
    if (!scene->statuses[id].change) {
        const gs_item *item = gs_scene_item(scene, id);
        const gs_item_change change = {gs_item_material(item), GS_FOREVER, id,
                                       .off = item->starts_off};
        stamp(scene, CHANGED, id);
        const gs_block_array *changes =
            gs_block_extend(scene->block, &state_of(scene)->changes, &change, 1, sizeof change);
        if (!changes || !gs_sync_traits(scene, id))
            return NULL;
        scene->statuses[id].change = changes->count;
    }
    return gs_scene_change(scene, id);
}

static void drop_change(gs_scene *scene, uint32_t id)
{
    gs_item_change *change = gs_scene_change(scene, id);
    if (!change)
        return;
    gs_block_array *array = &state_of(scene)->changes;
    gs_block_release(scene->block, change->drive, sizeof(gs_driving));
    *change = ((gs_item_change *)gs_block_at(scene->block, array->items))[--array->count];
    scene->statuses[change->slot].change = scene->statuses[id].change;
}

static void free_slot(gs_scene *scene, uint32_t id)
{
    stamp(scene, FREED, id);
    drop_change(scene, id);
    gs_sync_uninstall(scene, id);
    gs_registry_free(scene->block, &state_of(scene)->items, id);
}

bool gs_scene_remove(gs_scene *scene, uint32_t id)
{
    stamp(scene, REMOVED, id);
    if (!gs_sync_register(scene, id, -1))
        return false;
    if (id >= scene->world_items) {
        if (gs_registry_remove(scene->block, &state_of(scene)->items, id))
            free_slot(scene, id);
        return true;
    }
    gs_item_change *change = change_for(scene, id);
    if (change)
        change->removed = true;
    return change != NULL;
}

void gs_scene_start_tick(gs_scene *scene)
{
    gs_registry *items = &state_of(scene)->items;
    for (uint32_t id; (id = gs_registry_take_retired(scene->block, items)) != GS_NONE;)
        free_slot(scene, id);
    gs_registry_start_tick(items);
}

static bool show_switched(gs_scene *scene, uint32_t id, bool enabled)
{
    scene->statuses[id].switched = enabled == gs_scene_item(scene, id)->starts_off;
    return gs_sync_traits(scene, id);
}

bool gs_scene_switch(gs_scene *scene, uint32_t id, bool enabled)
{
    if (!gs_scene_has(scene, id) || gs_scene_enabled(scene, id) == enabled)
        return true;
    gs_item_change *change = change_for(scene, id);
    if (!change)
        return false;
    change->off = !enabled;
    stamp(scene, enabled ? SWITCHED_ON : SWITCHED_OFF, id);
    return show_switched(scene, id, enabled);
}

bool gs_scene_pretend(gs_scene *scene, uint32_t id, bool enabled)
{
    scene->stamp = gs_hash(gs_hash(scene->stamp, PRETENDED + enabled), id) | 1;
    return show_switched(scene, id, enabled);
}

bool gs_scene_start_motion(gs_scene *scene, uint32_t id)
{
    gs_item_change *change = change_for(scene, id);
    if (!change)
        return false;
    change->start = scene->time;
    gs_scene_stamp_edit(scene,
                        gs_hash(gs_hash(STARTED, id), gs_digest(&scene->time, sizeof scene->time)));
    return true;
}

bool gs_scene_pretend_start(gs_scene *scene, uint32_t id, double time)
{
    scene->stamp = gs_hash(gs_hash(scene->stamp, gs_digest(&time, sizeof time)), id) | 1;
    scene->statuses[id].pretends_start = true;
    scene->movers.items[gs_scene_item(scene, id)->mover].pretended_start = time;
    return gs_sync_traits(scene, id);
}

bool gs_scene_set_material(gs_scene *scene, uint32_t id, const gs_material *material)
{
    gs_item_change *change = change_for(scene, id);
    if (change)
        change->material = *material;
    return change != NULL;
}

gs_driving *gs_scene_drive(gs_scene *scene, uint32_t id)
{
    const gs_item_change *change = change_for(scene, id);
    if (!change || change->drive)
        return change ? gs_block_at(scene->block, change->drive) : NULL;
    const gs_ref piece = gs_block_alloc(scene->block, sizeof(gs_driving));
    if (!piece)
        return NULL;
    gs_scene_change(scene, id)->drive = piece;
    gs_driving *drive = gs_block_at(scene->block, piece);
    drive->before = drive->pose = gs_scene_mover(scene, id)->pose;
    return drive;
}
