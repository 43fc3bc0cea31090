#include "gravity/field.h"

#include "geometry/features.h"
#include "gravity/zones.h"

#include <stdlib.h>

bool gs_gravity_field_init(gs_gravity_field *field, const gs_scene *scene,
                           const gs_gravity_rules *rules)
{
    const size_t items = scene->level->items.count + 1;
    *field = (gs_gravity_field){
        .scene = scene,
        .rules = rules,
        .ids = malloc(items * sizeof *field->ids),
        .zones = malloc(items * sizeof *field->zones),
        .pulls = malloc(items * sizeof *field->pulls),
        .attractors.passes = calloc(items, sizeof(uint64_t)),
        .groups.passes = calloc(scene->level->groups.count + 1, sizeof(uint64_t)),
    };
    return field->ids && field->zones && field->pulls && field->attractors.passes &&
           field->groups.passes;
}

void gs_gravity_field_free(gs_gravity_field *field)
{
    free(field->groups.passes);
    free(field->attractors.passes);
    free(field->pulls);
    free(field->zones);
    free(field->ids);
}

gs_id_view gs_gravity_zones_at(gs_gravity_field *field, const gs_probe *probe)
{
    const gs_id_view near = {field->zones,
                             gs_scene_gather(field->scene, GS_LAYER_ZONES, probe->position,
                                             probe->radius, field->zones)};
    return gs_zones_holding(field->scene, near, probe, field->zones);
}

/* Appends the attractors that the index does not hold, each once. */
static size_t add_unranged(gs_gravity_field *field, gs_id_view attractors, size_t count)
{
    for (size_t i = 0; i < attractors.count; i++) {
        const uint32_t id = attractors.ids[i];
        if (!gs_item_in(gs_scene_item(field->scene, id), GS_LAYER_PULLS) &&
            gs_mark(&field->attractors, id))
            field->ids[count++] = id;
    }
    return count;
}

/* Every attractor that counts in `zones` and could pull within `reach` of the point. */
static gs_id_view gather_attractors(gs_gravity_field *field, gs_vec3 point, double reach,
                                    gs_id_view zones)
{
    const gs_scene *scene = field->scene;
    const gs_level *level = scene->level;
    size_t found = gs_scene_gather(scene, GS_LAYER_PULLS, point, reach, field->ids);
    field->attractors.pass++;
    for (size_t i = 0; i < zones.count; i++) {
        const gs_zone *zone = gs_scene_item(scene, zones.ids[i])->zone;
        if (zone->mode == GS_ZONE_SUBTRACT)
            continue;
        found = add_unranged(field, zone->attractors, found);
        for (size_t group = 0; group < zone->groups.count; group++) {
            const gs_ids *members = &level->groups.items[zone->groups.ids[group]].unranged;
            found = add_unranged(field, (gs_id_view){members->items, members->count}, found);
        }
    }
    if (!gs_zones_exclusive(scene, zones))
        found = add_unranged(field, (gs_id_view){level->everywhere.items, level->everywhere.count},
                             found);
    size_t count = 0;
    for (size_t i = 0; i < found; i++)
        if (gs_zones_verdict(scene, zones, field->ids[i]) == GS_KEPT)
            field->ids[count++] = field->ids[i];
    return (gs_id_view){field->ids, count};
}

gs_pull_sum gs_gravity_pass(gs_gravity_field *field, const gs_probe *probe, gs_id_view zones,
                            double travel, gs_nearby *nearby, gs_mesh_cache *meshes)
{
    const gs_lookout lookout = {probe->position, 0, travel};
    gs_id_view near = {nearby->ids, nearby->count};
    if (!gs_nearby_covers(nearby, field->scene, &lookout)) {
        const double reach = gs_nearby_reach(nearby, field->scene, GS_LAYER_PULLS, &lookout);
        near = gather_attractors(field, probe->position, reach, zones);
        gs_nearby_keep(nearby, field->scene, probe->position, reach, near);
    }
    size_t count = 0;
    for (size_t i = 0; i < near.count; i++) {
        field->pulls[count] = gs_pull_of(field->scene, near.ids[i], probe, meshes);
        count += field->pulls[count].verdict == GS_KEPT;
    }
    return gs_filter_pulls(field->rules, field->pulls, count, &field->groups);
}

void gs_gravity_describe(const gs_scene *scene, uint32_t attractor, gs_vec3 point,
                         gs_mesh_cache *meshes, gs_gravity *result)
{
    const gs_shape *shape = gs_scene_shape(scene, attractor);
    const gs_nearest nearest = gs_shape_nearest(shape, point, meshes);
    result->attractor = attractor;
    result->feature = gs_feature_name(shape->kind, nearest.feature);
    result->distance = fabs(nearest.distance);
    result->closest = gs_closest_point(point, &nearest);
    result->inside = nearest.distance < 0;
}

static gs_gravity answer(const gs_gravity_field *field, const gs_probe *probe, gs_id_view zones,
                         const gs_pull_sum *sum, gs_mesh_cache *meshes)
{
    gs_vec3 direction = field->rules->direction;
    gs_gravity result = {
        .acceleration =
            gs_zones_apply(field->scene, zones, gs_gravity_total(field->rules, sum, &direction)),
        .pulls = sum->count,
        .attractor = GS_NONE,
        .feature = "",
    };
    if (sum->count > 0)
        gs_gravity_describe(field->scene, sum->nearest, probe->position, meshes, &result);
    return result;
}

gs_gravity gs_gravity_probe(gs_gravity_field *field, const gs_probe *probe, gs_mesh_cache *meshes)
{
    gs_nearby nearby;
    nearby.epoch = nearby.count = 0;
    nearby.reach = 0;
    const gs_id_view zones = gs_gravity_zones_at(field, probe);
    const gs_pull_sum sum = gs_gravity_pass(field, probe, zones, 0, &nearby, meshes);
    return answer(field, probe, zones, &sum, meshes);
}

gs_gravity gs_gravity_explain(gs_gravity_field *field, const gs_probe *probe)
{
    const gs_scene *scene = field->scene;
    const gs_level *level = scene->level;
    gs_id_view zones = {field->zones, 0};
    for (uint32_t id = 0; id < level->items.count; id++)
        if (gs_scene_item(scene, id)->role == GS_ZONE)
            field->zones[zones.count++] = id;
    zones = gs_zones_holding(scene, zones, probe, field->zones);

    size_t pulling = 0;
    size_t dropped = level->names[GS_ATTRACTOR].count;
    for (uint32_t id = 0; id < level->items.count; id++) {
        if (gs_scene_item(scene, id)->role != GS_ATTRACTOR)
            continue;
        gs_pull pull = gs_pull_of(scene, id, probe, NULL);
        const gs_verdict by_zones = gs_zones_verdict(scene, zones, id);
        pull.verdict = by_zones == GS_KEPT ? pull.verdict : by_zones;
        field->pulls[pull.verdict == GS_KEPT ? pulling++ : --dropped] = pull;
    }
    const gs_pull_sum sum = gs_filter_pulls(field->rules, field->pulls, pulling, &field->groups);
    return answer(field, probe, zones, &sum, NULL);
}
