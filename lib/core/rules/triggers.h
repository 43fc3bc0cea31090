/* Setting off rules. The threads only log crossings; these are then taken one at a time, in order
 * of time, each with all that follows from it. */
#ifndef GS_CORE_RULES_TRIGGERS_H
#define GS_CORE_RULES_TRIGGERS_H

#include "core/state/sim.h"

static inline bool gs_sim_has_rules(const gs_sim *sim)
{
    return sim->world->level.rules.any || sim->scene.rules.any;
}

/* Acts on the crossings that have been logged since it was last called; those of any worker but the
 * first must have been collected. Each of these fails if
 * rules set one another off for ever. */
bool gs_trigger_crossings(gs_sim *sim, gs_error *error);

static inline bool gs_rules_step(gs_sim *sim, gs_error *error)
{
    const bool logged = sim->workers->events.count > 0 || sim->events.count > sim->judged;
    return !logged || !gs_sim_has_rules(sim) || gs_trigger_crossings(sim, error);
}

/* Does a timed event, after gs_rules_step. `body` is a slot, or GS_NONE. */
bool gs_trigger_event(gs_sim *sim, const gs_event_def *event, uint32_t body, gs_error *error);

#endif
