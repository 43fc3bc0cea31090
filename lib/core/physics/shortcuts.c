#include "core/physics/shortcuts.h"

/* Nothing that moves can reach a list that has no mover in it before the scene's epoch ends. */
static bool is_static(const gs_scene *scene, const gs_nearby *nearby)
{
    return nearby->epoch == scene->epoch && !(nearby->traits & GS_TRAIT_MOVES);
}

static bool has_static_surroundings(const gs_scene *scene, const gs_body_cache *cache)
{
    const gs_layer_size *layers = scene->layers;
    const gs_trigger_cache *triggers = cache->triggers;
    return scene->movers.count == 0 ||
           (is_static(scene, &cache->pulls) && is_static(scene, &cache->solids) &&
            (layers[GS_LAYER_ZONES].count == 0 ||
             (triggers && is_static(scene, &triggers->zones))) &&
            (layers[GS_LAYER_GOALS].count == 0 ||
             (triggers && is_static(scene, &triggers->goals))));
}

void gs_try_sleep(const gs_worker *worker, gs_actor actor, const gs_stillness *before)
{
    const gs_stillness now = gs_stillness_of(actor.state);
    if (actor.state->footing.resting && !actor.model->walks &&
        gs_equal(actor.state->position, actor.cache->last_position) &&
        gs_equal(now.gravity, before->gravity) && gs_equal(now.up, before->up) &&
        has_static_surroundings(worker->scene, actor.cache))
        actor.cache->sleep_epoch = worker->scene->epoch;
}
