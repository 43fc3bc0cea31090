#include "core/gravity/field.h"

#include "base/memory.h"
#include "core/geometry/features.h"
#include "core/gravity/kernels.h"

static void free_item_arrays(gs_gravity_field *field)
{
    gs_free(field->pool.x);
    gs_free(field->groups.firsts);
    gs_free(field->groups.passes);
    gs_free(field->pulls);
    gs_free(field->zones);
    gs_free(field->ids);
}

/* Whole vectors are read from these arrays, which all lie in one allocation. */
static bool make_pool(gs_pool_memory *pool, size_t items)
{
    const size_t room = (items + 31) / 16 * 16;
    double *doubles =
        gs_calloc(room, 6 * sizeof(double) + 2 * sizeof(uint32_t) + 3 * sizeof(float));
    *pool = (gs_pool_memory){doubles};
    if (!doubles)
        return false;
    uint32_t *words = (uint32_t *)(doubles + 6 * room);
    float *floats = (float *)(words + 2 * room);
    *pool = (gs_pool_memory){doubles,
                             doubles + room,
                             doubles + 2 * room,
                             doubles + 3 * room,
                             doubles + 4 * room,
                             doubles + 5 * room,
                             words,
                             words + room,
                             {floats, floats + room, floats + 2 * room}};
    return true;
}

bool gs_gravity_field_fit(gs_gravity_field *field)
{
    const size_t items = (size_t)field->scene->capacity + 1;
    if (items <= field->capacity)
        return true;
    free_item_arrays(field);
    field->ids = gs_malloc(items * sizeof *field->ids);
    field->zones = gs_malloc(items * sizeof *field->zones);
    field->pulls = gs_malloc(items * sizeof *field->pulls);
    field->groups.passes = gs_calloc(items, sizeof(uint64_t));
    field->groups.firsts = gs_calloc(items, sizeof(uint32_t));
    const bool done = make_pool(&field->pool, items) && field->ids && field->zones &&
                      field->pulls && gs_zoning_fit(&field->zoning, items) &&
                      field->groups.passes && field->groups.firsts;
    field->capacity = done ? items : 0;
    return done;
}

bool gs_gravity_field_init(gs_gravity_field *field, const gs_scene *scene,
                           const gs_gravity_rules *rules)
{
    size_t outlines = 1;
    for (size_t i = 0; i < scene->level->clusters.count; i++)
        outlines += gs_pull_cluster_outline_room(&scene->level->clusters.items[i]);
    *field = (gs_gravity_field){
        .scene = scene,
        .rules = rules,
        .lists = gs_calloc(1, sizeof *field->lists),
        .lanes = gs_alloc_bulk(1, sizeof *field->lanes),
        .cluster_entries =
            gs_calloc(scene->level->clusters.count + 1, sizeof *field->cluster_entries),
        .block_distances = gs_calloc(outlines, sizeof *field->block_distances),
    };
    return field->lists && field->lanes && field->cluster_entries && field->block_distances &&
           gs_gravity_field_fit(field);
}

void gs_gravity_field_free(gs_gravity_field *field)
{
    free_item_arrays(field);
    gs_zoning_free(&field->zoning);
    if (field->lists)
        gs_arena_free(&field->lists->arena);
    gs_free(field->lists);
    gs_free(field->cluster_entries);
    gs_free(field->block_distances);
    gs_free_bulk(field->lanes);
}

gs_id_view gs_gravity_zones_at(gs_gravity_field *field, const gs_probe *probe)
{
    const gs_id_view near = {field->zones,
                             gs_scene_gather(field->scene, GS_LAYER_ZONES, probe->position,
                                             probe->radius, field->zones)};
    return gs_zones_holding(field->scene, near, probe, field->zones);
}

/* Appends those that count, and that neither the index nor the scene's own list holds. */
static size_t add_unranged(gs_gravity_field *field, const gs_ids *attractors, size_t count)
{
    const gs_scene *scene = field->scene;
    for (size_t i = 0; i < attractors->count; i++) {
        const uint32_t id = attractors->items[i];
        if (!(scene->traits[id] & GS_TRAIT_APART) && gs_zoning_admits(&field->zoning, id))
            field->ids[count++] = id;
    }
    return count;
}

/* gs_scene_gather, with the vector kernel. */
static size_t gather_ranged(gs_gravity_field *field, gs_vec3 point, double reach)
{
    const gs_scene *scene = field->scene;
    const double padded = gs_padded_reach(point, reach);
    const gs_box box = gs_box_around(point, gs_splat(padded));
    uint32_t *ids = field->ids;
    const size_t found = gs_index_overlap(&scene->level->layers[GS_LAYER_PULLS].index, &box, ids);
    const size_t count = GS_WIDEST(gs_keep_reaching)(scene, ids, found, point, padded);
    return gs_scene_gather_rest(scene, GS_LAYER_PULLS, &box, ids, count);
}

/* Appends those without a range that the zones bring in. */
static size_t add_listed(gs_gravity_field *field, size_t count)
{
    const gs_zoning *zoning = &field->zoning;
    const gs_level *level = field->scene->level;
    for (size_t i = 0; i < zoning->groups.count; i++)
        if (zoning->groups.items[i] < level->groups.count)
            count = add_unranged(field, &level->groups.items[zoning->groups.items[i]].loose, count);
    for (size_t i = 0; i < zoning->items.count; i++) {
        const gs_item *item = gs_scene_item(field->scene, zoning->items.items[i]);
        if (!gs_item_in(item, GS_LAYER_PULLS) && !gs_zoning_brings_in(zoning, item->group))
            count = add_unranged(field, &(gs_ids){&zoning->items.items[i], 1}, count);
    }
    return count;
}

/* Every attractor outside the clusters that counts in the field's zones and could pull within
 * `reach`. */
static size_t gather_attractors(gs_gravity_field *field, gs_vec3 point, double reach)
{
    const gs_scene *scene = field->scene;
    size_t found = gather_ranged(field, point, reach);
    for (size_t i = 0; i < scene->unranged.count; i++)
        field->ids[found++] = scene->unranged.items[i];
    size_t count = 0;
    for (size_t i = 0; i < found; i++)
        if (gs_zoning_admits(&field->zoning, field->ids[i]))
            field->ids[count++] = field->ids[i];
    count = add_listed(field, count);
    return gs_zoning_is_open(&field->zoning) ? add_unranged(field, &scene->level->everywhere, count)
                                             : count;
}

static size_t add_clusters(gs_gravity_field *field, size_t count, unsigned *traits)
{
    const bool checked = field->zoning.has_added_lists;
    for (uint32_t i = 0; i < field->scene->clusters.count; i++) {
        const gs_pull_cluster *cluster = &field->scene->clusters.items[i];
        if (!checked && !gs_zoning_admits_cluster(&field->zoning, cluster))
            continue;
        field->ids[count++] = GS_CLUSTER_ENTRY | (checked ? GS_CHECKED_ENTRY : 0) | i;
        *traits |= GS_TRAIT_IN_CLUSTER | (cluster->moves ? GS_TRAIT_MOVES : 0U);
    }
    return count;
}

/* A list that is too long to keep lies in the field's ids. */
static gs_id_view renew_list(gs_gravity_field *field, const gs_pass *pass)
{
    const gs_scene *scene = field->scene;
    gs_nearby *nearby = pass->nearby;
    gs_zoning_set(&field->zoning, scene, pass->zones);
    gs_id_view list = {field->ids, gather_attractors(field, nearby->centre, nearby->reach)};
    unsigned traits = gs_scene_traits(scene, list);
    /* Added pulls are summed in the order of the file. */
    if (traits & GS_TRAIT_ADDS)
        gs_ids_sort(field->ids, list.count);
    for (size_t i = 0; traits & GS_TRAIT_MOVES && i < list.count; i++)
        field->ids[i] = gs_entry_of(scene, field->ids[i]);
    list.count = add_clusters(field, list.count, &traits);
    return gs_nearby_keep(nearby, scene, list, traits, field->lists)
               ? (gs_id_view){nearby->ids, list.count}
               : list;
}

/* The body's list, renewed if it has run out. */
static inline gs_id_view list_for(gs_gravity_field *field, const gs_pass *pass)
{
    const gs_scene *scene = field->scene;
    gs_near_query query = {pass->probe.position};
    gs_id_view near = {pass->nearby->ids, pass->nearby->count};
    if (!gs_nearby_covers(pass->nearby, scene, &query)) {
        query.travel = sqrt(pass->travel_squared);
        gs_nearby_plan(pass->nearby, scene, GS_LAYER_PULLS, &query);
        near = renew_list(field, pass);
    }
    for (size_t i = 0; scene->meter && i < near.count && !(near.ids[i] & GS_CLUSTER_ENTRY); i++) {
        const uint32_t id = gs_entry_item(scene, near.ids[i]);
        gs_meter_note(scene->meter, GS_LAYER_PULLS, (gs_id_view){&id, 1}, query.centre);
    }
    return near;
}

static bool is_long_list(const gs_pass *pass, gs_id_view near)
{
    return near.count > GS_NEARBY_MOST || pass->nearby->traits & GS_TRAIT_IN_CLUSTER;
}

static void sum_one_by_one(gs_gravity_field *field, const gs_pass *pass, gs_id_view near)
{
    const gs_scene *scene = field->scene;
    size_t count = 0;
    size_t added = 0;
    for (size_t i = 0; i < near.count; i++) {
        gs_pull *pull = &field->pulls[count];
        gs_find_pull(scene, gs_entry_item(scene, near.ids[i]), &pass->probe, pass->meshes, pull);
        if (pull->verdict == GS_KEPT && pull->added)
            field->pulls[field->capacity - ++added] = *pull;
        else
            count += pull->verdict == GS_KEPT;
    }
    gs_meter_lap(scene->meter, GS_FINDING_PULLS);
    *pass->sum = count == 0 ? GS_NO_PULLS
                            : gs_filter_pulls(field->rules, field->pulls, count, &field->groups);
    gs_pass_finish_from_end(field, pass, added);
    gs_meter_lap(scene->meter, GS_FILTERING_PULLS);
}

/* Leaves the kept pulls in the field's. */
static void sum_alone(gs_gravity_field *field, const gs_pass *pass, gs_id_view near)
{
    enum { MOST_ONE_BY_ONE = 8 };
    if (near.count > MOST_ONE_BY_ONE || is_long_list(pass, near))
        GS_WIDEST(gs_sum_long_list)(field, pass, near);
    else
        sum_one_by_one(field, pass, near);
}

void gs_gravity_passes(gs_gravity_field *field, const gs_pass *passes, size_t count)
{
    const gs_pass *in_lanes[GS_PASS_BATCH];
    size_t waiting = 0;
    /* So few pulls are sooner found without lanes, unless they are meshes' and fill a vector. */
    const size_t few = count > 1 ? 1 : 2;
    gs_meter_lap(field->scene->meter, GS_OTHER_WORK);
    for (const gs_pass *pass = passes; pass < passes + count; pass++) {
        const gs_id_view near = list_for(field, pass);
        const bool worth = near.count > few ||
                           (pass->nearby->traits & GS_TRAIT_MESH && count > GS_WIDEST_LANES / 2);
        if (worth && near.ids == pass->nearby->ids && !is_long_list(pass, near))
            in_lanes[waiting++] = pass;
        else
            sum_alone(field, pass, near);
    }
    if (waiting > 0)
        GS_WIDEST(gs_sum_lists)(field, in_lanes, waiting);
}

static void describe(const gs_scene *scene, uint32_t attractor, gs_vec3 point,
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
        describe(field->scene, sum->nearest, probe->position, meshes, &result);
    return result;
}

gs_pull_sum gs_gravity_fresh_pass(gs_gravity_field *field, const gs_probe *probe, gs_id_view zones,
                                  gs_mesh_cache *meshes)
{
    uint32_t ids[GS_NEARBY_MOST];
    gs_nearby nearby = {.ids = ids, .room = GS_NEARBY_MOST};
    gs_pull_sum sum;
    gs_vec3 direction = field->rules->direction;
    const gs_pass pass = {*probe, zones, 0, &nearby, meshes, &sum, &direction};
    gs_meter_lap(field->scene->meter, GS_OTHER_WORK);
    sum_alone(field, &pass, list_for(field, &pass));
    return sum;
}

gs_gravity gs_gravity_probe(gs_gravity_field *field, const gs_probe *probe, gs_mesh_cache *meshes)
{
    const gs_id_view zones = gs_gravity_zones_at(field, probe);
    const gs_pull_sum sum = gs_gravity_fresh_pass(field, probe, zones, meshes);
    return answer(field, probe, zones, &sum, meshes);
}

/* Steps 1 to 4, for an attractor that need not count in the zones. */
static gs_pull pull_in_zones(const gs_zoning *zoning, uint32_t attractor, const gs_probe *probe,
                             gs_mesh_cache *meshes)
{
    gs_pull pull = gs_pull_of(zoning->scene, attractor, probe, meshes);
    const gs_verdict by_zones = gs_zoning_verdict(zoning, attractor);
    if (by_zones != GS_KEPT) {
        pull.verdict = by_zones;
        pull.culprit = gs_zoning_culprit(zoning, attractor, by_zones);
    }
    return pull;
}

/* Moves the kept pulls that are added, or those that are not, to the front, and counts them. */
static size_t bring_forward(gs_pull *pulls, size_t count, bool added)
{
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        const gs_pull pull = pulls[i];
        if (pull.verdict == GS_KEPT && pull.added == added) {
            pulls[i] = pulls[front];
            pulls[front++] = pull;
        }
    }
    return front;
}

gs_gravity_trial gs_gravity_try_all(gs_gravity_field *field, const gs_probe *probe)
{
    const gs_scene *scene = field->scene;
    gs_gravity_trial trial = {{field->zones, 0}};
    for (uint32_t id = 0; id < scene->slots; id++)
        if (gs_scene_has_role(scene, id, GS_ZONE) && gs_scene_present(scene, id))
            field->zones[trial.zones.count++] = id;
    trial.zones = gs_zones_holding(scene, trial.zones, probe, field->zones);
    gs_zoning_set(&field->zoning, scene, trial.zones);

    gs_pull *pulls = field->pulls;
    for (uint32_t id = 0; id < scene->slots; id++)
        if (gs_scene_has_role(scene, id, GS_ATTRACTOR))
            pulls[trial.count++] = pull_in_zones(&field->zoning, id, probe, NULL);
    trial.sum = gs_filter_pulls(field->rules, pulls, bring_forward(pulls, trial.count, false),
                                &field->groups);
    gs_vec3 direction = field->rules->direction;
    gs_pass_finish(field,
                   &(gs_pass){.zones = trial.zones, .sum = &trial.sum, .direction = &direction},
                   bring_forward(pulls + trial.sum.count, trial.count - trial.sum.count, true));
    return trial;
}

gs_gravity gs_gravity_exhaustive(gs_gravity_field *field, const gs_probe *probe)
{
    const gs_gravity_trial trial = gs_gravity_try_all(field, probe);
    return answer(field, probe, trial.zones, &trial.sum, NULL);
}

static const gs_pull *find_pull(const gs_gravity_field *field, size_t count, uint32_t attractor)
{
    for (size_t i = 0; i < count; i++)
        if (field->pulls[i].item == attractor)
            return &field->pulls[i];
    return NULL;
}

gs_pull gs_gravity_try_one(gs_gravity_field *field, uint32_t attractor, const gs_probe *probe,
                           gs_scrutiny scrutiny, gs_mesh_cache *meshes)
{
    if (scrutiny == GS_BY_OWN_KEYS)
        return gs_pull_of(field->scene, attractor, probe, meshes);
    const gs_id_view zones = gs_gravity_zones_at(field, probe);
    gs_zoning_set(&field->zoning, field->scene, zones);
    const gs_pull pull = pull_in_zones(&field->zoning, attractor, probe, meshes);
    if (pull.verdict != GS_KEPT || pull.added || scrutiny != GS_BY_RIVALS)
        return pull;
    const size_t kept = bring_forward(
        field->pulls, gs_gravity_fresh_pass(field, probe, zones, meshes).count, false);
    if (find_pull(field, kept, attractor))
        return pull;
    /* A pass forgets what it drops, so this one is put through the filter with the winners. */
    field->pulls[kept] = pull;
    gs_filter_pulls(field->rules, field->pulls, kept + 1, &field->groups);
    const gs_pull *judged = find_pull(field, kept + 1, attractor);
    /* If none of them beats it, a member of its group did that was then dropped itself. */
    if (judged->verdict == GS_KEPT)
        judged = find_pull(field, gs_gravity_try_all(field, probe).count, attractor);
    return *judged;
}
