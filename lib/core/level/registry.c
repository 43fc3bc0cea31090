/* An id is only given out if its cell is empty, so the table has no collisions. */
#include "core/level/registry.h"

#include <assert.h>
#include <string.h>

static gs_entry *entry_at(const gs_block *block, const gs_registry *registry, uint32_t place)
{
    return gs_registry_entry(block, registry, registry->first + place - 1);
}

static uint32_t *cell_of(const gs_block *block, const gs_registry *registry, uint32_t id)
{
    return (uint32_t *)gs_block_at(block, registry->cells.items) +
           (id & (registry->cells.count - 1));
}

uint32_t gs_registry_slot(const gs_block *block, const gs_registry *registry, uint32_t id)
{
    if (id < registry->first)
        return id;
    const uint32_t place = registry->taken > 0 ? *cell_of(block, registry, id) : 0;
    return place && entry_at(block, registry, place)->id == id ? registry->first + place - 1
                                                               : GS_NONE;
}

uint32_t gs_registry_next_id(const gs_block *block, const gs_registry *registry)
{
    uint32_t id = registry->next_id;
    while (id != GS_NONE && registry->taken > 0 && *cell_of(block, registry, id))
        id++;
    return id;
}

/* Ids in different cells are still so among twice as many. */
static void double_cells(const gs_block *block, gs_registry *registry, uint32_t count)
{
    registry->cells.count = count;
    memset(gs_block_at(block, registry->cells.items), 0, count * sizeof(uint32_t));
    for (uint32_t place = 1; place <= registry->entries.count; place++) {
        const gs_entry *entry = entry_at(block, registry, place);
        if (entry->use != GS_SLOT_FREE)
            *cell_of(block, registry, entry->id) = place;
    }
}

/* Returns where the registry then is, or NULL. */
static gs_registry *make_room(gs_block *block, gs_registry *registry)
{
    const size_t offset = (size_t)((char *)registry - block->bytes);
    const uint32_t cells = registry->cells.count > 0 ? 2 * registry->cells.count : 4;
    const bool crowded = 2 * registry->taken >= registry->cells.count;
    if (crowded && !gs_block_reserve(block, &registry->cells, cells, sizeof(uint32_t)))
        return NULL;
    registry = (gs_registry *)(block->bytes + offset);
    if (crowded)
        double_cells(block, registry, cells);
    if (!gs_block_reserve(block, &registry->entries, registry->taken + 1, sizeof(gs_entry)))
        return NULL;
    return (gs_registry *)(block->bytes + offset);
}

uint32_t gs_registry_add(gs_block *block, gs_registry *registry, gs_entry entry, const void *recipe)
{
    const size_t offset = (size_t)((char *)registry - block->bytes);
    entry.id = gs_registry_next_id(block, registry);
    assert(entry.id != GS_NONE);
    entry.recipe = gs_block_alloc(block, entry.recipe_size);
    registry = entry.recipe ? make_room(block, (gs_registry *)(block->bytes + offset)) : NULL;
    if (!registry)
        return GS_NONE;
    memcpy(gs_block_at(block, entry.recipe), recipe, entry.recipe_size);
    const uint32_t place = registry->free ? registry->free : ++registry->entries.count;
    if (registry->free)
        registry->free = entry_at(block, registry, place)->next;
    entry.use = GS_SLOT_LIVE;
    entry.era = registry->era;
    *entry_at(block, registry, place) = entry;
    *cell_of(block, registry, entry.id) = place;
    registry->next_id = entry.id + 1;
    registry->taken++;
    return registry->first + place - 1;
}

bool gs_registry_remove(const gs_block *block, gs_registry *registry, uint32_t slot)
{
    gs_entry *entry = gs_registry_entry(block, registry, slot);
    assert(entry->use == GS_SLOT_LIVE);
    entry->use = GS_SLOT_REMOVED;
    if (entry->era == registry->era)
        return true;
    entry->next = registry->removed;
    registry->removed = slot - registry->first + 1;
    return false;
}

uint32_t gs_registry_take_retired(const gs_block *block, gs_registry *registry)
{
    const uint32_t place = registry->retired;
    if (!place)
        return GS_NONE;
    registry->retired = entry_at(block, registry, place)->next;
    return registry->first + place - 1;
}

void gs_registry_free(gs_block *block, gs_registry *registry, uint32_t slot)
{
    gs_entry *entry = gs_registry_entry(block, registry, slot);
    assert(entry->use == GS_SLOT_REMOVED);
    gs_block_release(block, entry->recipe, entry->recipe_size);
    *cell_of(block, registry, entry->id) = 0;
    *entry = (gs_entry){.next = registry->free};
    registry->free = slot - registry->first + 1;
    registry->taken--;
}

void gs_registry_start_tick(gs_registry *registry)
{
    assert(!registry->retired);
    registry->retired = registry->removed;
    registry->removed = 0;
    registry->era++;
}
