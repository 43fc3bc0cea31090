/* Between the ids that callers hold and the slots that the core uses. Every query converts here. */
#ifndef GS_CORE_QUERY_IDS_H
#define GS_CORE_QUERY_IDS_H

#include "core/state/sim.h"

/* Every slot is below this, or below gs_body_slots. */
static inline uint32_t gs_item_slots(const gs_sim *sim)
{
    return sim->scene.slots;
}

/* GS_NONE for an id that stands for nothing, as with gs_body_slot. */
static inline uint32_t gs_item_slot(const gs_sim *sim, uint32_t id)
{
    return gs_scene_slot(&sim->scene, id);
}

/* GS_NONE for an empty slot, and for GS_NONE. */
static inline uint32_t gs_item_id(const gs_sim *sim, uint32_t slot)
{
    return gs_scene_has(&sim->scene, slot) ? gs_scene_public_id(&sim->scene, slot) : GS_NONE;
}

static inline uint32_t gs_body_id(const gs_sim *sim, uint32_t slot)
{
    return gs_sim_has_body(sim, slot) ? gs_sim_row(sim, slot)->model.id : GS_NONE;
}

#endif
