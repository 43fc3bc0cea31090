/* What has been added to a run, of one sort: items or bodies. It lies in the run's block.
 *
 * Inside the library a thing is known by its slot, which is used again after it has gone. Users
 * know it by an id, which never is. The world's own things come first, and their ids are their
 * slots.
 *
 * What is removed keeps its slot through the next tick, so that those who remember it can let go,
 * and that tick's events can name it. */
#ifndef GS_CORE_LEVEL_REGISTRY_H
#define GS_CORE_LEVEL_REGISTRY_H

#include "base/block.h"

typedef enum { GS_SLOT_FREE, GS_SLOT_LIVE, GS_SLOT_REMOVED } gs_slot_use;

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

typedef struct {
    uint64_t stamp; /* of all edits up to its own, so equal stamps mean the very same thing */
    double birth;   /* the run's time then */
    uint32_t id;
    gs_role role;
    gs_ref recipe; /* its packed definition; see base/pack.h */
    uint32_t recipe_size;
    gs_ref state;
    gs_slot_use use;
    uint32_t next; /* in the list of free, removed or retired slots; 0 ends it */
    uint32_t era;  /* in which it was added */
} gs_entry;

typedef struct {
    gs_block_array entries; /* by slot, from `first` */
    gs_block_array cells;   /* by id, modulo their number: 0, or the place of its entry from 1 */
    uint32_t first;         /* how many the world has */
    uint32_t next_id;
    uint32_t taken;                  /* entries that are not free */
    uint32_t free, removed, retired; /* each a place from 1, or 0 */
    uint32_t era; /* goes up whenever bodies may have stored slots, as in a tick */
    uint32_t unused;
} gs_registry;

#pragma GCC diagnostic pop

static inline gs_registry gs_registry_after(size_t first)
{
    return (gs_registry){.first = (uint32_t)first, .next_id = (uint32_t)first};
}

static inline uint32_t gs_registry_slots(const gs_registry *registry)
{
    return registry->first + registry->entries.count;
}

/* Of a slot from `first` on. */
static inline gs_entry *gs_registry_entry(const gs_block *block, const gs_registry *registry,
                                          uint32_t slot)
{
    return (gs_entry *)gs_block_at(block, registry->entries.items) + (slot - registry->first);
}

/* GS_NONE for an id that holds no slot. One that has been removed may still do. */
uint32_t gs_registry_slot(const gs_block *block, const gs_registry *registry, uint32_t id);

/* The id that the next thing will have, or GS_NONE when none is left. */
uint32_t gs_registry_next_id(const gs_block *block, const gs_registry *registry);

/* Takes a slot for `entry`, with a copy of its recipe. GS_NONE when memory runs out. */
uint32_t gs_registry_add(gs_block *block, gs_registry *registry, gs_entry entry,
                         const void *recipe);

/* True if it was added in this era, so that nothing can refer to its slot: free that at once. */
bool gs_registry_remove(const gs_block *block, gs_registry *registry, uint32_t slot);

/* The slots that were removed before the last tick, one at a time, and then GS_NONE. Free each. */
uint32_t gs_registry_take_retired(const gs_block *block, gs_registry *registry);
void gs_registry_free(gs_block *block, gs_registry *registry, uint32_t slot);

/* At the start of a tick, once the retired have been taken. */
void gs_registry_start_tick(gs_registry *registry);

#endif
