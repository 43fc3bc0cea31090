#include "core/nav/solids.h"

#include "core/geometry/nearest.h"
#include "core/level/query.h"

#include <stdlib.h>

/* A set this small is quicker to try one by one. */
enum { FEW_SOLIDS = 3 };

bool gs_solids_add(gs_solids *solids, const gs_scene *scene, uint32_t item,
                   const gs_local_frame *frame)
{
    const bool attracts = gs_scene_item(scene, item)->role == GS_ATTRACTOR;
    gs_solid solid = {
        *gs_scene_shape(scene, item), item, gs_solid_is_hollow(gs_scene_item(scene, item)),
        attracts && gs_scene_enabled(scene, item),
        item < scene->world_items ? 0 : scene->added[item - scene->world_items].stamp};
    gs_shape *shape = &solid.shape;
    shape->position = gs_into_frame(frame, shape->position);
    shape->axes =
        (gs_axes){gs_to_axes(&frame->axes, shape->axes.x), gs_to_axes(&frame->axes, shape->axes.y),
                  gs_to_axes(&frame->axes, shape->axes.z)};
    return GS_PUSH(solids->list, solid);
}

bool gs_solids_index(gs_solids *solids)
{
    const size_t count = solids->list.count;
    if (count <= FEW_SOLIDS)
        return true;
    gs_index_entry *entries = malloc(count * sizeof *entries);
    for (uint32_t i = 0; entries && i < count; i++)
        entries[i] = gs_index_entry_of(gs_shape_bounds(&solids->list.items[i].shape), i);
    const bool done = entries && gs_index_build(&solids->index, entries, count);
    free(entries);
    return done;
}

void gs_solids_free(gs_solids *solids)
{
    gs_index_free(&solids->index);
    free(solids->list.items);
}

static bool shapes_match(const gs_shape *a, const gs_shape *b, double tolerance)
{
    const double turn = gs_distance(a->axes.x, b->axes.x) + gs_distance(a->axes.y, b->axes.y);
    const double moved = gs_distance(a->position, b->position) + gs_distance(a->size, b->size) +
                         fabs(a->rounding - b->rounding);
    return moved + turn * gs_shape_reach(a) <= tolerance;
}

bool gs_solids_match(const gs_solids *a, const gs_solids *b, double tolerance)
{
    bool alike = a->list.count == b->list.count;
    for (size_t i = 0; alike && i < a->list.count; i++) {
        const gs_solid *one = &a->list.items[i];
        const gs_solid *other = &b->list.items[i];
        alike = one->item == other->item && one->stamp == other->stamp &&
                shapes_match(&one->shape, &other->shape, tolerance);
    }
    return alike;
}

GS_KERNEL gs_gap find_gap(gs_solids *solids, uint32_t solid, gs_vec3 point)
{
    const gs_solid *it = &solids->list.items[solid];
    const gs_nearest wall =
        gs_nearest_wall(gs_find_nearest(&it->shape, point, &solids->meshes), it->hollow);
    return (gs_gap){wall.distance, wall.normal, solid};
}

gs_gap gs_solids_gap(gs_solids *solids, uint32_t solid, gs_vec3 point)
{
    return find_gap(solids, solid, point);
}

typedef struct {
    gs_solids *solids;
    gs_vec3 point;
    gs_gap best;
} nearest_search;

static double try_nearest(void *context, uint32_t solid)
{
    nearest_search *search = context;
    const gs_gap gap = find_gap(search->solids, solid, search->point);
    if (gap.distance < search->best.distance ||
        (gap.distance == search->best.distance && solid < search->best.solid))
        search->best = gap;
    const double bound = gs_max(search->best.distance, 0);
    return bound * bound;
}

gs_gap gs_solids_nearest(gs_solids *solids, gs_vec3 point, double most)
{
    if (solids->list.count == 1) {
        const gs_gap gap = find_gap(solids, 0, point);
        return gap.distance <= most ? gap : (gs_gap){most, GS_UP, GS_NONE};
    }
    nearest_search search = {solids, point, {most, GS_UP, GS_NONE}};
    if (solids->list.count > FEW_SOLIDS)
        gs_index_nearest(&solids->index, point, gs_splat(1), most * most, try_nearest, &search);
    else
        for (uint32_t i = 0; i < solids->list.count; i++)
            try_nearest(&search, i);
    return search.best;
}

typedef struct {
    const gs_solids *solids;
    gs_sweep sweep;
    gs_hit hit;
} sweep_search;

static double try_sweep(void *context, uint32_t solid)
{
    sweep_search *search = context;
    const gs_solid *it = &search->solids->list.items[solid];
    search->sweep.within = gs_shape_encloses(&it->shape, it->hollow, search->sweep.from);
    gs_shape_sweep(&it->shape, solid, &search->sweep, &search->hit);
    return search->hit.fraction;
}

gs_hit gs_solids_sweep(const gs_solids *solids, gs_vec3 from, gs_vec3 to, double radius)
{
    sweep_search search = {solids, {from, gs_sub(to, from), radius, false}, GS_NO_HIT};
    const gs_index_ray ray = {from, search.sweep.delta, gs_splat(1.01 * radius), 1};
    if (solids->list.count > FEW_SOLIDS)
        gs_index_cast(&solids->index, &ray, try_sweep, &search);
    else
        for (uint32_t i = 0; i < solids->list.count; i++)
            try_sweep(&search, i);
    return search.hit;
}
