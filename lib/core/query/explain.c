/* Gravity at a point, and the pipeline's verdicts, with callers' ids and strengths in g. */
#include "core/gravity/zones.h"
#include "core/query/ids.h"
#include "core/query/touch.h"

static bool in_range(const gs_probe *probe)
{
    return gs_sphere_in_range(probe->position, probe->radius);
}

/* `nearest` is the distance of the nearest pull that is kept. */
static void publish_pull(const gs_sim *sim, gs_pull *pull, double nearest)
{
    const bool kept = pull->verdict == GS_KEPT;
    if (!kept || !pull->added)
        pull->strength = kept ? gs_pull_weight(pull->strength, pull->distance, nearest) : 0;
    pull->culprit = kept ? GS_NONE : gs_item_id(sim, pull->culprit);
    pull->item = gs_item_id(sim, pull->item);
}

/* Rewrites the field's own lists, which hold `count` pulls. */
static gs_explanation publish(gs_sim *sim, gs_id_view zones, const gs_pull_sum *sum, size_t count)
{
    gs_gravity_field *field = &sim->workers->gravity;
    gs_vec3 direction = field->rules->direction;
    const gs_vec3 unturned = gs_gravity_total(field->rules, sum, &direction);
    const gs_vec3 acceleration = gs_zones_apply(field->scene, zones, unturned);
    for (size_t i = 0; i < zones.count; i++)
        field->zones[i] = gs_item_id(sim, zones.ids[i]);
    for (size_t i = 0; i < count; i++)
        publish_pull(sim, &field->pulls[i], field->pulls->distance);
    return (gs_explanation){
        acceleration, unturned, {field->zones, zones.count}, {field->pulls, count}, sum->count};
}

gs_explanation gs_sim_explain(gs_sim *sim, const gs_probe *probe)
{
    if (!in_range(probe))
        return (gs_explanation){gs_splat(GS_UNSET), gs_splat(GS_UNSET)};
    const gs_gravity_trial trial = gs_gravity_try_all(&sim->workers->gravity, probe);
    return publish(sim, trial.zones, &trial.sum, trial.count);
}

gs_explanation gs_sim_pulls(gs_sim *sim, const gs_probe *probe, gs_mesh_cache *cache)
{
    if (!in_range(probe))
        return (gs_explanation){gs_splat(GS_UNSET), gs_splat(GS_UNSET)};
    gs_gravity_field *field = &sim->workers->gravity;
    const gs_id_view zones = gs_gravity_zones_at(field, probe);
    const gs_pull_sum sum = gs_gravity_fresh_pass(field, probe, zones, cache);
    return publish(sim, zones, &sum, sum.count);
}

gs_pull gs_sim_verdict(gs_sim *sim, uint32_t attractor, const gs_probe *probe, gs_scrutiny scrutiny,
                       gs_mesh_cache *cache)
{
    const uint32_t slot = gs_item_slot(sim, attractor);
    if (slot == GS_NONE || gs_scene_item(&sim->scene, slot)->role != GS_ATTRACTOR ||
        !in_range(probe))
        return (gs_pull){gs_splat(GS_UNSET), GS_UNSET, 0, GS_NONE, GS_NONE, 0,
                         GS_VERDICTS,        GS_NONE};
    gs_gravity_field *field = &sim->workers->gravity;
    gs_pull pull = gs_gravity_try_one(field, slot, probe, scrutiny, cache);
    const bool weighed = scrutiny == GS_BY_RIVALS && pull.verdict == GS_KEPT;
    publish_pull(sim, &pull, weighed ? field->pulls->distance : pull.distance);
    return pull;
}

double gs_sim_pull_agreement(const gs_sim *sim, uint32_t body)
{
    const uint32_t slot = gs_body_slot(sim, body);
    if (slot == GS_NONE)
        return GS_UNSET;
    const gs_pull_sum *sum = &gs_sim_row(sim, slot)->state.gravity.sum;
    return sum->count + sum->has_kept < 2 || sum->weight == 0
               ? 1
               : gs_length(gs_add(sum->nearest_term, sum->other_terms)) / sum->weight;
}

typedef struct {
    gs_sim *sim;
    const gs_probe *probes;
    gs_gravity *results;
} probing;

static void probe_some(void *context, size_t begin, size_t end, int worker)
{
    const probing *job = context;
    gs_mesh_cache meshes = {0};
    const gs_gravity unset = {gs_splat(GS_UNSET), .attractor = GS_NONE, .feature = ""};
    for (size_t i = begin; i < end; i++) {
        const gs_probe *probe = &job->probes[i];
        job->results[i] = in_range(probe)
                              ? gs_gravity_probe(&job->sim->workers[worker].gravity, probe, &meshes)
                              : unset;
    }
}

void gs_sim_probe(gs_sim *sim, const gs_probe *probes, size_t count, gs_gravity *results)
{
    gs_pool_run(sim->pool, count, 256, probe_some, &(probing){sim, probes, results});
}
