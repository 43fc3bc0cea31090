#include "core/character/slopes.h"

#include "core/gravity/pull.h"

static bool is_own_planet(const gs_scene *scene, const gs_pull_sum *sum, uint32_t solid)
{
    if (sum->count == 0 || gs_scene_item(scene, solid)->role != GS_ATTRACTOR)
        return false;
    const uint32_t group = gs_scene_item(scene, sum->nearest)->group;
    return solid == sum->nearest ||
           (group != GS_NONE && group == gs_scene_item(scene, solid)->group &&
            gs_scene_enabled(scene, solid));
}

/* The body's gravity is that of where it was. Past an edge or a crease of its own planet, what
 * counts is how the planet pulls there. */
bool gs_can_stand(const gs_worker *worker, gs_actor actor, uint32_t solid, gs_vec3 centre,
                  gs_vec3 normal)
{
    const gs_body_gravity *gravity = &actor.state->gravity;
    const gs_gait *gait = &actor.character->gait;
    if (gs_is_walkable(gait, normal, gravity->acceleration))
        return true;
    const gs_vec3 away = gs_negate(gs_unit_or(gravity->sum.nearest_term, GS_ZERO));
    if (!is_own_planet(worker->scene, &gravity->sum, solid) ||
        !gs_is_walkable(gait, away, gravity->acceleration))
        return false;
    const gs_body_model *model = actor.model;
    const gs_probe probe = {gs_add_scaled(centre, normal, -model->radius / 100), model->radius,
                            model->kind};
    const gs_pull pull = gs_pull_of(worker->scene, solid, &probe, gs_actor_meshes(worker, actor));
    return pull.verdict == GS_KEPT && gs_is_walkable(gait, normal, pull.direction);
}

bool gs_pulls_to_surface(const gs_worker *worker, gs_actor actor, uint32_t solid)
{
    const gs_scene *scene = worker->scene;
    if (!is_own_planet(scene, &actor.state->gravity.sum, solid))
        return false;
    const gs_pull_extras *extras = gs_scene_item(scene, solid)->extras;
    return !extras || !gs_given(extras->direction.x);
}
