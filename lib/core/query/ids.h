/* Between the ids that callers hold and the slots that the core uses. Every query converts here. */
#ifndef GS_CORE_QUERY_IDS_H
#define GS_CORE_QUERY_IDS_H

#include "core/sim/sim.h"

/* Every slot is below these. */
static inline uint32_t gs_item_slots(const gs_sim *sim)
{
    return (uint32_t)sim->world->level.items.count;
}

static inline uint32_t gs_body_slots(const gs_sim *sim)
{
    return (uint32_t)sim->world->bodies.count;
}

/* GS_NONE for an id that stands for nothing. */
static inline uint32_t gs_item_slot(const gs_sim *sim, uint32_t id)
{
    return id < gs_item_slots(sim) ? id : GS_NONE;
}

static inline uint32_t gs_body_slot(const gs_sim *sim, uint32_t id)
{
    return id < gs_body_slots(sim) ? id : GS_NONE;
}

/* GS_NONE for an empty slot, and for GS_NONE. */
static inline uint32_t gs_item_id(const gs_sim *sim, uint32_t slot)
{
    return slot < gs_item_slots(sim) ? slot : GS_NONE;
}

static inline uint32_t gs_body_id(const gs_sim *sim, uint32_t slot)
{
    return slot < gs_body_slots(sim) ? slot : GS_NONE;
}

#endif
