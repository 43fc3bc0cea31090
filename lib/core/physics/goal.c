#include "core/physics/goal.h"

static double gap_to(const gs_scene *scene, uint32_t goal, gs_vec3 centre, double radius)
{
    return gs_shape_nearest(gs_scene_shape(scene, goal), centre, NULL).distance -
           gs_goal_reach(gs_scene_item(scene, goal), radius);
}

bool gs_goal_holds(const gs_scene *scene, uint32_t goal, gs_vec3 centre, double radius)
{
    return gap_to(scene, goal, centre, radius) <= 100 * gs_slop(gs_largest(centre));
}

void gs_goal_sweep(const gs_scene *scene, uint32_t goal, gs_sweep sweep, gs_hit *hit)
{
    const double gap = gap_to(scene, goal, sweep.from, sweep.radius);

    gs_hit entry = GS_NO_HIT;
    sweep.radius = gs_goal_reach(gs_scene_item(scene, goal), sweep.radius);
    if (gap > 0 && !gs_shape_sweep(gs_scene_shape(scene, goal), goal, &sweep, &entry))
        return;
    const double fraction = gap > 0 ? entry.fraction : 0;
    if (fraction < hit->fraction ||
        (fraction == hit->fraction &&
         (goal < hit->id || gs_scene_item(scene, hit->id)->role != GS_GOAL)))
        *hit = (gs_hit){fraction, 0, entry.normal, goal};
}
