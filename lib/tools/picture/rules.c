#include "tools/picture/rules.h"

#include "base/vec.h"

static const gs_rules_def *rules_of(const gs_inventory *scene, uint32_t id)
{
    return gs_item_of(scene, id)->role == GS_ZONE ? gs_sim_rules(scene->sim, id) : NULL;
}

const gs_action_def *gs_action_of(const gs_inventory *scene, uint32_t id, size_t nth)
{
    return gs_rules_action(rules_of(scene, id), nth);
}

gs_purpose gs_purpose_of(const gs_inventory *scene, uint32_t id)
{
    return gs_rules_purpose(rules_of(scene, id));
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
