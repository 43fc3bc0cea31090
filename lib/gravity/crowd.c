/* The pulls of a crowd: through its index where only the nearest can count, else by shells. */
#include "gravity/kernels.h"
#include "gravity/zones.h"

/* With more than this many within the cutoff, shells are quicker. */
enum { MOST_TRIED = 192 };

typedef struct {
    gs_gravity_field *field;
    const gs_pass *pass;
    size_t count, tried;
    double limit; /* no farther one of the crowd can count */
} search;

bool gs_add_crowd_pull(gs_gravity_field *field, const gs_pass *pass, uint32_t id, size_t *count)
{
    const gs_scene *scene = field->scene;
    if (!gs_zones_admit(scene, pass->zones, id))
        return false;
    gs_meter_note(scene->meter, GS_LAYER_PULLS, (gs_id_view){&id, 1}, pass->probe.position);
    field->pulls[*count] = gs_pull_of(scene, id, &pass->probe, pass->meshes);
    const bool pulls = field->pulls[*count].verdict == GS_KEPT;
    *count += pulls;
    return pulls;
}

static void narrow(search *near, double distance, double cutoff)
{
    if (cutoff < GS_FOREVER)
        near->limit = gs_min(near->limit, cutoff * distance);
}

static double bound_of(const search *near)
{
    const double padded = gs_padded_reach(near->pass->probe.position, near->limit);
    return near->tried > MOST_TRIED ? -1 : padded * padded;
}

static double try_attractor(void *context, uint32_t id)
{
    search *near = context;
    gs_gravity_field *field = near->field;
    near->tried++;
    if (gs_add_crowd_pull(field, near->pass, id, &near->count)) {
        const double distance = field->pulls[near->count - 1].distance;
        near->count -= distance > near->limit;
        narrow(near, distance, field->scene->level->crowd.is_one_group ? 1 : field->rules->cutoff);
    }
    return bound_of(near);
}

gs_pull_sum gs_sum_with_crowd(gs_gravity_field *field, const gs_pass *pass, size_t count)
{
    const gs_crowd *crowd = &field->scene->level->crowd;
    search near = {field, pass, count, 0, GS_FOREVER};
    /* The whole crowd has priority 0. */
    for (const gs_pull *pull = field->pulls; pull < field->pulls + count; pull++) {
        if (pull->priority > 0)
            return gs_filter_pulls(field->rules, field->pulls, count, &field->groups);
        if (pull->priority == 0)
            narrow(&near, pull->distance, field->rules->cutoff);
    }
    if (crowd->is_one_group || field->rules->cutoff < GS_FOREVER) {
        gs_index_nearest(&crowd->index, pass->probe.position, gs_splat(1), bound_of(&near),
                         try_attractor, &near);
        if (near.tried <= MOST_TRIED)
            return gs_filter_pulls(field->rules, field->pulls, near.count, &field->groups);
    }
    return GS_WIDEST(gs_sum_by_shells)(field, pass, count);
}
