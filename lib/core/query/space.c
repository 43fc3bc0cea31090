/* Casts, overlaps and nearest things. */
#include "core/level/solids.h"
#include "core/query/ids.h"
#include "core/query/touch.h"

/* By the bits of `among`. */
static const gs_layer layers[] = {GS_LAYER_SOLIDS, GS_LAYER_ZONES, GS_LAYER_GOALS,
                                  GS_LAYER_CAMERA_ZONES};

static gs_shape body_shape(const gs_sim *sim, uint32_t slot)
{
    const gs_actor actor = gs_sim_actor(sim, slot);
    return (gs_shape){.rounding = actor.model->radius,
                      .position = actor.state->position,
                      .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                      .kind = GS_SPHERE,
                      .family = GS_FAMILY_BOX};
}

static gs_touch cast_at_bodies(const gs_sim *sim, const gs_ray *ray, gs_touch first)
{
    for (uint32_t slot = 0; slot < gs_body_slots(sim); slot++) {
        if (gs_body_id(sim, slot) == GS_NONE)
            continue;
        const gs_shape shape = body_shape(sim, slot);
        if (gs_distance(ray->from, shape.position) < shape.rounding)
            continue;
        const gs_touch touch = gs_shape_cast(&shape, ray, false);
        if (touch.found && (!first.found || touch.fraction < first.fraction)) {
            first = touch;
            first.body = gs_body_id(sim, slot);
        }
    }
    return first;
}

gs_touch gs_sim_cast(const gs_sim *sim, const gs_ray *ray, unsigned among)
{
    gs_touch first = gs_no_touch();
    if (!gs_ray_in_range(ray))
        return first;
    for (size_t i = 0; i < GS_COUNT_OF(layers); i++) {
        if (!(among >> i & 1))
            continue;
        const gs_hit hit =
            gs_scene_cast(&sim->scene, layers[i], ray->from, ray->delta, ray->radius);
        if (hit.id != GS_NONE && (!first.found || hit.fraction < first.fraction)) {
            first = gs_touch_along(&hit, ray);
            first.item = gs_item_id(sim, hit.id);
        }
    }
    return among & GS_AMONG_BODIES ? cast_at_bodies(sim, ray, first) : first;
}

static gs_touch gap_to_item(const gs_sim *sim, uint32_t slot, gs_vec3 centre, double radius)
{
    const gs_hit hit = gs_solid_gap(&sim->scene, slot, centre, radius);
    gs_touch touch = gs_touch_of(&hit, centre, radius);
    touch.item = gs_item_id(sim, slot);
    return touch;
}

static gs_touch gap_to_body(const gs_sim *sim, uint32_t slot, gs_vec3 centre, double radius)
{
    const gs_shape shape = body_shape(sim, slot);
    const gs_nearest nearest = gs_shape_nearest(&shape, centre, NULL);
    gs_touch touch = gs_touch_of(
        &(gs_hit){.gap = nearest.distance - radius, .normal = nearest.normal}, centre, radius);
    touch.body = gs_body_id(sim, slot);
    return touch;
}

gs_touch gs_sim_gap(const gs_sim *sim, uint32_t item, gs_vec3 centre, double radius)
{
    const uint32_t slot = gs_item_slot(sim, item);
    return slot != GS_NONE && gs_sphere_in_range(centre, radius)
               ? gap_to_item(sim, slot, centre, radius)
               : gs_no_touch();
}

/* A search for all that has a gap of at most `reach` to a sphere. */
typedef struct {
    gs_vec3 centre;
    double radius, reach;
    gs_touch nearest;
    gs_touch *listed;
    size_t count, capacity;
} search;

static void take(search *job, const gs_touch *touch)
{
    if (!(touch->gap <= job->reach))
        return;
    if (touch->gap < job->nearest.gap)
        job->nearest = *touch;
    if (job->count++ < job->capacity)
        job->listed[job->count - 1] = *touch;
}

static void search_layer(gs_sim *sim, gs_layer layer, search *job)
{
    uint32_t *slots = sim->workers->ids;
    const size_t count = gs_scene_gather(&sim->scene, layer, job->centre,
                                         job->radius + gs_max(job->reach, 0), slots);
    gs_ids_sort(slots, count);
    for (size_t i = 0; i < count; i++) {
        const gs_touch touch = gap_to_item(sim, slots[i], job->centre, job->radius);
        take(job, &touch);
    }
}

static void search_among(gs_sim *sim, unsigned among, search *job)
{
    job->nearest = gs_no_touch();
    if (!gs_sphere_in_range(job->centre, job->radius) || !gs_given(job->reach))
        return;
    for (size_t i = 0; i < GS_COUNT_OF(layers); i++)
        if (among >> i & 1)
            search_layer(sim, layers[i], job);
    for (uint32_t slot = 0; among & GS_AMONG_BODIES && slot < gs_body_slots(sim); slot++) {
        if (gs_body_id(sim, slot) == GS_NONE)
            continue;
        const gs_touch touch = gap_to_body(sim, slot, job->centre, job->radius);
        take(job, &touch);
    }
}

gs_touch gs_sim_nearest(gs_sim *sim, gs_vec3 centre, double radius, double reach, unsigned among)
{
    search job = {centre, radius, reach};
    search_among(sim, among, &job);
    return job.nearest;
}

size_t gs_sim_overlaps(gs_sim *sim, gs_vec3 centre, double radius, unsigned among,
                       gs_touch *touches, size_t capacity)
{
    search job = {centre, radius, 0, .listed = touches, .capacity = capacity};
    search_among(sim, among, &job);
    return job.count;
}

gs_vec3 gs_sim_depenetrate(gs_sim *sim, gs_vec3 centre, double radius)
{
    return gs_sphere_in_range(centre, radius)
               ? gs_depenetrate(&sim->scene, centre, radius, false, sim->workers->ids).centre
               : gs_splat(GS_UNSET);
}

gs_vec3 gs_sim_clear_place(gs_sim *sim, gs_vec3 centre, double radius)
{
    return gs_sphere_in_range(centre, radius)
               ? gs_nearest_clear_place(&sim->scene, centre, radius, sim->workers->ids)
               : gs_splat(GS_UNSET);
}
