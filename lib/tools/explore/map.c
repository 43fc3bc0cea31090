#include "tools/explore/map.h"

#include <stdlib.h>

static gs_map_slot *slot_for(const gs_map *map, uint64_t key)
{
    size_t at = (key >> 1) & (map->capacity - 1);
    while (map->slots[at].key && map->slots[at].key != key)
        at = (at + 1) & (map->capacity - 1);
    return &map->slots[at];
}

static bool grow(gs_map *map)
{
    gs_map larger = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 256};
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].key)
            *slot_for(&larger, map->slots[i].key) = map->slots[i];
    free(map->slots);
    *map = larger;
    return true;
}

uint32_t gs_map_get(const gs_map *map, uint64_t key)
{
    const gs_map_slot *slot = map->capacity ? slot_for(map, key | 1) : NULL;
    return slot && slot->key ? slot->value : GS_NONE;
}

bool gs_map_put(gs_map *map, uint64_t key, uint32_t value)
{
    if (2 * map->count >= map->capacity && !grow(map))
        return false;
    gs_map_slot *slot = slot_for(map, key | 1);
    map->count += !slot->key;
    *slot = (gs_map_slot){key | 1, value};
    return true;
}

void gs_map_free(gs_map *map)
{
    free(map->slots);
    *map = (gs_map){0};
}
