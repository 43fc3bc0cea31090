#include "core/physics/surfaces.h"

#include "core/level/solids.h"

static bool is_surface(const gs_scene *scene, uint32_t zone)
{
    return gs_material_given(gs_scene_material(scene, zone));
}

static void overlay(double *value, uint32_t *giver, double offered, uint32_t zone)
{
    if (gs_given(offered) && zone < *giver) {
        *value = offered;
        *giver = zone;
    }
}

static gs_material within_zones(const gs_contact_query *from, gs_vec3 normal, gs_material material)
{
    const gs_scene *scene = from->worker->scene;
    const double radius = from->actor.model->radius;
    const gs_near_query query = {from->centre, radius * (1 + GS_ZONE_SKIN), 0};
    const gs_id_view near = gs_actor_near(from->worker, from->actor, GS_LAYER_ZONES, &query);
    const gs_passage foot = {gs_add_scaled(from->centre, normal, -radius), .begin = from->moment,
                             .end = from->moment, .anchor = from->anchor};
    uint32_t givers[] = {GS_NONE, GS_NONE, GS_NONE};
    for (size_t i = 0; i < near.count; i++) {
        const uint32_t zone = near.ids[i];
        if (!is_surface(scene, zone) ||
            gs_shape_nearest(gs_scene_shape(scene, zone),
                             gs_passage_seen_by(scene, zone, &foot).from, NULL)
                    .distance > GS_ZONE_SKIN * radius)
            continue;
        const gs_material surface = gs_scene_material(scene, zone);
        overlay(&material.restitution, &givers[0], surface.restitution, zone);
        overlay(&material.friction, &givers[1], surface.friction, zone);
        overlay(&material.rolling, &givers[2], surface.rolling, zone);
    }
    return material;
}

static gs_material on_triangle(const gs_finish *finish, uint32_t triangle, gs_material material)
{
    for (size_t i = 0; finish && i < finish->parts.count; i++) {
        const gs_mesh_material *part = &finish->parts.items[i];
        if (triangle >= part->triangles.min && triangle <= part->triangles.max)
            return gs_material_over(part->material, material);
    }
    return material;
}

gs_material gs_material_at(const gs_contact_query *from, const gs_contact_point *point)
{
    const gs_scene *scene = from->worker->scene;
    const gs_material material =
        on_triangle(gs_scene_item(scene, point->solid)->finish, point->piece,
                    gs_material_between(from->actor.model, gs_scene_material(scene, point->solid)));
    return scene->has_surfaces ? within_zones(from, point->normal, material) : material;
}

gs_material gs_material_met(gs_worker *worker, gs_actor actor, gs_vec3 centre, uint32_t solid,
                            gs_vec3 normal)
{
    const gs_contact_query from = {worker, actor, centre, centre, 1};
    gs_manifold found;
    gs_find_manifold(&found, &from, GS_GIVE * actor.model->radius);
    const gs_contact_point *point = gs_manifold_successor(&found, normal);
    return gs_material_at(
        &from, point ? point : &(gs_contact_point){normal, .solid = solid, .piece = GS_NONE});
}

static bool may_pass(const gs_scene *scene, uint32_t item, const gs_sweep *way)
{
    return gs_scene_moved(scene, item) || !gs_sweep_passes_clear(gs_scene_shape(scene, item), way);
}

/* Only a zone, or a solid that comes earlier, can take over from one that the ball is still on. */
static bool may_change(const gs_contact_query *from, const gs_contact_point *point, gs_vec3 delta)
{
    const gs_scene *scene = from->worker->scene;
    const gs_sweep way = {from->centre, delta, from->actor.model->radius * (1 + 4 * GS_GIVE)};
    const double travel = 2 * gs_largest(delta);
    const gs_near_query query = {way.from, way.radius + travel, travel};
    if (point->solid > 0) {
        const gs_id_view near = gs_actor_near(from->worker, from->actor, GS_LAYER_SOLIDS, &query);
        for (size_t i = 0; i < near.count; i++)
            if (near.ids[i] < point->solid && may_pass(scene, near.ids[i], &way))
                return true;
    }
    if (scene->has_surfaces) {
        const gs_id_view near = gs_actor_near(from->worker, from->actor, GS_LAYER_ZONES, &query);
        for (size_t i = 0; i < near.count; i++)
            if (is_surface(scene, near.ids[i]) && may_pass(scene, near.ids[i], &way))
                return true;
    }
    return false;
}

static bool has_changed(const gs_contact_query *from, const gs_contact_point *point,
                        gs_material material, gs_vec3 delta)
{
    gs_contact_query there = *from;
    there.centre = gs_add(from->centre, delta);
    gs_manifold found;
    gs_find_manifold(&found, &there, 4 * GS_GIVE * from->actor.model->radius);
    const gs_contact_point *next = gs_manifold_successor(&found, point->normal);
    if (!next)
        return false;
    /* Any other change comes with the end of a face, where the leg ends too. */
    const gs_material other = gs_material_at(&there, next->solid < point->solid ? next : point);
    return other.friction != material.friction || other.rolling != material.rolling;
}

/* A patch that is narrower than the ball's radius may be missed. */
double gs_material_run(const gs_contact_query *from, const gs_contact_point *point,
                       const gs_vec3 *delta)
{
    enum { MOST_SAMPLES = 64 };
    if (!may_change(from, point, *delta))
        return 1;
    const gs_material material = gs_material_at(from, point);
    const double radii = gs_length(*delta) / from->actor.model->radius;
    const int samples = (int)gs_min(ceil(radii), MOST_SAMPLES);
    for (int i = 1; i <= samples; i++) {
        double before = (double)(i - 1) / samples;
        double after = (double)i / samples;
        if (!has_changed(from, point, material, gs_scale(*delta, after)))
            continue;
        while ((after - before) * radii > 1e-3) {
            const double middle = (before + after) / 2;
            *(has_changed(from, point, material, gs_scale(*delta, middle)) ? &after : &before) =
                middle;
        }
        return after;
    }
    return 1;
}
