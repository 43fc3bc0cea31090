/* Entering and leaving zones along a body's path. */
#ifndef GS_CORE_PHYSICS_CROSSINGS_H
#define GS_CORE_PHYSICS_CROSSINGS_H

#include "core/level/solids.h"
#include "core/physics/body.h"

static inline bool gs_scene_has_zones(const gs_scene *scene)
{
    return scene->layers[GS_LAYER_ZONES].count > 0;
}

/* True only if no zone is within the query's sphere. It searches for none. */
static inline bool gs_is_clear_of_zones(const gs_scene *scene, gs_actor actor,
                                        const gs_near_query *query)
{
    const gs_trigger_cache *triggers = actor.cache->triggers;
    return triggers && triggers->zones.count == 0 &&
           gs_nearby_covers(&triggers->zones, scene, query);
}

void gs_find_crossings(gs_worker *worker, gs_actor actor, const gs_passage *passage);

/* For each straight piece of a body's path, in order: logs `enter` and `leave` where and when they
 * happen, and leaves its list of zones as it is at the end. It uses the worker's `ids`. */
static inline void gs_cross_zones(gs_worker *worker, gs_actor actor, const gs_passage *passage)
{
    if (!gs_scene_has_zones(worker->scene))
        return;
    const gs_vec3 delta = passage->delta;
    const gs_near_query path = {passage->from,
                                passage->radius + fabs(delta.x) + fabs(delta.y) + fabs(delta.z)};
    if (actor.state->gravity.zones.count > 0 || !gs_is_clear_of_zones(worker->scene, actor, &path))
        gs_find_crossings(worker, actor, passage);
}

#endif
