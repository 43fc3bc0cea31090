/* Which bodies a run has: their rows in the block, and the caches that follow those. All that
 * returns a bool is false when memory runs out. */
#ifndef GS_CORE_SIM_BODY_POOL_H
#define GS_CORE_SIM_BODY_POOL_H

#include "core/state/sim.h"

/* Gives a new run the rows of its world's bodies, as they were defined. */
bool gs_body_pool_start(gs_sim *sim);

/* The same for one more, from a checked definition with a name. Returns its slot, or GS_NONE. */
uint32_t gs_body_pool_add(gs_sim *sim, const gs_body_def *def);
void gs_body_pool_remove(gs_sim *sim, uint32_t body);

/* Gives a body its gs_controls, if it has none. */
bool gs_body_pool_give_controls(gs_sim *sim, uint32_t body);

/* Frees the slots of the bodies that were removed before the last tick. */
void gs_body_pool_start_tick(gs_sim *sim);

/* Makes the caches follow a block that was replaced. */
bool gs_body_pool_sync(gs_sim *sim);

static inline bool gs_roster_is_for(const gs_roster *roster, const gs_sim *sim)
{
    return roster->valid && roster->stamp == gs_state(sim)->bodies_stamp;
}

/* Lists the bodies of any run of the same world. */
bool gs_roster_make(gs_roster *roster, const gs_sim *sim);

void gs_body_pool_free(gs_sim *sim);

#endif
