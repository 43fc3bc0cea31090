/* How a run's level differs from its world's. It lies at the root of the run's block. */
#ifndef GS_CORE_LEVEL_STATE_H
#define GS_CORE_LEVEL_STATE_H

#include "core/level/registry.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

/* Where the host program has a driven item. */
typedef struct {
    gs_pose before, pose; /* a tick ago, and now */
    gs_pose target;       /* for the next tick, if `aimed` */
    gs_vec3 velocity, spin;
    uint64_t aimed;
} gs_driving;

/* Only an item that has been changed has one. */
typedef struct {
    gs_material material;
    double start; /* of a motion that waits; infinite until then */
    uint32_t slot;
    gs_ref drive;
    uint32_t off, removed;
} gs_item_change;

typedef struct {
    uint64_t stamp; /* a hash of every edit so far, in order; 0 before the first */
    gs_registry items;
    gs_block_array changes;
    gs_block_array
        words; /* the groups, kinds and counters that the world lacks: a role, a name and a 0 */
} gs_level_state;

#pragma GCC diagnostic pop

static inline gs_level_state *gs_level_state_in(const gs_block *block)
{
    return gs_block_at(block, GS_BLOCK_ROOT);
}

#endif
