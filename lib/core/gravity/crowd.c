/* The pulls of crowds: through an index where only the nearest can count, else by shells. */
#include "core/gravity/kernels.h"

#include <string.h>

/* With more than this many within the cutoff, shells are quicker. */
enum { MOST_TRIED = 192 };

typedef struct {
    gs_crowd_search found;
    size_t tried;
    double limit; /* no farther one of the crowd can count */
} index_search;

bool gs_add_crowd_pull(gs_crowd_search *search, uint32_t id)
{
    const gs_scene *scene = search->field->scene;
    const gs_pass *pass = search->pass;
    if (scene->traits[id] & GS_TRAIT_APART || !gs_zoning_admits(&search->field->zoning, id))
        return false;
    gs_meter_note(scene->meter, GS_LAYER_PULLS, (gs_id_view){&id, 1}, pass->probe.position);
    gs_find_pull(scene, id, &pass->probe, pass->meshes, &search->pulls[search->count]);
    const bool pulls = search->pulls[search->count].verdict == GS_KEPT;
    search->count += pulls;
    return pulls;
}

static void narrow(index_search *near, double distance, double cutoff)
{
    if (cutoff < GS_FOREVER)
        near->limit = gs_min(near->limit, cutoff * distance);
}

static double bound_of(const index_search *near)
{
    const double padded = gs_padded_reach(near->found.pass->probe.position, near->limit);
    return near->tried > MOST_TRIED ? -1 : padded * padded;
}

static double try_attractor(void *context, uint32_t id)
{
    index_search *near = context;
    gs_crowd_search *found = &near->found;
    near->tried++;
    if (gs_add_crowd_pull(found, id)) {
        const double distance = found->pulls[found->count - 1].distance;
        found->count -= distance > near->limit;
        narrow(near, distance, found->crowd->is_one_group ? 1 : found->field->rules->cutoff);
    }
    return bound_of(near);
}

static gs_pull_sum sum_crowd(gs_crowd_search search)
{
    gs_gravity_field *field = search.field;
    if (search.crowd->is_one_group || field->rules->cutoff < GS_FOREVER) {
        index_search near = {search, 0, GS_FOREVER};
        for (size_t i = 0; i < search.count; i++)
            narrow(&near, search.pulls[i].distance, field->rules->cutoff);
        gs_index_nearest(&search.crowd->index, search.pass->probe.position, gs_splat(1),
                         bound_of(&near), try_attractor, &near);
        if (near.tried <= MOST_TRIED)
            return gs_filter_pulls(field->rules, search.pulls, near.found.count, &field->groups);
    }
    return GS_WIDEST(gs_sum_by_shells)(search);
}

gs_pull_sum gs_sum_with_crowds(gs_gravity_field *field, const gs_pass *pass, size_t count)
{
    const gs_level *level = field->scene->level;
    for (const gs_crowd *crowd = level->crowds.items;
         crowd < level->crowds.items + level->crowds.count; crowd++) {
        if (count > 0 && crowd->priority < field->pulls->priority)
            break;
        if (count > 0 && crowd->priority == field->pulls->priority)
            return sum_crowd((gs_crowd_search){field, pass, crowd, field->pulls, count});
        /* The pulls so far count only if none of this crowd does. */
        const gs_pull_sum sum =
            sum_crowd((gs_crowd_search){field, pass, crowd, field->pulls + count, 0});
        if (sum.count > 0) {
            memmove(field->pulls, field->pulls + count, sum.count * sizeof *field->pulls);
            return sum;
        }
    }
    return gs_filter_pulls(field->rules, field->pulls, count, &field->groups);
}
