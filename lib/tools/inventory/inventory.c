#include "tools/inventory/inventory.h"

#include <stdlib.h>

/* What is the same at every moment. */
static bool take_first(gs_inventory *inventory, gs_sim *sim, gs_error *error)
{
    const gs_world *world = gs_sim_world(sim);
    const size_t count = gs_world_item_count(world);
    inventory->items = malloc((count + 1) * sizeof *inventory->items);
    inventory->starts = calloc(count + 1, sizeof *inventory->starts);
    inventory->moved = calloc(count + 1, sizeof *inventory->moved);
    inventory->firsts = calloc(gs_world_count(world, GS_GROUP) + 1, sizeof *inventory->firsts);
    if (!inventory->items || !inventory->starts || !inventory->moved || !inventory->firsts)
        return gs_fail_memory(error);
    if (!gs_sim_pose_level(sim, 0, error))
        return false;
    for (uint32_t id = (uint32_t)count; id-- > 0;) {
        const gs_item_info item = gs_sim_item(sim, id);
        inventory->scenery += !gs_world_rules(world, id);
        if (item.moves)
            inventory->starts[id] = *item.shape;
        if (item.group != GS_NONE)
            inventory->firsts[item.group] = id;
    }
    inventory->count = count;
    return true;
}

bool gs_inventory_take(gs_inventory *inventory, gs_sim *sim, double time, gs_error *error)
{
    if ((!inventory->items && !take_first(inventory, sim, error)) ||
        !gs_sim_pose_level(sim, time, error))
        return false;
    const gs_world *world = gs_sim_world(sim);
    const bool has_events = gs_world_event(world, 0) != NULL;
    inventory->sim = sim;
    inventory->time = time;
    inventory->changes = false;
    for (uint32_t id = 0; id < inventory->count; id++) {
        gs_item_info *item = &inventory->items[id];
        *item = gs_sim_item(sim, id);
        if (item->moves) {
            inventory->moved[id] = *item->shape;
            item->shape = &inventory->moved[id];
        }
        inventory->changes = inventory->changes || item->moves ||
                             (has_events && item->enabled != gs_world_item(world, id).enabled);
    }
    return true;
}

void gs_inventory_free(gs_inventory *inventory)
{
    free(inventory->firsts);
    free(inventory->moved);
    free(inventory->starts);
    free(inventory->items);
    *inventory = (gs_inventory){0};
}
