/* Adding items to a level that is being built. */
#include "base/digest.h"
#include "base/memory.h"
#include "base/random.h"
#include "core/geometry/mesh.h"
#include "core/geometry/motion.h"
#include "core/level/items.h"
#include "core/level/names.h"

#include <string.h>

bool gs_level_note(gs_level *level, const gs_record *record, const void *def, gs_error *error)
{
    level->packed.count = 0;
    if (!gs_record_pack(record, def, &level->packed))
        return gs_fail_memory(error);
    level->fingerprint = gs_hash(gs_hash_text(level->fingerprint, record->noun),
                                 gs_digest(level->packed.items, level->packed.count));
    return true;
}

static bool add_mover(gs_level *level, gs_item *item, const gs_shape_def *def, gs_error *error)
{
    gs_mover mover = {.item = item->id};
    item->mover = (uint32_t)level->movers.count;
    /* No scenario key gives the frame, so packing leaves it out. */
    level->fingerprint =
        gs_hash(level->fingerprint, gs_digest(&def->motion.frame, sizeof(gs_quat)));
    return (gs_mover_make(&mover, def, &level->arena) && GS_PUSH(level->movers, mover)) ||
           gs_fail_memory(error);
}

/* realloc grows a large array without a second copy of it, but does not keep its alignment. */
static bool append_item(gs_level *level, const gs_item *item)
{
    enum { ALIGNMENT = _Alignof(gs_item) };
    if (level->items.count == level->items.capacity) {
        const size_t offset =
            level->item_memory ? (size_t)((char *)level->items.items - level->item_memory) : 0;
        const size_t capacity = 2 * level->items.count + 4;
        char *memory = gs_realloc(level->item_memory, capacity * sizeof *item + ALIGNMENT);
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
        level->fingerprint = gs_hash(level->fingerprint, def.mesh->digest);
    }
    const gs_pose pose = gs_shape_def_pose(&def);
    item->id = (uint32_t)level->items.count;
    item->shape = gs_shape_place(&def, &pose);
    item->name = gs_level_name(level, item->role, (gs_name){def.name, def.place}, item->id, error);
    return item->name && (!gs_motion_moves(&def.motion) || add_mover(level, item, &def, error)) &&
           (append_item(level, item) || gs_fail_memory(error));
}

gs_item *gs_level_add(gs_level *level, const gs_shape_def *def, gs_role role, unsigned layers,
                      gs_error *error)
{
    gs_item item = gs_bare_item(role, layers, def->place);
    return add_item(level, &item, *def, error) ? &level->items.items[item.id] : NULL;
}

static uint32_t level_word(void *level, gs_role role, const char *name)
{
    return gs_level_intern(level, role, name);
}

static bool join_group(gs_level *level, const gs_item *item)
{
    gs_group *group = &level->groups.items[item->group];
    return GS_PUSH(group->members, item->id) &&
           (gs_item_in(item, GS_LAYER_PULLS) || GS_PUSH(group->unranged, item->id));
}

/* Copies of an attractor share their extras, which then stay in the cache. */
static void share_extras(const gs_level *level, gs_item *item)
{
    const gs_item *last =
        level->items.count > 0 ? &level->items.items[level->items.count - 1] : NULL;
    if (item->role != GS_ATTRACTOR || !item->extras || !last || last->role != GS_ATTRACTOR ||
        !last->extras)
        return;
    const gs_pull_extras *own = item->extras;
    const gs_pull_extras *other = last->extras;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): they are to be the very same bits
    bool same = memcmp(own, other, offsetof(gs_pull_extras, factors)) == 0 &&
                own->adds == other->adds && own->factors.count == other->factors.count;
    for (size_t i = 0; same && i < own->factors.count; i++)
        same = own->factors.items[i].kind == other->factors.items[i].kind &&
               own->factors.items[i].factor == other->factors.items[i].factor;
    item->extras = same ? other : own;
}

bool gs_level_add_item(gs_level *level, gs_role role, const void *def, gs_error *error)
{
    if (!gs_item_check(role, def, error) ||
        !gs_level_note(level, gs_record_of_role(role), def, error))
        return false;
    gs_item item;
    if (!gs_item_make(&item, role, def, &(gs_item_maker){&level->arena, level_word, level}))
        return gs_fail_memory(error);
    share_extras(level, &item);
    return add_item(level, &item, *(const gs_shape_def *)def, error) &&
           (item.group == GS_NONE || join_group(level, &item) || gs_fail_memory(error));
}
