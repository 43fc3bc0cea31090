/* A hash table from hashes to indices, and the voxels of space as such hashes. Start one at {0}. */
#ifndef GS_TOOLS_EXPLORE_MAP_H
#define GS_TOOLS_EXPLORE_MAP_H

#include "base/random.h"

typedef struct {
    uint64_t key; /* 0 in a free slot */
    uint32_t value;
} gs_map_slot;

typedef struct {
    gs_map_slot *slots;
    size_t count, capacity;
} gs_map;

/* GS_NONE when the key is absent. */
uint32_t gs_map_get(const gs_map *map, uint64_t key);

/* Adds or replaces. False when memory runs out. */
bool gs_map_put(gs_map *map, uint64_t key, uint32_t value);
void gs_map_free(gs_map *map);

/* Folds into `hash` the voxel of a grid that a point lies in, given in units of voxels. */
static inline uint64_t gs_hash_voxel(uint64_t hash, gs_vec3 point)
{
    for (int axis = 0; axis < 3; axis++) {
        const double voxel = floor(gs_clamp(gs_component(point, axis), -1e18, 1e18));
        hash = gs_hash(hash, (uint64_t)(int64_t)voxel);
    }
    return hash;
}

#endif
