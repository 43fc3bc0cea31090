/* Goals: shapes that stop the bodies that enter them. */
#ifndef GS_CORE_PHYSICS_GOAL_H
#define GS_CORE_PHYSICS_GOAL_H

#include "core/level/solids.h"
#include "core/physics/body.h"

static inline bool gs_scene_has_goals(const gs_scene *scene)
{
    return scene->layers[GS_LAYER_GOALS].count > 0;
}

/* How near the centre of a body must come to a goal or a zone to be in it. */
static inline double gs_trigger_reach(const gs_item *item, double radius)
{
    const gs_trigger trigger =
        item->role == GS_GOAL ? ((const gs_goal_def *)item->detail)->trigger : item->zone->trigger;
    return trigger == GS_TRIGGER_COLLIDER ? radius : 0;
}

/* Whether a body is still in a goal, or at the edge where it was stopped. */
bool gs_goal_holds(const gs_scene *scene, uint32_t goal, gs_vec3 centre, double radius);

/* The fractions of a way within which a `velocity` that changes evenly by `change` is slow enough
 * for a goal. The span is empty if it never is. */
gs_span gs_goal_window(const gs_item *goal, gs_vec3 velocity, gs_vec3 change);

/* Replaces `hit` if, while it is `slow` enough, the body enters the goal no later than that, or is
 * in it already. Goals win ties with solids, and the first in the file wins among goals. */
void gs_goal_sweep(const gs_scene *scene, uint32_t goal, gs_sweep sweep, gs_span slow, gs_hit *hit);

/* The same for every goal near a body, but the one that it is leaving. Over the passage its
 * `velocity` changes evenly by `change`. */
void gs_look_for_goals(gs_worker *worker, gs_actor actor, const gs_passage *passage,
                       gs_vec3 velocity, gs_vec3 change, gs_hit *hit);

#endif
