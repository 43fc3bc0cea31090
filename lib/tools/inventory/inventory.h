/* A level's items at one moment, in a list that is quick to go through again and again. */
#ifndef GS_TOOLS_INVENTORY_INVENTORY_H
#define GS_TOOLS_INVENTORY_INVENTORY_H

#include "base/error.h"

/* Start one at {0}. */
typedef struct {
    gs_sim *sim;
    double time;
    bool changes; /* something in it moves, or is switched from how it was defined */
    gs_item_info *items;
    size_t count;
    size_t scenery;           /* how many of them are not zones with rules */
    gs_shape *starts, *moved; /* by item, for those that move: at time 0, and at `time` */
    uint32_t *firsts;         /* by group: its first member */
} gs_inventory;

/* Poses the level of a run that has had nothing added or removed, and lists it. The list does
 * not change when the run does. Every call for one inventory must be for the same world. */
bool gs_inventory_take(gs_inventory *inventory, gs_sim *sim, double time, gs_error *error);
void gs_inventory_free(gs_inventory *inventory);

static inline const gs_item_info *gs_item_of(const gs_inventory *inventory, uint32_t item)
{
    return &inventory->items[item];
}

static inline const gs_shape *gs_shape_of(const gs_inventory *inventory, uint32_t item)
{
    return inventory->items[item].shape;
}

/* The first member of an item's group, or the item itself, which may be GS_NONE. */
static inline uint32_t gs_first_in_group(const gs_inventory *inventory, uint32_t item)
{
    const uint32_t group = item == GS_NONE ? GS_NONE : inventory->items[item].group;
    return group == GS_NONE ? item : inventory->firsts[group];
}

#endif
