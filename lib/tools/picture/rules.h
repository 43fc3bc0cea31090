/* What a zone with rules is to a player, and the colour that it has in every picture. */
#ifndef GS_TOOLS_PICTURE_RULES_H
#define GS_TOOLS_PICTURE_RULES_H

#include "tools/inventory/inventory.h"
#include "tools/inventory/purpose.h"

enum {
    GS_HAZARD_COLOUR = 0xd7191c,
    GS_LAUNCHER_COLOUR = 0x1456c8,
    GS_PORTAL_COLOUR = 0x7b2fbe,
    GS_PICKUP_COLOUR = 0xc79100,
    GS_CHECKPOINT_COLOUR = 0x0b7a45,
    GS_LOCK_COLOUR = 0x6b4423,
    GS_SWITCH_COLOUR = 0x0a7f9c,
    GS_DISABLED_COLOUR = 0x7d8696,
};

gs_purpose gs_purpose_of(const gs_inventory *scene, uint32_t id);

/* A zone's actions on entering and then on leaving, then NULL. */
const gs_action_def *gs_action_of(const gs_inventory *scene, uint32_t id, size_t nth);

/* The box round all the points that a zone sends a body through or to. */
gs_box gs_destinations_of(const gs_inventory *scene, uint32_t id);

static inline bool gs_blocks(const gs_item_info *item)
{
    return item->solid && (item->enabled || item->role == GS_ATTRACTOR);
}

#endif
