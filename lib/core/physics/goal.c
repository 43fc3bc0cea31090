#include "core/physics/goal.h"

#include "core/level/solids.h"

static double gap_to(const gs_scene *scene, uint32_t goal, gs_vec3 centre, double radius)
{
    return gs_shape_nearest(gs_scene_shape(scene, goal), centre, NULL).distance -
           gs_trigger_reach(gs_scene_item(scene, goal), radius);
}

bool gs_goal_holds(const gs_scene *scene, uint32_t goal, gs_vec3 centre, double radius)
{
    return gap_to(scene, goal, centre, radius) <= 100 * gs_slop(gs_largest(centre));
}

void gs_goal_sweep(const gs_scene *scene, uint32_t goal, gs_sweep sweep, gs_span slow, gs_hit *hit)
{
    if (slow.min > slow.max)
        return;
    sweep.from = gs_add_scaled(sweep.from, sweep.delta, slow.min);
    sweep.delta = gs_scale(sweep.delta, slow.max - slow.min);
    const double gap = gap_to(scene, goal, sweep.from, sweep.radius);

    gs_hit entry = GS_NO_HIT;
    sweep.radius = gs_trigger_reach(gs_scene_item(scene, goal), sweep.radius);
    if (gap > 0 && !gs_shape_sweep(gs_scene_shape(scene, goal), goal, &sweep, &entry))
        return;
    const double fraction = slow.min + (gap > 0 ? entry.fraction : 0) * (slow.max - slow.min);
    if (fraction < hit->fraction ||
        (fraction == hit->fraction &&
         (goal < hit->id || gs_scene_item(scene, hit->id)->role != GS_GOAL)))
        *hit = (gs_hit){fraction, 0, entry.normal, goal};
}

gs_span gs_goal_window(const gs_item *goal, gs_vec3 velocity, gs_vec3 change)
{
    const double most = ((const gs_goal_def *)goal->detail)->max_speed;
    if (most == GS_FOREVER)
        return (gs_span){0, 1};
    const double excess = gs_length_squared(velocity) - most * most;
    const double square = gs_length_squared(change);
    const double middle = -gs_dot(velocity, change);
    const double spread = middle * middle - square * excess;
    if (square == 0 || spread < 0)
        return excess <= 0 ? (gs_span){0, 1} : (gs_span){1, 0};
    return (gs_span){gs_max((middle - sqrt(spread)) / square, 0),
                     gs_min((middle + sqrt(spread)) / square, 1)};
}

void gs_look_for_goals(gs_worker *worker, gs_actor actor, const gs_passage *passage,
                       gs_vec3 velocity, gs_vec3 change, gs_hit *hit)
{
    const gs_scene *scene = worker->scene;
    const double travel = gs_length(passage->delta);
    const gs_near_query query = {passage->from, passage->radius + travel, travel};
    const gs_id_view near = gs_actor_near(worker, actor, GS_LAYER_GOALS, &query);
    for (size_t i = 0; i < near.count; i++) {
        const uint32_t goal = near.ids[i];
        if (gs_is_far_off(gs_scene_item(scene, goal), passage))
            continue;
        gs_sweep sweep = gs_passage_seen_by(scene, goal, passage);
        sweep.gives = false;
        if (goal == actor.state->footing.goal ||
            gs_sweep_passes_clear(gs_scene_shape(scene, goal), &sweep))
            continue;
        const gs_vec3 own = gs_sub(velocity, gs_surface_velocity(worker, goal, passage->anchor));
        gs_goal_sweep(scene, goal, sweep, gs_goal_window(gs_scene_item(scene, goal), own, change),
                      hit);
    }
}
