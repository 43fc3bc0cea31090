/* Doing one action, for a zone or a timed event. It takes effect where the tick has left things. */
#ifndef GS_CORE_RULES_ACTIONS_H
#define GS_CORE_RULES_ACTIONS_H

#include "core/state/sim.h"

typedef struct {
    uint32_t body;    /* a slot, or GS_NONE: what needs a body is then left out */
    uint32_t zone;    /* a slot, or GS_NONE for a timed event */
    double time;      /* at which it was set off */
    gs_vec3 position; /* of the body then, or where an earlier action has put it */
} gs_cause;

/* Logs to the first worker, and may move the block. The bodies have then to catch up with the
 * level. A timed event's attractors are left to gs_timeline_switch. False when memory runs out. */
bool gs_act(gs_sim *sim, const gs_action_def *action, gs_cause *cause);

/* The event of a change to an item or a group, with no body. */
gs_event gs_level_event(const gs_scene *scene, gs_event_kind kind, gs_target target);

static inline bool gs_target_pulls(gs_target target)
{
    return target.role == GS_ATTRACTOR || target.role == GS_GROUP;
}

#endif
