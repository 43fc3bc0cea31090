#include "tools/plot/reach_map.h"

#include "tools/explore/standing.h"

#include <stdlib.h>

/* Ground at another height is seldom the same ground, so height counts this many times. */
#define STEEPNESS 4.0

/* Within this of its centre, a place is nearer than any sample. */
static double claim_of(const gs_explore_place *place)
{
    return place->radius * (place->soft_locked ? 1.3 : 0.5);
}

bool gs_reach_map_open(gs_reach_map *reach_map, const gs_exploration *result, gs_sim *sim)
{
    const size_t places = result->places.count;
    const size_t count = places + result->out_of_reach.count;
    *reach_map = (gs_reach_map){result, sim, gs_sim_body_def(sim, result->body)};
    reach_map->kind = gs_world_find(result->world, GS_KIND, reach_map->character.kind);
    gs_index_entry *entries = calloc(count + 1, sizeof *entries);
    for (uint32_t i = 0; entries && i < count; i++)
        entries[i] = gs_index_entry_of(
            i < places ? gs_box_around(result->places.items[i].position,
                                       gs_splat(claim_of(&result->places.items[i])))
                       : gs_box_around(result->out_of_reach.items[i - places], GS_ZERO),
            i);
    const bool room = entries && (count == 0 || gs_index_build(&reach_map->index, entries, count));
    free(entries);
    return room;
}

void gs_reach_map_close(gs_reach_map *reach_map)
{
    gs_index_free(&reach_map->index);
}

typedef struct {
    const gs_exploration *result;
    uint32_t item;
    gs_vec3 centre, normal;
    double least;
    uint32_t nearest;
} lookup;

static double visit(void *context, uint32_t id)
{
    lookup *job = context;
    const size_t places = job->result->places.count;
    const gs_explore_place *place = id < places ? &job->result->places.items[id] : NULL;
    const gs_vec3 offset =
        gs_sub(place ? place->position : job->result->out_of_reach.items[id - places], job->centre);
    const gs_vec3 stretched =
        gs_add_scaled(offset, job->normal, (STEEPNESS - 1) * gs_dot(offset, job->normal));
    double distance = gs_length(stretched) - (place ? claim_of(place) : 0);
    /* A soft lock in any state of the rules shows over its twins. */
    if (place && place->soft_locked && distance < 0)
        distance = place->ground == job->item ? -GS_FOREVER : distance + place->radius;
    if (distance < job->least || (distance == job->least && id < job->nearest)) {
        job->least = distance;
        job->nearest = id;
    }
    return job->least > 0 ? job->least * job->least : 1e-12;
}

int gs_reach_map_at(void *context, uint32_t item, gs_vec3 point)
{
    gs_reach_map *reach_map = context;
    const gs_exploration *result = reach_map->result;
    const double radius = reach_map->character.radius;
    const gs_item_info solid = gs_sim_item(reach_map->sim, item);
    const gs_closest surface = gs_shape_closest(solid.shape, point, &reach_map->meshes);
    const gs_vec3 normal =
        solid.inside == GS_INSIDE_INVERT ? gs_negate(surface.normal) : surface.normal;
    lookup job = {result, item,       gs_add_scaled(surface.point, normal, radius),
                  normal, GS_FOREVER, GS_NONE};
    gs_gravity gravity;
    gs_sim_probe(reach_map->sim, &(gs_probe){job.centre, radius, reach_map->kind}, 1, &gravity);
    if (reach_map->index.count == 0 || gs_is_in_hazard(reach_map->sim, job.centre) ||
        !gs_walk_can_stand(&reach_map->character.character.walk, normal, gravity.acceleration))
        return GS_NO_CLASS;
    gs_index_nearest(&reach_map->index, job.centre, gs_splat(1), GS_FOREVER, visit, &job);
    if (job.nearest >= result->places.count)
        return GS_OUT_OF_REACH;
    return result->places.items[job.nearest].soft_locked ? GS_SOFT_LOCKED : GS_REACHED;
}
