#include "tools/picture/rules.h"

#include "base/vec.h"

static const gs_rules_def *rules_of(const gs_inventory *scene, uint32_t id)
{
    return gs_item_of(scene, id)->role == GS_ZONE ? gs_sim_rules(scene->sim, id) : NULL;
}

const gs_action_def *gs_action_of(const gs_inventory *scene, uint32_t id, size_t nth)
{
    const gs_rules_def *rules = rules_of(scene, id);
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

gs_purpose gs_purpose_of(const gs_inventory *scene, uint32_t id)
{
    gs_purpose first = GS_NO_PURPOSE;
    const gs_action_def *action = NULL;
    for (size_t i = 0; (action = gs_action_of(scene, id, i)); i++) {
        const gs_purpose purpose = purpose_of_action(action, rules_of(scene, id)->needs.count > 0);
        first = purpose < first ? purpose : first;
    }
    return first;
}

gs_box gs_destinations_of(const gs_inventory *scene, uint32_t id)
{
    gs_box box = gs_box_empty();
    const gs_action_def *action = NULL;
    for (size_t i = 0; (action = gs_action_of(scene, id, i)); i++) {
        if (gs_given(action->teleport.x))
            box = gs_box_include(box, action->teleport);
        if (action->launch.given)
            box = gs_box_include(box, action->launch.to);
        for (size_t k = 0; k < action->launch.via.count; k++)
            box = gs_box_include(box, action->launch.via.items[k]);
    }
    return box;
}
