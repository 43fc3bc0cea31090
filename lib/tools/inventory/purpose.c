#include "tools/inventory/purpose.h"

#include "base/vec.h"

const gs_action_def *gs_rules_action(const gs_rules_def *rules, size_t nth)
{
    if (!rules || nth >= rules->on_enter.count + rules->on_leave.count)
        return NULL;
    return nth < rules->on_enter.count ? &rules->on_enter.items[nth]
                                       : &rules->on_leave.items[nth - rules->on_enter.count];
}

/* A velocity that goes with a teleport only says how the body comes out. */
static gs_purpose purpose_of_action(const gs_action_def *action, bool locked)
{
    if (action->respawn)
        return GS_HAZARD;
    if (gs_given(action->teleport.x) && !action->launch.given)
        return GS_PORTAL;
    if (action->launch.given || gs_given(action->velocity.x) || gs_given(action->impulse.x))
        return GS_LAUNCHER;
    if (action->collect.text)
        return GS_PICKUP;
    if (action->checkpoint)
        return GS_CHECKPOINT;
    return locked ? GS_LOCK : GS_SWITCH;
}

gs_purpose gs_rules_purpose(const gs_rules_def *rules)
{
    gs_purpose first = GS_NO_PURPOSE;
    const gs_action_def *action = NULL;
    for (size_t i = 0; (action = gs_rules_action(rules, i)); i++) {
        const gs_purpose purpose = purpose_of_action(action, rules->needs.count > 0);
        first = purpose < first ? purpose : first;
    }
    return first;
}
