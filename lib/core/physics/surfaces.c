#include "core/physics/surfaces.h"

#include "core/level/solids.h"

gs_material gs_material_at(const gs_vantage *from, const gs_contact_point *point)
{
    return gs_material_between(from->actor.model,
                               gs_scene_material(from->worker->scene, point->solid));
}

/* Only a solid that comes earlier can take over from one that the ball is still on. */
static bool may_change(const gs_vantage *from, const gs_contact_point *point, gs_vec3 delta)
{
    const gs_scene *scene = from->worker->scene;
    const double radius = from->actor.model->radius;
    const double travel = 2 * gs_largest(delta);
    const gs_lookout lookout = {from->centre, radius + travel, travel};
    const gs_id_view near = gs_actor_near(from->worker, from->actor, GS_LAYER_SOLIDS, &lookout);
    const gs_passage way = {from->centre, delta, radius, 1, 1};
    for (size_t i = 0; i < near.count; i++) {
        if (near.ids[i] >= point->solid)
            continue;
        const gs_sweep sweep = gs_passage_seen_by(scene, near.ids[i], &way);
        if (gs_scene_moved(scene, near.ids[i]) ||
            !gs_sweep_passes_clear(gs_scene_shape(scene, near.ids[i]), &sweep))
            return true;
    }
    return false;
}

static bool has_changed(const gs_vantage *from, const gs_contact_point *point, gs_material material,
                        gs_vec3 delta)
{
    gs_vantage there = *from;
    there.centre = gs_add(from->centre, delta);
    gs_manifold found;
    gs_find_manifold(&found, &there, 4 * GS_GIVE * from->actor.model->radius);
    const gs_contact_point *next = gs_manifold_successor(&found, point->normal);
    if (!next)
        return false;
    const gs_material other = gs_material_at(&there, next);
    return other.friction != material.friction || other.rolling != material.rolling;
}

/* A patch that is narrower than the ball's radius may be missed. */
double gs_material_run(const gs_vantage *from, const gs_contact_point *point, gs_vec3 delta)
{
    enum { MOST_SAMPLES = 64 };
    if (!may_change(from, point, delta))
        return 1;
    const gs_material material = gs_material_at(from, point);
    const double radii = gs_length(delta) / from->actor.model->radius;
    const int samples = (int)gs_min(ceil(radii), MOST_SAMPLES);
    for (int i = 1; i <= samples; i++) {
        double before = (double)(i - 1) / samples;
        double after = (double)i / samples;
        if (!has_changed(from, point, material, gs_scale(delta, after)))
            continue;
        while ((after - before) * radii > 1e-3) {
            const double middle = (before + after) / 2;
            *(has_changed(from, point, material, gs_scale(delta, middle)) ? &after : &before) =
                middle;
        }
        return after;
    }
    return 1;
}
